// Checks the analysis against the engine itself, by playing out every order of a small shoe.
import fc from 'fast-check';
import { anyRules } from '../../test/support/random-rules.js';
import { Round } from '../engine/round.js';
import { advise, situationOf } from './advice.js';

const BET = 20;
const BALANCE = 100 * BET;
const HOLE = 3;
const OUT_OF_CARDS = Symbol('out of cards');

/** The round after these card values and actions, or null if it wants another card. */
function replayed(rules, values, actions) {
  let drawn = 0;
  const draw = () => {
    if (drawn === values.length) throw OUT_OF_CARDS;
    return values[drawn++] - 1;
  };
  try {
    const round = new Round(rules, { draw }, [{ seat: 1, amount: BET }]);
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
  const size = unseen.reduce((sum, count) => sum + count);
  return unseen.flatMap((count, index) => {
    if (count === 0) return [];
    const next = {
      values: [...values, index + 1],
      unseen: unseen.with(index, count - 1),
      chance: (chance * count) / size,
    };
    return continuations(rules, next, actions);
  });
}

/** The chance-weighted net win of some deals, played as well as one can without seeing the hole card. */
function winnings(rules, deals, actions) {
  let sum = 0;
  const lookAlikes = new Map();
  for (const deal of deals.flatMap((earlier) => continuations(rules, earlier, actions))) {
    const { phase, seats } = deal.round;
    const seen = `${deal.values.toSpliced(HOLE, 1)}`;
    if (phase === 'settled') sum += (deal.chance * (seats[0].payout - seats[0].wagered)) / BET;
    else lookAlikes.set(seen, [...(lookAlikes.get(seen) ?? []), deal]);
  }
  for (const alike of lookAlikes.values()) {
    sum += Math.max(
      ...alike[0].round.legalActions().map((action) => winnings(rules, alike, [...actions, action])),
    );
  }
  return sum;
}

function compare(rules, [first, second], upcard, unseen) {
  const start = { values: [first, upcard, second], unseen, chance: 1 };
  const deals = continuations(rules, start, []).filter(({ round }) => round.phase !== 'settled');
  if (deals.length === 0) return;
  const chance = deals.reduce((sum, deal) => sum + deal.chance, 0);
  const { round } = deals[0];
  const { ev } = advise(situationOf(round, round.legalActions(), BALANCE, unseen));
  for (const action of round.legalActions()) {
    expect([action, ev[action]]).toEqual([
      action,
      expect.closeTo(winnings(rules, deals, [action]) / chance, 10),
    ]);
  }
}

test('the first decision of a hand that cannot be split has its exact value under any rules', () => {
  const hands = fc.constantFrom([10, 6], [10, 2], [5, 6], [4, 5], [1, 7], [1, 10], [10, 7]);
  const upcards = fc.constantFrom(1, 10, 6);
  const shoes = fc.constantFrom([1, 0, 0, 2, 0, 0, 2, 0, 0, 4], [2, 0, 1, 0, 0, 0, 0, 0, 3, 2]);
  fc.assert(fc.property(anyRules, hands, upcards, shoes, compare), { seed: 1, numRuns: 150 });
});

test.each(['peek', 'no-peek-original-bets', 'no-peek-all-bets'])(
  'resplit aces have their exact value: %s',
  (holeCard) => {
    const [rules] = fc.sample(anyRules, { seed: 1, numRuns: 1 });
    for (const maxHands of [2, 3, 4, 5]) {
      const table = {
        ...rules,
        holeCard,
        maxHands,
        resplitAces: true,
        hitSplitAces: false,
        surrender: 'none',
        tieReturns: 'all',
      };
      compare(table, [1, 1], 10, [5, 0, 0, 0, 0, 0, 0, 0, 0, 14]);
    }
  },
);
