import { isProblem, type operations, type Table } from 'blackjack-service/client';
import { MINUTE_MS } from '../../../src/core/books/durations.js';
import { serviceTime } from '../shell/service.js';
import { t } from '../words/language.js';
import type { Denominated } from '../words/money.js';

export type Filter = Omit<NonNullable<operations['exportRounds']['parameters']['query']>, 'format'> & {
  /** Only a list takes it. */
  mistake?: boolean;
};

export const isUuid = (text: string): boolean => /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/i.test(text);

/** What is no time is left for the service to refuse. */
function minuteOf(day: string, time: string, laterMs = 0): string {
  const moment = Date.parse(`${day}T${time}Z`) + laterMs;
  return Number.isNaN(moment) ? day : new Date(moment).toISOString();
}

/** The form's last minute counts, whereas the API's `to` does not. A time with no day takes the other day, or today. */
function periodOf(field: (name: string) => string | undefined): Pick<Filter, 'from' | 'to'> {
  const [fromTime, throughTime] = [field('fromTime'), field('throughTime')];
  const someDay = field('from') ?? field('through') ?? new Date(serviceTime()).toISOString().slice(0, 10);
  const firstDay = field('from') ?? (fromTime && someDay);
  const lastDay = field('through') ?? (throughTime && someDay);
  return {
    from: firstDay && minuteOf(firstDay, fromTime ?? '00:00'),
    to: lastDay && minuteOf(lastDay, throughTime ?? '23:59', MINUTE_MS),
  };
}

/** The page's address holds the form's fields, so a filtered list has a link. */
export function filterFrom(query: URLSearchParams): Filter {
  const field = (name: string): string | undefined => query.get(name) || undefined;
  const flag = (name: string): boolean | undefined => (field(name) ? field(name) === 'true' : undefined);
  return {
    tableId: field('tableId'),
    outcome: field('outcome') as Filter['outcome'],
    action: field('action') as Filter['action'],
    playerId: field('playerId')?.toLowerCase(),
    sessionId: field('sessionId'),
    hash: field('round'),
    sandbox: flag('sandbox'),
    mistake: flag('mistake'),
    currency: field('currency')?.toUpperCase(),
    ...periodOf(field),
  };
}

/** A complaint names the time of a bet, so the list has all that was under way. The books go by settlement. */
export const whileUnderWay = ({ from, to, ...filter }: Filter): Filter => ({
  ...filter,
  underWayFrom: from,
  underWayTo: to,
});

/** In the form's words, where the service would use those of the API. */
export function whyUnusable({ from, to, hash, sessionId }: Filter): string | null {
  if (from && to && from >= to) return t('history.backwardPeriod');
  if (hash && !/^[0-9a-f]{64}$/i.test(hash)) return t('history.badReceipt');
  return sessionId && !isUuid(sessionId) ? t('history.badSession') : null;
}

/** Of all else that the service refuses, the form can send only a period. The rest comes from an edited link. */
export function refusalInWords(error: unknown): never {
  if (!isProblem(error, 'invalid-request')) throw error;
  const isOfPeriod = error.problem.errors?.some(({ pointer }) => pointer.startsWith('/underWay'));
  throw new Error(t(isOfPeriod ? 'history.badPeriod' : 'history.badLink'), { cause: error });
}

/** Those that any round can have been played in. */
export const currenciesOf = (tables: Table[]): string[] =>
  [...new Set(tables.flatMap(({ currency }) => currency ?? []))].sort();

/** For staff. */
export const chipsName = ({ sandbox, currency }: Denominated): string =>
  currency ?? (sandbox ? 'play chips' : 'live chips');

export function historyLink(fields: Record<string, string>): string {
  const query = new URLSearchParams(fields);
  return query.size > 0 ? `#/history?${query.toString()}` : '#/history';
}
