import { type Card, isRed, rankOf, suitOf, valueOf } from './card.js';
import { handOf } from './hand.js';

/** What each line pays, to 1, in a round that begins now. A round keeps its own: see `PUBLISHED_PAYTABLES`. */
export const PAYTABLES = {
  perfectPairs: { 'same-suit': 25, 'same-colour': 12, mixed: 6 },
  twentyOnePlusThree: { 'suited-trips': 100, 'straight-flush': 40, trips: 30, straight: 10, flush: 5 },
  luckyLucky: {
    'suited-777': 200,
    'suited-678': 100,
    '777': 50,
    '678': 30,
    'suited-21': 15,
    '21': 3,
    '20': 2,
    '19': 2,
  },
} as const;

export type SideBetType = keyof typeof PAYTABLES;
export type SideBetStakes = Partial<Record<SideBetType, number>>;
export type Paytable = Readonly<Record<string, number>>;
export type Paytables = Partial<Record<SideBetType, Paytable>>;
type Line<Type extends SideBetType> = keyof (typeof PAYTABLES)[Type] & string;

export const SIDE_BET_TYPES = Object.keys(PAYTABLES) as SideBetType[];

/** The seat's first two cards, then the upcard. */
export type SideBetCards = readonly [Card, Card, Card];

export interface SideBetResult {
  /** The line that paid, or `lose`. */
  outcome: string;
  /** All that comes back, stake included. */
  payout: number;
}

const ACE_QUEEN_KING = '0,11,12';

function isSuited(cards: SideBetCards): boolean {
  return cards.every((card) => suitOf(card) === suitOf(cards[0]));
}

function sorted(cards: SideBetCards, by: (card: Card) => number): number[] {
  return cards.map(by).sort((a, b) => a - b);
}

const BEST_LINE: { [Type in SideBetType]: (cards: SideBetCards) => Line<Type> | null } = {
  perfectPairs([first, second]) {
    if (rankOf(first) !== rankOf(second)) return null;
    if (first === second) return 'same-suit';
    return isRed(first) === isRed(second) ? 'same-colour' : 'mixed';
  },

  twentyOnePlusThree(cards) {
    const ranks = sorted(cards, rankOf);
    const [low, middle, high] = ranks;
    const suited = isSuited(cards);
    if (low === high) return suited ? 'suited-trips' : 'trips';
    const straight = (middle === low + 1 && high === low + 2) || ranks.join() === ACE_QUEEN_KING;
    if (straight) return suited ? 'straight-flush' : 'straight';
    return suited ? 'flush' : null;
  },

  luckyLucky(cards) {
    const values = sorted(cards, valueOf).join('');
    const suited = isSuited(cards);
    if (values === '777' || values === '678') return suited ? `suited-${values}` : values;
    const { total } = handOf(cards);
    if (total === 21) return suited ? 'suited-21' : '21';
    return total === 20 || total === 19 ? `${total}` : null;
  },
};

export function settleSideBet(
  type: SideBetType,
  amount: number,
  cards: SideBetCards,
  paytables: Paytables = PAYTABLES,
): SideBetResult {
  const line = BEST_LINE[type](cards);
  if (line === null) return { outcome: 'lose', payout: 0 };
  const odds = paytables[type]?.[line];
  if (odds === undefined) throw new RangeError(`the paytable of ${type} has no line ${line}`);
  return { outcome: line, payout: amount * (odds + 1) };
}
