import type { Action } from './legality.js';
import type { Rules } from './rules.js';
import type { Bet, Seat } from './seat.js';
import type { SideBetStakes, SideBetType } from './side-bets.js';
import { variantOf } from './variants/index.js';

export interface BetEvent {
  type: 'bet';
  seat: number;
  amount: number;
  sideBets: SideBetStakes;
  /** How many hands have `amount` on them, if more than one. */
  hands?: number;
  /** 0, where the house may add chips of its own later. */
  freeBet?: number;
}

export interface ActionEvent {
  type: 'action';
  seat: number;
  hand: number;
  action: Action;
  amount: number;
  /** What the house staked for the player. */
  freeBet?: number;
  newHand?: number;
  automatic: boolean;
}

export interface PayoutEvent {
  type: 'payout';
  seat: number;
  for: 'hand' | 'insurance' | SideBetType;
  hand: number | null;
  outcome: string;
  bonus?: string;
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

export function betEvent(rules: Rules, { seat, amount, sideBets = {} }: Bet): BetEvent {
  const { startingHands, isFree } = variantOf(rules);
  return {
    type: 'bet',
    seat,
    amount,
    sideBets,
    ...(startingHands > 1 && { hands: startingHands }),
    ...(isFree && { freeBet: 0 }),
  };
}

/** What a bet puts on its hands, side bets apart. */
export function mainStake({ amount, hands = 1 }: BetEvent): number {
  return amount * hands;
}

/** One event for each stake of a settled seat, won or lost. */
export function payoutEvents(seat: Seat): PayoutEvent[] {
  const events: PayoutEvent[] = [];
  const add = (
    stake: PayoutEvent['for'],
    hand: number | null,
    outcome: string,
    amount: number,
    bonus?: string | null,
  ): void => {
    events.push({
      type: 'payout',
      seat: seat.number,
      for: stake,
      hand,
      outcome,
      ...(bonus && { bonus }),
      amount,
    });
  };
  for (const { id, outcome, payout, bonus } of seat.hands)
    if (outcome) add('hand', id, outcome, payout, bonus);
  if (seat.insurance > 0)
    add('insurance', null, seat.insurancePayout > 0 ? 'win' : 'lose', seat.insurancePayout);
  for (const { type, result } of seat.sideBets) if (result) add(type, null, result.outcome, result.payout);
  return events;
}
