// Reviews decisions of several rounds, on a worker thread, and keeps only what went wrong.
import { LRUCache } from 'lru-cache';
import { type Advice, advise } from '../../core/analysis/advice.js';
import { columnName } from '../../core/analysis/chart.js';
import { Holding } from '../../core/analysis/holding.js';
import type { Situation } from '../../core/analysis/situation.js';
import type { Action } from '../../core/engine/legality.js';
import type { Rules } from '../../core/engine/rules.js';
import { roundOf, type RoundRow } from '../../core/history/round-row.js';
import { decisionsOf, grade } from './review.js';

/** In bets. Equally good plays, such as even money and insuring a blackjack, differ by far less. */
const ROUNDING = 1e-9;
/** One decision can cost a thousand times what another does, so their number alone does not keep a turn short. */
const TURN_MS = 20;

export interface RoundToGrade {
  row: RoundRow;
  rules: Rules;
  serverSeed: string;
  funds: Map<number, number>;
  /** The `sequence` of each decision to grade. */
  decisions: number[];
}

export interface Mistake {
  hand: string;
  upcard: number;
  dealerHand?: string;
  freeHand?: true;
  action: Action;
  best: Action;
  cost: number;
}

export interface Mark {
  cost: number;
  mistake?: Mistake;
}

/** Where each round has a fresh shoe, most decisions have come up before. */
const known = new LRUCache<string, Advice>({ max: 10_000 });

function adviceOn(situation: Situation, tableId: string): Advice {
  const key = JSON.stringify({ ...situation, rules: tableId });
  const advice = known.get(key) ?? advise(situation);
  known.set(key, advice);
  return advice;
}

const totalName = (cards: number[]): string => columnName(Holding.of(cards));
const isPair = (cards: number[]): boolean => cards.length === 2 && cards[0] === cards[1];
const dealtName = (cards: number[]): string => (isPair(cards) ? `pair ${cards[0]}` : totalName(cards));

function handIn({ phase, cards, otherCards = [], legalActions }: Situation): string {
  // Insurance is a bet on the hole card, so it is the same mistake with any hand.
  if (phase === 'insurance') return legalActions.includes('even-money') ? 'blackjack' : 'any';
  if (phase === 'switch') return [cards, otherCards].map(dealtName).sort().join(' and ');
  return phase === 'surrender' || legalActions.includes('split') ? dealtName(cards) : totalName(cards);
}

function spotOf(situation: Situation): Pick<Mistake, 'hand' | 'upcard' | 'dealerHand' | 'freeHand'> {
  const { dealerCards, stake } = situation;
  return {
    hand: handIn(situation),
    upcard: dealerCards[0],
    dealerHand: dealerCards.length > 1 ? totalName(dealerCards) : undefined,
    freeHand: stake.bet === 0 || undefined,
  };
}

/** For each round, a mark for each decision. It stops after the decision at which its time is up. */
export function marksOf(rounds: RoundToGrade[]): Mark[][] {
  const endsAt = performance.now() + TURN_MS;
  const marks = rounds.map((): Mark[] => []);
  for (const [index, { row, rules, serverSeed, funds, decisions }] of rounds.entries()) {
    const isWanted = (sequence: number): boolean => decisions.includes(sequence);
    for (const decision of decisionsOf(roundOf(row), rules, serverSeed, funds, isWanted)) {
      const { situation, bet } = decision;
      const { action, best, cost } = grade(decision, adviceOn(situation, row.tableId));
      const mistake = cost > ROUNDING * bet ? { ...spotOf(situation), action, best, cost } : undefined;
      marks[index].push({ cost, mistake });
      if (performance.now() > endsAt) return marks;
    }
  }
  return marks;
}
