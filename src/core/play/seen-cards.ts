import { type Card, parseCard } from '../engine/card.js';
import type { RoundRecord } from '../engine/record.js';
import { shoeAt, type ShoeRules, shoeSize } from '../engine/shoe.js';
import type { LiveShoe } from './session.js';

/**
 * How many of a shoe's first cards count as seen. Earlier rounds showed every card that they drew, so dealing those
 * again tells nothing new. A refill brings them back.
 */
export function seenEarlier(drawnEarlier: number, cardsDealt: number, rules: ShoeRules): number {
  return cardsDealt <= shoeSize(rules) ? drawnEarlier : 0;
}

/** A hole card is not among them until it is turned over. */
export function cardsShownIn({ events }: Pick<RoundRecord, 'events'>): Card[] {
  const cards: Card[] = [];
  for (const event of events) if ('card' in event) cards.push(parseCard(event.card));
  return cards;
}

/** The cards that the table has seen leave the shoe. */
export function seenCards(
  shoe: Pick<LiveShoe, 'serverSeed' | 'cardsDealt'>,
  round: Pick<RoundRecord, 'events' | 'shoe'>,
  rules: ShoeRules,
): Card[] {
  const earlier = seenEarlier(round.shoe.firstCard, shoe.cardsDealt, rules);
  const { drawn } = shoeAt(rules, shoe.serverSeed, round.shoe.clientSeed, earlier);
  return cardsShownIn(round).concat(Array.from(drawn));
}
