import { type Card, parseCard } from '../engine/card.js';
import type { GameEvent } from '../engine/events.js';

/** Every round deals these before anyone decides anything, and shows them all by its settlement. */
export const POSITIONS = ['player-first', 'player-second', 'dealer-first', 'dealer-second'] as const;
export type Position = (typeof POSITIONS)[number];

/** A settled round's card for each of `POSITIONS`. The player is the seat that is dealt to first. */
export function firstDealOf(events: readonly GameEvent[]): Card[] {
  const toSeats = events.filter((event) => event.type === 'card');
  const player = toSeats.filter(({ seat }) => seat === toSeats[0].seat);
  const dealer = events.filter(
    (event) => event.type === 'dealer-card' || event.type === 'hole-card-revealed',
  );
  if (player.length < 2 || dealer.length < 2) throw new RangeError('the round lacks a card of its deal');
  return [player[0], player[1], dealer[0], dealer[1]].map(({ card }) => parseCard(card));
}
