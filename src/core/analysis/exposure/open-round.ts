import { type Card, parseCard } from '../../engine/card.js';
import { Round } from '../../engine/round.js';
import type { Rules } from '../../engine/rules.js';
import type { Seat } from '../../engine/seat.js';
import type { CardSource } from '../../engine/shoe.js';
import { BET } from '../simulation/tally.js';

/** Deals to seats numbered from 0, and adds each card that is shown to `seen`. */
export function dealOpenly(rules: Rules, source: CardSource, seats: number, seen?: Card[]): Round {
  const bets = [];
  for (let seat = 0; seat < seats; seat++) bets.push({ seat, amount: BET });
  return new Round(
    rules,
    source,
    bets,
    seen && ((event) => 'card' in event && seen.push(parseCard(event.card))),
  );
}

/** In bets. */
export const netOf = ({ payout, wagered }: Seat): number => (payout - wagered) / BET;
