import type { Action, Outcome, SideBetType } from 'blackjack-service/client';
import { parseCard } from '../../../src/engine/card.js';
import { handOf } from '../../../src/engine/hand.js';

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
