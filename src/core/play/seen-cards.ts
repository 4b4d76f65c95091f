import { type Card, parseCard } from '../engine/card.js';
import type { RoundRecord } from '../engine/record.js';
import { shoeAt, type ShoeRules, shoeSize } from '../engine/shoe.js';
import type { LiveShoe } from './session.js';

/** The cards that the table has seen leave the shoe. A hole card is not among them. */
export function seenCards(
  shoe: Pick<LiveShoe, 'serverSeed' | 'cardsDealt'>,
  round: Pick<RoundRecord, 'events' | 'shoe'>,
  rules: ShoeRules,
): Card[] {
  const seen = round.events.flatMap((event) => ('card' in event ? parseCard(event.card) : []));
  // Earlier rounds showed every card that they drew, so dealing those again tells nothing new. A refill brings them back.
  if (shoe.cardsDealt <= shoeSize(rules)) {
    const earlier = shoeAt(rules, shoe.serverSeed, round.shoe.clientSeed, 0);
    while (earlier.cardsDealt < round.shoe.firstCard) seen.push(earlier.draw());
  }
  return seen;
}
