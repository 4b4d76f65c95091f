import { DAY_MS } from '../../../../src/core/books/durations.js';
import type { Fields } from './fields.js';

export const dayAt = (time: number): string => new Date(time).toISOString().slice(0, 10);

function startOf(day: string, label: string): number {
  const time = Date.parse(day);
  if (Number.isNaN(time) || dayAt(time) !== day) throw new Error(`${label} is not a date.`);
  return time;
}

/** A form's last day counts, whereas the API's `to` does not. */
export function periodIn({ from, through }: Fields): { from?: string; to?: string } {
  const first = from ? startOf(from, 'First day') : -Infinity;
  const last = through ? startOf(through, 'Last day') : Infinity;
  if (first > last) throw new Error('The last day comes before the first.');
  return { from, to: through && dayAt(last + DAY_MS) };
}
