import { destination, type LogFn, pino, stdTimeFunctions } from 'pino';

/** The logger's injection token. */
export abstract class Log {
  abstract info: LogFn;
  abstract warn: LogFn;
  abstract error: LogFn;
}

/** If nobody reads the output, lines beyond this are dropped rather than kept in memory. */
const MAX_UNWRITTEN_BYTES = 8 * 1024 * 1024;

export function createLog(level: string): Log {
  const formatters = { level: (label: string) => ({ level: label }) };
  const output = destination({
    sync: false,
    minLength: 8192,
    periodicFlush: 100,
    maxLength: MAX_UNWRITTEN_BYTES,
  });
  return pino({ level, formatters, timestamp: stdTimeFunctions.isoTime }, output);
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
