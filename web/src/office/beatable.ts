import type { Strategy, Table } from 'blackjack-service/client';
import { whyBeatable } from '../../../src/core/analysis/beatable.js';

/** The service's own judgement, from edges that it has already given. Empty where the table cannot be beaten. */
export async function beatableText(
  terms: Pick<Table, 'rules' | 'seats' | 'sideBets'>,
  { houseEdge, sideBets }: Strategy,
): Promise<string> {
  const why = await whyBeatable(terms, {
    main: () => Promise.resolve(houseEdge),
    side: (type) => Promise.resolve(sideBets.find((bet) => bet.type === type)!.houseEdge),
  });
  return why ? `A program could beat this table: ${why}.` : '';
}
