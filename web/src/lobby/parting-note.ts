let note: string | null = null;

/** A last word from a table that was left, for the lobby to show once. */
export function leaveNote(text: string | null): void {
  note = text;
}

export function takeNote(): string | null {
  const taken = note;
  note = null;
  return taken;
}
