// Checks the analysis against the engine itself, by playing out every order of a small shoe.
import fc from 'fast-check';
import { advise } from '../../../src/core/analysis/advice.js';
import { situationOf } from '../../../src/core/analysis/situation.js';
import { PASSIVE_ACTION } from '../../../src/core/engine/legality.js';
import { Round } from '../../../src/core/engine/round.js';
import { completeRules } from '../../../src/core/engine/rules.js';
import { VARIANT_NAMES, variantOf } from '../../../src/core/engine/variants/index.js';
import { anyRulesOf } from '../../support/random-rules.js';

const BET = 20;
const BALANCE = 100 * BET;
const OUT_OF_CARDS = Symbol('out of cards');
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

/** The round after these card values and actions, or null if it wants another card. */
function replayed(rules, values, actions) {
  let drawn = 0;
  const draw = () => {
    if (drawn === values.length) throw OUT_OF_CARDS;
    return values[drawn++] - 1;
  };
  try {
    const round = new Round(rules, { draw }, [{ seat: 1, amount: BET }]);
    // A choice in Switch is valued for one hand, so the other is a blackjack that stays as it is.
    if (variantOf(rules).offersSwitch)
      while (!['playing', 'settled'].includes(round.phase)) round.act(PASSIVE_ACTION[round.phase]);
    for (const action of actions) round.act(action);
    return round;
  } catch (error) {
    if (error === OUT_OF_CARDS) return null;
    throw error;
  }
}

/** Every way that the cards can fall until the next decision or the settlement. */
function continuations(rules, { values, unseen, chance }, actions) {
  const round = replayed(rules, values, actions);
  if (round) return [{ values, unseen, chance, round }];
  return unseen.flatMap((count, index) => {
    if (count === 0) return [];
    const next = {
      values: [...values, index + 1],
      unseen: unseen.with(index, count - 1),
      chance: (chance * count) / sum(unseen),
    };
    return continuations(rules, next, actions);
  });
}

function netOf({ hands, insurance, insurancePayout }) {
  const own = hands.filter(({ origin }) => origin === 0);
  return (sum(own.map(({ payout, bet }) => payout - bet)) + insurancePayout - insurance) / BET;
}

/** The chance-weighted net win of some deals, played as well as one can without seeing the hole card. */
function winnings(rules, deals, actions) {
  let won = 0;
  const lookAlikes = new Map();
  for (const deal of deals.flatMap((earlier) => continuations(rules, earlier, actions))) {
    const { phase, seats } = deal.round;
    const seen = seats[0].hands.map(({ cards }) => cards).join(' ');
    if (phase === 'settled') won += deal.chance * netOf(seats[0]);
    else lookAlikes.set(seen, [...(lookAlikes.get(seen) ?? []), deal]);
  }
  for (const alike of lookAlikes.values()) {
    won += Math.max(
      ...alike[0].round.legalActions().map((action) => winnings(rules, alike, [...actions, action])),
    );
  }
  return won;
}

function cardsShown(rules, [first, second], [upcard, dealerSecond]) {
  const { offersSwitch, dealerShowsBoth } = variantOf(rules);
  if (offersSwitch) return [first, 1, upcard, second, 10];
  return dealerShowsBoth ? [first, upcard, second, dealerSecond] : [first, upcard, second];
}

function compare(rules, hand, dealer, unseen) {
  const start = { values: cardsShown(rules, hand, dealer), unseen, chance: 1 };
  const deals = continuations(rules, start, []).filter(({ round }) => round.phase !== 'settled');
  if (deals.length === 0) return;
  const chance = sum(deals.map((deal) => deal.chance));
  const { round } = deals[0];
  const { ev } = advise({ ...situationOf(round, round.legalActions(), BALANCE, []), unseen });
  for (const action of round.legalActions()) {
    expect([action, ev[action]]).toEqual([
      action,
      expect.closeTo(winnings(rules, deals, [action]) / chance, 10),
    ]);
  }
}

test.each(VARIANT_NAMES)(
  'a hand that cannot be split has its exact values under any rules of %s',
  (variant) => {
    const hands = fc.constantFrom([10, 6], [10, 2], [5, 6], [4, 5], [1, 7], [1, 10], [10, 7], [1, 9], [3, 4]);
    const dealers = fc.constantFrom([1, 6], [10, 2], [6, 10], [10, 9], [2, 4]);
    const shoes = fc.constantFrom(
      [1, 0, 0, 2, 0, 0, 2, 0, 0, 4],
      [2, 0, 1, 0, 0, 0, 0, 0, 3, 2],
      [0, 3, 0, 0, 0, 0, 0, 0, 0, 4],
    );
    const numRuns = variant === 'classic' ? 120 : 40;
    fc.assert(fc.property(anyRulesOf(variant), hands, dealers, shoes, compare), { seed: 1, numRuns });
  },
);

test.each([
  { holeCard: 'peek' },
  { holeCard: 'no-peek-original-bets' },
  { holeCard: 'no-peek-all-bets' },
  { variant: 'spanish-21' },
  { variant: 'free-bet' },
  { variant: 'double-exposure' },
  { variant: 'switch' },
])('resplit aces have their exact value under %j', (changes) => {
  for (const maxHands of [2, 3, 4, 5]) {
    const rules = completeRules({ ...changes, maxHands, resplitAces: true, hitSplitAces: false });
    compare(rules, [1, 1], [10, 2], [5, 0, 0, 0, 0, 0, 0, 0, 0, 14]);
  }
});
