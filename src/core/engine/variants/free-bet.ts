import { TEN, valueOf } from '../card.js';
import { CLASSIC } from './classic.js';
import type { Variant } from './variant.js';

export const FREE_BET: Variant = {
  ...CLASSIC,
  name: 'Free Bet',
  defaults: { dealerHitsSoft17: true, resplitAces: true, surrender: 'none' },
  only: { ...CLASSIC.only, holeCard: ['peek'], surrender: ['late', 'none'] },
  isFree(action, { first, cardCount, total, soft }) {
    if (action === 'split') return valueOf(first) !== TEN;
    return cardCount === 2 && !soft && total >= 9 && total <= 11;
  },
  dealerPushesOn: 22,
};
