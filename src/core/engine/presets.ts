import { completeRules, type Rules } from './rules.js';
import { VARIANT_NAMES, VARIANTS } from './variants/index.js';

export interface Preset {
  name: string;
  rules: Rules;
}

const USUAL_GAMES = VARIANT_NAMES.map((variant): [string, Preset] => [
  variant,
  { name: VARIANTS[variant].name, rules: completeRules({ variant }) },
]);

export const PRESETS: Readonly<Record<string, Preset>> = {
  ...Object.fromEntries(USUAL_GAMES),
  'las-vegas': {
    name: 'Las Vegas',
    rules: completeRules({ dealerHitsSoft17: true, resplitAces: true, penetrationPercent: 75 }),
  },
  'atlantic-city': { name: 'Atlantic City', rules: completeRules({ decks: 8, penetrationPercent: 75 }) },
  european: {
    name: 'European',
    rules: completeRules({ holeCard: 'no-peek-all-bets', doubleOn: '9-11', maxHands: 2, surrender: 'none' }),
  },
  'single-deck': {
    name: 'Single Deck',
    rules: completeRules({ decks: 1, dealerHitsSoft17: true, doubleAfterSplit: false, surrender: 'none' }),
  },
};
