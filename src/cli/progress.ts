const REDRAW_MS = 100;
const ERASE_LINE = '\r\x1b[K';

export interface ProgressLine {
  update(text: string): void;
  clear(): void;
}

/** A line on standard error that rewrites itself. It stays silent unless a person is watching. */
export function progressLine(): ProgressLine {
  let drawnAt = -Infinity;
  return {
    update(text) {
      if (!process.stderr.isTTY || performance.now() - drawnAt < REDRAW_MS) return;
      drawnAt = performance.now();
      process.stderr.write(ERASE_LINE + text);
    },
    clear() {
      if (drawnAt !== -Infinity) process.stderr.write(ERASE_LINE);
    },
  };
}
