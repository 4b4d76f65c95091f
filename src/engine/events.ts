import type { Action } from './legality.js';
import type { Seat } from './seat.js';
import type { SideBetStakes, SideBetType } from './side-bets.js';

export interface BetEvent {
  type: 'bet';
  seat: number;
  amount: number;
  sideBets: SideBetStakes;
}

export interface ActionEvent {
  type: 'action';
  seat: number;
  hand: number;
  action: Action;
  amount: number;
  newHand?: number;
  automatic: boolean;
}

export interface PayoutEvent {
  type: 'payout';
  seat: number;
  for: 'hand' | 'insurance' | SideBetType;
  hand: number | null;
  outcome: string;
  amount: number;
}

/** What anyone at the table sees happen. No event holds a card that is face down. */
export type GameEvent =
  | BetEvent
  | { type: 'card'; seat: number; hand: number; card: string }
  | { type: 'dealer-card'; card: string }
  | { type: 'hole-card-dealt' }
  | { type: 'dealer-peeked' }
  | { type: 'hole-card-revealed'; card: string }
  | ActionEvent
  | PayoutEvent;

export type Listener = (event: GameEvent) => void;

/** One event for each stake of a settled seat, won or lost. */
export function payoutEvents(seat: Seat): PayoutEvent[] {
  const events: PayoutEvent[] = [];
  const add = (stake: PayoutEvent['for'], hand: number | null, outcome: string, amount: number): void => {
    events.push({ type: 'payout', seat: seat.number, for: stake, hand, outcome, amount });
  };
  for (const { id, outcome, payout } of seat.hands) if (outcome) add('hand', id, outcome, payout);
  if (seat.insurance > 0)
    add('insurance', null, seat.insurancePayout > 0 ? 'win' : 'lose', seat.insurancePayout);
  for (const { type, result } of seat.sideBets) if (result) add(type, null, result.outcome, result.payout);
  return events;
}
