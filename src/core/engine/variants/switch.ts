import { CLASSIC } from './classic.js';
import type { Variant } from './variant.js';

export const SWITCH: Variant = {
  ...CLASSIC,
  name: 'Switch',
  defaults: { dealerHitsSoft17: true, blackjackPays: '1:1', surrender: 'none', evenMoney: false },
  only: { holeCard: ['peek'], surrender: ['none'], evenMoney: [false], charlieCards: [0], maxDoubles: [1] },
  takesSideBets: false,
  startingHands: 2,
  offersSwitch: true,
  dealerPushesOn: 22,
};
