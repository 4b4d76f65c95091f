import { DAY_MS } from '../../core/books/durations.js';

export const PERIOD_UNITS = ['day', 'month'] as const;
export type PeriodUnit = (typeof PERIOD_UNITS)[number];

const OFFSET = /GMT([+-])(\d\d):(\d\d)(?::(\d\d))?$/;
/** Intl knows some names that IANA does not, and would take BST for Bangladesh. */
const NOT_IANA = /^(?!CET|EET|EST|GMT|HST|MET|MST|PRC|ROC|ROK|UCT|UTC|WET)[a-z]{3}$|^SystemV|^[^a-z]/i;

/**
 * An IANA zone, by Node's data: the databases' own may differ, or be missing. Times are in milliseconds, and a
 * `reading` is what the zone's clocks show, counted as if it were in UTC.
 */
export class TimeZone {
  private constructor(private readonly offsets: Intl.DateTimeFormat) {}

  static readonly UTC = TimeZone.named('UTC') as TimeZone;

  /** In any letter case. Undefined if there is no such zone. */
  static named(typed: string): TimeZone | undefined {
    // An unescaped + in a query string arrives as a space.
    const timeZone = typed
      .trim()
      .replace(/ (?=\d)/, '+')
      .replaceAll(' ', '_');
    if (NOT_IANA.test(timeZone)) return undefined;
    try {
      return new TimeZone(new Intl.DateTimeFormat('en-US', { timeZone, timeZoneName: 'longOffset' }));
    } catch (error) {
      if (error instanceof RangeError) return undefined;
      throw error;
    }
  }

  /** When the clocks first show this reading. One that they skip is taken as if they had not yet changed. */
  timeOf(reading: number): number {
    const [before, after] = [-DAY_MS, DAY_MS].map((away) => reading - this.offsetAt(reading + away));
    return [before, after].find((time) => this.readingAt(time) === reading) ?? before;
  }

  /** The day or month that holds this time, and when the next one begins. */
  periodAt(time: number, unit: PeriodUnit): { name: string; end: number } {
    const date = new Date(this.readingAt(time));
    date.setUTCHours(0, 0, 0, 0);
    if (unit === 'month') date.setUTCDate(1);
    // It takes a second turn where clocks went back over midnight, which does not reopen the day before.
    for (;;) {
      const name = date.toISOString().slice(0, unit === 'day' ? 10 : 7);
      if (unit === 'day') date.setUTCDate(date.getUTCDate() + 1);
      else date.setUTCMonth(date.getUTCMonth() + 1);
      const end = this.timeOf(date.getTime());
      if (end > time) return { name, end };
    }
  }

  private readingAt(time: number): number {
    return time + this.offsetAt(time);
  }

  private offsetAt(time: number): number {
    const [, sign, hours = 0, minutes = 0, seconds = 0] = OFFSET.exec(this.offsets.format(time)) ?? [];
    return (sign === '-' ? -1000 : 1000) * (Number(hours) * 3600 + Number(minutes) * 60 + Number(seconds));
  }
}
