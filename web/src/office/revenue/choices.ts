import { DAY_MS } from '../../../../src/core/books/durations.js';
import { serviceTime } from '../../shell/service.js';
import type { Fields } from '../forms/fields.js';
import { dayAt, periodIn } from '../forms/period.js';

const USUAL_DAYS = 30;
const USUAL_MONTHS = 12;

export interface RevenueQuery {
  by: 'day' | 'month';
  from: string;
  to?: string;
  timeZone: string;
  currency?: string;
  brand?: string;
}

/** A report's request, and the last day that it covers. */
export interface Asked {
  query: RevenueQuery;
  lastDay: string;
}

export function dayIn(timeZone: string, time: number): string {
  try {
    // Sweden writes a date as ISO 8601 does.
    return new Date(time).toLocaleDateString('sv', { timeZone });
  } catch (cause) {
    throw new Error('Time zone must be a name such as Europe/Malta.', { cause });
  }
}

function usualStart(lastDay: string, by: string): string {
  const last = new Date(lastDay);
  return dayAt(
    by === 'day'
      ? last.getTime() - (USUAL_DAYS - 1) * DAY_MS
      : Date.UTC(last.getUTCFullYear(), last.getUTCMonth() - (USUAL_MONTHS - 1)),
  );
}

export function queryIn(choices: Fields): RevenueQuery {
  const { through, currency, brand, timeZone = 'UTC' } = choices;
  const by = choices.by === 'month' ? 'month' : 'day';
  const { from, to } = periodIn(choices);
  const today = dayIn(timeZone, serviceTime());
  const lastDay = through && through < today ? through : today;
  return { by, from: from ?? usualStart(lastDay, by), to, timeZone, currency, brand };
}
