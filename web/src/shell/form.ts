/** A submit handler that is given the form's filled-in fields, trimmed. */
export function withFields(handle: (fields: Record<string, string>) => void): (event: Event) => void {
  return (event) => {
    event.preventDefault();
    const entries = [...new FormData(event.currentTarget as HTMLFormElement)];
    const trimmed = entries.map(([name, value]) => [name, (value as string).trim()] as const);
    handle(Object.fromEntries(trimmed.filter(([, value]) => value !== '')));
  };
}
