import type { Action, AutomaticCause, Bonus, Outcome, SideBetType } from 'blackjack-service/client';
import { parseCard } from '../../../src/core/engine/card.js';
import { handOf } from '../../../src/core/engine/hand.js';

/** Why the table decided for a player. */
export const CAUSE_NAMES: Record<AutomaticCause, string> = {
  timeout: 'Time ran out',
  abandoned: 'The game was left idle',
  staff: 'Staff stepped in',
  recovery: 'The service was recovered from a backup',
  'tournament-end': 'The tournament ended',
};

export const ACTION_NAMES: Record<Action, string> = {
  hit: 'Hit',
  stand: 'Stand',
  double: 'Double',
  split: 'Split',
  surrender: 'Surrender',
  'decline-surrender': 'Play on',
  insurance: 'Insurance',
  'even-money': 'Even money',
  'decline-insurance': 'No insurance',
  rescue: 'Rescue',
  switch: 'Switch',
  'decline-switch': 'Keep',
};

export const OUTCOME_NAMES: Record<Outcome, string> = {
  blackjack: 'Blackjack',
  win: 'Win',
  push: 'Push',
  lose: 'Lose',
  bust: 'Bust',
  surrender: 'Surrender',
  'even-money': 'Even money',
  charlie: 'Charlie',
  bonus: 'Bonus',
  rescue: 'Rescue',
};

export const STAKE_NAMES: Record<SideBetType | 'insurance', string> = {
  perfectPairs: 'Perfect Pairs',
  twentyOnePlusThree: '21+3',
  luckyLucky: 'Lucky Lucky',
  insurance: 'Insurance',
};

export const SHORT_STAKE_NAMES: typeof STAKE_NAMES = {
  perfectPairs: 'Pairs',
  twentyOnePlusThree: '21+3',
  luckyLucky: 'Lucky',
  insurance: 'Insurance',
};

export const BONUS_NAMES: Record<Bonus, string> = {
  'five-cards': 'Five-card 21',
  'six-cards': 'Six-card 21',
  'seven-cards': 'Seven-card 21',
  'mixed-678': 'Mixed 6-7-8',
  'suited-678': 'Suited 6-7-8',
  'spades-678': 'Spades 6-7-8',
  'mixed-777': 'Mixed 7-7-7',
  'suited-777': 'Suited 7-7-7',
  'spades-777': 'Spades 7-7-7',
};

const RANK_NAMES: Record<string, string> = { A: 'ace', T: '10', J: 'jack', Q: 'queen', K: 'king' };
const SUIT_NAMES: Record<string, string> = { C: 'clubs', D: 'diamonds', H: 'hearts', S: 'spades' };

export function cardText([rank, suit]: string): string {
  return `${RANK_NAMES[rank] ?? rank} of ${SUIT_NAMES[suit]}`;
}

export function totalText(cards: string[]): string {
  const { total, soft } = handOf(cards.map(parseCard));
  return soft && total < 21 && cards.length > 1 ? `soft ${total}` : `${total}`;
}

/** A side bet's line, such as `straight-flush`. */
export function lineText(line: string): string {
  return line.replaceAll('-', ' ');
}
