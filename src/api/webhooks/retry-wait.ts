import { DAY_SECONDS } from '../../core/books/durations.js';

const LONGEST_BACKOFF_SECONDS = 3600;
/** So that one wrong header cannot silence a webhook for good. */
const LONGEST_ASKED_SECONDS = DAY_SECONDS;

/** What a `Retry-After` asks for, in seconds or as a date. One that is absent, past or unreadable asks for 0. */
export function askedSeconds(header: string | undefined, now: number): number {
  if (header === undefined) return 0;
  // The oldest of HTTP's three forms of date ends with the year, and is in GMT without saying so.
  const seconds = /^-?[\d.]+$/.test(header)
    ? Number(header)
    : (Date.parse(header.replace(/ \d{4}$/, '$& GMT')) - now) / 1000;
  return seconds > 0 ? Math.min(seconds, LONGEST_ASKED_SECONDS) : 0;
}

/** The backoff is a second at first, and doubles. `chance`, from 0 to 1, adds up to half of it again. */
export function waitSeconds(earlierFailures: number, asked: number, chance: number): number {
  const backoff = Math.min(2 ** earlierFailures, LONGEST_BACKOFF_SECONDS);
  return Math.max(backoff, asked) + (chance * backoff) / 2;
}
