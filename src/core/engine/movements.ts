import { betEvent, type GameEvent, mainStake } from './events.js';
import type { Rules } from './rules.js';
import { type Bet, listSideBets } from './seat.js';
import { variantOf } from './variants/index.js';

export const STAKE_TYPES = ['bet', 'side-bet', 'insurance', 'double', 'split'] as const;
type StakeType = (typeof STAKE_TYPES)[number];

/** Chips leaving (negative) or reaching a seat's player. */
export interface Movement {
  seat: number;
  type: StakeType | 'payout';
  amount: number;
}

/** What a run of events does to the players' chips: the stakes in order, then one payout for each seat paid. */
export function movementsOf(events: readonly GameEvent[]): Movement[] {
  const movements: Movement[] = [];
  for (const event of events) {
    if (event.type === 'bet') {
      movements.push({ seat: event.seat, type: 'bet', amount: -mainStake(event) });
      for (const { amount } of listSideBets(event.sideBets)) {
        movements.push({ seat: event.seat, type: 'side-bet', amount: -amount });
      }
    } else if (event.type === 'action' && event.amount > 0) {
      movements.push({ seat: event.seat, type: event.action as StakeType, amount: -event.amount });
    } else if (event.type === 'payout' && event.amount > 0) {
      const last = movements.at(-1);
      if (last?.type === 'payout' && last.seat === event.seat) last.amount += event.amount;
      else movements.push({ seat: event.seat, type: 'payout', amount: event.amount });
    }
  }
  return movements;
}

/** What placing these bets takes from the player, side bets included. */
export function costOfBets(rules: Rules, bets: readonly Bet[]): number {
  return movementsOf(bets.map((bet) => betEvent(rules, bet))).reduce(
    (total, { amount }) => total - amount,
    0,
  );
}

/** The least that a round at this table costs. */
export const leastStake = ({ rules, minBet }: { rules: Rules; minBet: number }): number =>
  minBet * variantOf(rules).startingHands;
