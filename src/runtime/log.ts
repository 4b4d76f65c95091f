import { once } from 'node:events';
import { type LogFn, pino, stdTimeFunctions } from 'pino';
import sonicBoom from 'sonic-boom';

/** The logger's injection token. */
export abstract class Log {
  abstract info: LogFn;
  abstract warn: LogFn;
  abstract error: LogFn;
}

export interface OpenLog extends Log {
  /** Writes the lines that wait, if the output takes them promptly. Later lines are dropped. */
  close(): Promise<void>;
}

/** While the output takes nothing, lines beyond this are dropped rather than kept in memory. */
const MAX_UNWRITTEN_BYTES = 8 * 1024 * 1024;
const LAST_WRITE_MS = 500;

/** Not pino's `destination`, which wraps this stream in an exit hook that retries a failing write for ever. */
function openOutput(): sonicBoom.SonicBoom {
  const output = new sonicBoom.SonicBoom({
    fd: process.stdout.fd,
    minLength: 8192,
    periodicFlush: 100,
    maxLength: MAX_UNWRITTEN_BYTES,
  });
  output.once('error', ({ message }: Error) =>
    console.error(`blackjack: Cannot write the log to standard output (${message}). Carrying on without it.`),
  );
  // Each flush tries again, so the log resumes when the output does.
  output.on('error', () => {});
  return output;
}

export function createLog(level: string): OpenLog {
  const formatters = { level: (label: string) => ({ level: label }) };
  const output = openOutput();
  const log = pino({ level, formatters, timestamp: stdTimeFunctions.isoTime }, output);
  return Object.assign(log, {
    async close(): Promise<void> {
      log.level = 'silent';
      output.end();
      await once(output, 'close', { signal: AbortSignal.timeout(LAST_WRITE_MS) }).catch(() => {});
    },
  });
}

/** An error in a form that is safe to log. A parser's message quotes its input, which may hold a live seed. */
export function describeError(error: unknown): object {
  if (!(error instanceof Error)) return { type: typeof error };
  return {
    type: error.constructor.name,
    message: error instanceof SyntaxError ? undefined : error.message,
    stack: error.stack?.split('\n').filter((line) => line.startsWith('    at ')),
  };
}
