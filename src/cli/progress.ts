import { grouped, percent } from './odds-text.js';
import type { Terminal } from './terminal.js';

const REDRAW_MS = 100;
const BAR_WIDTH = 30;
const ERASE_LINE = '\r\x1b[K';

export interface ProgressLine {
  update(text: string): void;
  clear(): void;
}

/** A line on standard error that rewrites itself. It stays silent unless a person is watching. */
export function progressLine({ host: { stderr } }: Terminal): ProgressLine {
  let drawnAt = -Infinity;
  return {
    update(text) {
      if (!stderr.isTTY || performance.now() - drawnAt < REDRAW_MS) return;
      drawnAt = performance.now();
      stderr.write(ERASE_LINE + text);
    },
    clear() {
      if (drawnAt !== -Infinity) stderr.write(ERASE_LINE);
    },
  };
}

function progressBar(share: number, seconds: number): string {
  const bar = '#'.repeat(Math.floor(share * BAR_WIDTH)).padEnd(BAR_WIDTH, '-');
  return `[${bar}] ${percent(share, 0)}, ${grouped(seconds / share - seconds)} s left`;
}

export async function withProgress<Result>(
  terminal: Terminal,
  label: string,
  work: (onProgress: (share: number) => void) => Result | Promise<Result>,
): Promise<{ result: Result; seconds: number }> {
  const progress = progressLine(terminal);
  const start = performance.now();
  const elapsed = (): number => (performance.now() - start) / 1000;
  try {
    const result = await work((share) => progress.update(`${label} ${progressBar(share, elapsed())}`));
    return { result, seconds: elapsed() };
  } finally {
    progress.clear();
  }
}
