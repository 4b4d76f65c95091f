import { invalidRequest } from '../../core/problems/problem.js';

// An unescaped + in a query string arrives as a space.
const ISO_TIME =
  /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d)(?::(\d\d)(?:[.,](\d{1,9}))?)?(?:Z|([+ -])(\d\d)(?::?(\d\d))?)?)?$/i;
const LATEST = Date.UTC(9999, 11, 31);

/** Reads a date or a time, in UTC unless it has an offset. */
export function parseTime(text: string): Date | undefined {
  const parts = ISO_TIME.exec(text.trim());
  if (!parts) return undefined;
  const [, day, clock = '00:00', seconds = '00', fraction = '', sign, hours = '00', minutes = '00'] = parts;
  const whole = Date.parse(`${day}T${clock}:${seconds}${sign === '-' ? '-' : '+'}${hours}:${minutes}`);
  // Date.parse would take 30 February for a day in March.
  if (Number.isNaN(whole) || !new Date(day).toISOString().startsWith(day)) return undefined;
  // Stored times are whole milliseconds, so rounding up keeps both ends of a period exact.
  const milliseconds = Math.ceil(Number(fraction.padEnd(9, '0')) / 1e6);
  return new Date(Math.min(Math.max(whole + milliseconds, 0), LATEST));
}

export function requireFuture(pointer: string, time: Date | undefined, now: number): void {
  if (time && time.getTime() <= now) throw invalidRequest({ pointer, detail: 'must be in the future' });
}

export const isoOrNull = (time: Date | null | undefined): string | null => time?.toISOString() ?? null;
