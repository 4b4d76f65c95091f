import type { operations } from 'blackjack-service/client';

export type Filter = Omit<NonNullable<operations['exportRounds']['parameters']['query']>, 'format'>;

const DAY_MS = 86_400_000;

/** The form's last day counts, whereas the API's `to` does not. */
function dayAfter(day: string): string {
  const time = Date.parse(day) + DAY_MS;
  return Number.isNaN(time) ? day : new Date(time).toISOString();
}

/** The page's address holds the form's fields, so a filtered list has a link. */
export function filterFrom(query: URLSearchParams): Filter {
  const field = (name: string): string | undefined => query.get(name) || undefined;
  const [through, sandbox] = [field('through'), field('sandbox')];
  return {
    tableId: field('tableId'),
    outcome: field('outcome') as Filter['outcome'],
    playerId: field('playerId'),
    sessionId: field('sessionId'),
    sandbox: sandbox === undefined ? undefined : sandbox === 'true',
    from: field('from'),
    to: through && dayAfter(through),
  };
}
