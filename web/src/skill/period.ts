import { serviceTime } from '../shell/service.js';
import { t } from '../words/language.js';

export const PERIODS = ['today', 'week', 'month', 'all', 'days'] as const;
export type PeriodName = (typeof PERIODS)[number];

const DAYS_BEFORE_TODAY = { today: 0, week: 6, month: 29 };

export function periodNameIn(query: URLSearchParams): PeriodName {
  return PERIODS.find((name) => name === query.get('period')) ?? 'month';
}

/** The player's own midnight, so many days from a moment. */
function midnight(moment: Date, days: number): string {
  if (Number.isNaN(moment.getTime())) throw new Error(t('skill.notADay'));
  const day = new Date(moment);
  day.setHours(0, 0, 0, 0);
  day.setDate(day.getDate() + days);
  return day.toISOString();
}

/** The page's address holds the choice, so it outlasts a reload. Throws what is wrong with it. */
export function periodIn(query: URLSearchParams): { from?: string; to?: string } {
  const name = periodNameIn(query);
  if (name === 'all') return {};
  if (name !== 'days') return { from: midnight(new Date(serviceTime()), -DAYS_BEFORE_TODAY[name]) };
  const [from, to] = ['from', 'through'].map((field, daysLater) =>
    query.get(field) ? midnight(new Date(`${query.get(field)}T00:00`), daysLater) : undefined,
  );
  if (from && to && from >= to) throw new Error(t('skill.backwards'));
  return { from, to };
}
