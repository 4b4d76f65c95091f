import { FULL_DECK } from '../card.js';
import type { Variant } from './variant.js';

export const CLASSIC: Variant = {
  name: 'Classic',
  defaults: {},
  only: { charlieCards: [0, 5, 6, 7], maxDoubles: [1] },
  takesSideBets: true,
  deck: FULL_DECK,
  startingHands: 1,
  dealerShowsBoth: false,
  offersSwitch: false,
  playsOnAfterDouble: false,
  totalForDoubling: ({ total, soft }) => (soft ? null : total),
  isFree: null,
  winsAtOnce: () => false,
  bonusOf: null,
  dealerPushesOn: null,
};
