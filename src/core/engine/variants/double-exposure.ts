import { CLASSIC } from './classic.js';
import type { Variant } from './variant.js';

export const DOUBLE_EXPOSURE: Variant = {
  ...CLASSIC,
  name: 'Double Exposure',
  defaults: {
    dealerHitsSoft17: true,
    blackjackPays: '1:1',
    doubleOn: '9-11',
    tieReturns: 'none',
    blackjackTie: 'win',
    surrender: 'none',
    insurance: false,
    evenMoney: false,
  },
  only: {
    holeCard: ['peek'],
    surrender: ['none'],
    insurance: [false],
    evenMoney: [false],
    charlieCards: [0],
    maxDoubles: [1],
  },
  dealerShowsBoth: true,
  totalForDoubling: ({ hardTotal }) => hardTotal,
};
