import { type BlackjackClient, dataOf } from 'blackjack-service/client';
import { Money } from '../../words/money.js';

const MOST_A_REQUEST = 100;

/** What is known now of the players, games, tables, tournaments, keys and webhooks behind some ids. */
export interface Subjects {
  nameOf: (id: string) => string | undefined;
  moneyOf: (id: string) => Money;
}

/** It needs the scope `read`. */
export async function lookUp({ api }: BlackjackClient, ids: string[]): Promise<Subjects> {
  const left = [...new Set(ids)];
  const found = new Map<string, { name: string | null; currency: string | null }>();
  while (left.length > 0) {
    const query = { id: left.splice(0, MOST_A_REQUEST) };
    const { data } = await dataOf(api.GET('/v1/operator-log/subjects', { params: { query } }));
    for (const subject of data) found.set(subject.id, subject);
  }
  return { nameOf: (id) => found.get(id)?.name ?? undefined, moneyOf: (id) => new Money(found.get(id)) };
}
