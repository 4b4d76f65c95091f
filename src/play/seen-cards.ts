import { freshCounts } from '../analysis/unseen.js';
import { DECK_SIZE, parseCard, valueOf } from '../engine/card.js';
import type { RoundRecord } from '../engine/record.js';
import { shoeAt } from '../engine/shoe.js';
import type { Session } from './session.js';

/** The cards that the table has not seen, by value. The hole card is among them. */
export function unseenCards({ shoe }: Session, round: RoundRecord, decks: number): number[] {
  const seen = round.events.flatMap((event) => ('card' in event ? parseCard(event.card) : []));
  // Earlier rounds showed every card that they drew, so dealing those again tells nothing new. A refill brings them back.
  if (shoe.cardsDealt <= decks * DECK_SIZE) {
    const earlier = shoeAt(decks, shoe.serverSeed, shoe.clientSeed, 0);
    while (earlier.cardsDealt < round.shoe.firstCard) seen.push(earlier.draw());
  }
  const counts = freshCounts(decks);
  for (const card of seen) counts[valueOf(card) - 1]--;
  return counts;
}
