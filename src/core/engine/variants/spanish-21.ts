import { FULL_DECK, rankOf, RANKS, suitOf, SUITS, valueOf } from '../card.js';
import type { PlayerHand } from '../hand.js';
import { CLASSIC } from './classic.js';
import type { Variant } from './variant.js';

export const BONUSES = {
  'five-cards': { win: 3, per: 2 },
  'six-cards': { win: 2, per: 1 },
  'seven-cards': { win: 3, per: 1 },
  'mixed-678': { win: 3, per: 2 },
  'suited-678': { win: 2, per: 1 },
  'spades-678': { win: 3, per: 1 },
  'mixed-777': { win: 3, per: 2 },
  'suited-777': { win: 2, per: 1 },
  'spades-777': { win: 3, per: 1 },
} as const;

export const BONUS_LINES = Object.keys(BONUSES);

function lineOf21({ cards }: PlayerHand): keyof typeof BONUSES | null {
  if (cards.length >= 7) return 'seven-cards';
  if (cards.length === 6) return 'six-cards';
  if (cards.length === 5) return 'five-cards';
  const values = cards.map(valueOf).sort().join('');
  if (values !== '678' && values !== '777') return null;
  const suit = suitOf(cards[0]);
  if (cards.some((card) => suitOf(card) !== suit)) return `mixed-${values}`;
  return SUITS[suit] === 'S' ? `spades-${values}` : `suited-${values}`;
}

export const SPANISH_21: Variant = {
  ...CLASSIC,
  name: 'Spanish 21',
  defaults: {
    doubleAnyCards: true,
    resplitAces: true,
    hitSplitAces: true,
    blackjackTie: 'win',
    evenMoney: false,
  },
  only: { holeCard: ['peek'], surrender: ['late', 'none'], charlieCards: [0] },
  deck: FULL_DECK.filter((card) => RANKS[rankOf(card)] !== 'T'),
  playsOnAfterDouble: true,
  winsAtOnce: ({ total }) => total === 21,
  bonusOf(hand) {
    const line = hand.total === 21 && hand.doubles === 0 ? lineOf21(hand) : null;
    return line && { line, ...BONUSES[line] };
  },
};
