import { AdvantageTally } from '../../../../src/core/analysis/counting/advantage.js';
import { BetSums } from '../../../../src/core/analysis/counting/bet-sums.js';
import { ShoeWatch } from '../../../../src/core/analysis/counting/shoe-watch.js';
import { PRESETS } from '../../../../src/core/engine/presets.js';
import {
  COUNTERS,
  dealRounds,
  gameOf,
  INNOCENTS,
  verdictsAfter,
  wagersOn,
} from '../../../support/bettors.js';
import { pearson } from '../../../support/pearson.js';

// Peter Griffin's for one deck, in percent. One card is 51 / 311 as much of the rest of six decks.
const GRIFFIN = [-0.61, 0.38, 0.44, 0.55, 0.69, 0.46, 0.28, 0, -0.18, -0.51];
const effectsOfRemoval = GRIFFIN.map((effect) => (effect / 100) * (51 / 311));
const game = gameOf(PRESETS['las-vegas'].rules, { freshReturn: -0.005, effectsOfRemoval });

const wagersOf = (choose, count, seed) =>
  [...wagersOn(game, dealRounds(game, count, seed), { choose }, seed)].flat();
const flaggedIn = (verdicts) => Object.keys(verdicts).filter((kind) => verdicts[kind].flagged);

function verdictOn(tables) {
  const tally = new AdvantageTally();
  for (const [tableId, wagers] of Object.entries(tables))
    for (const wager of wagers) tally.add(tableId, wager);
  return { ...tally.verdict(), byWorth: tally.byWorth() };
}

test('1,000 rounds flag those who size their bets by the count, and no other system', () => {
  const kinds = { ...INNOCENTS, counter: COUNTERS.counter, cautious: COUNTERS['cautious counter'] };
  for (let player = 0; player < 10; player++)
    expect(flaggedIn(verdictsAfter(game, [1000], kinds, `player ${player}`)[0])).toEqual([
      'counter',
      'cautious',
    ]);
});

test('more rounds flag a late counter and one who sits out bad shoes', () => {
  const [verdicts] = verdictsAfter(game, [4000], COUNTERS, 'longer');
  expect(flaggedIn(verdicts)).toEqual(Object.keys(COUNTERS));
  expect(verdicts['only in good shoes']).toMatchObject({ betCorrelation: 0, betScore: 0 });
});

test('betting by results becomes significant, and is too small to flag', () => {
  const verdict = verdictOn({ table: wagersOf(INNOCENTS['a unit more after a loss'], 12_000, 'long') });
  expect(verdict.betScore).toBeGreaterThan(4);
  expect(verdict.flagged).toBe(false);
});

test('the scores of bets in long streaks have a variance of 1', () => {
  const squares = { levelScore: 0, stepScore: 0, shoeScore: 0 };
  const players = 200;
  for (let player = 0; player < players; player++) {
    const sums = new BetSums();
    const streaky = (bet, known, chance) => (chance() < 0.1 ? 100 * Math.ceil(20 * chance()) : bet);
    for (const wager of wagersOf(streaky, 130, `streaks ${player}`)) sums.add(wager);
    squares.levelScore += sums.levelScore ** 2;
    squares.stepScore += sums.stepScore ** 2;
    squares.shoeScore += (sums.rounds * sums.meanGain) ** 2 / sums.gainVariance;
  }
  // Three standard errors of a mean of 200 squares.
  for (const total of Object.values(squares)) expect(Math.abs(total / players - 1)).toBeLessThan(0.3);
});

test("the correlation is Pearson's, also of huge bets that hardly differ", () => {
  const counter = (base) => wagersOf((bet, { trueCount }) => base + (trueCount >= 1 ? 10 : 0), 500, 'huge');
  const small = counter(100);
  const [ofSmall, ofHuge] = [small, counter(1e9)].map((table) => verdictOn({ table }));
  const expected = pearson(
    small.map(({ bet }) => bet),
    small.map(({ worth }) => worth),
  );
  expect(ofSmall.betCorrelation).toBeCloseTo(expected, 10);
  expect(ofHuge.betCorrelation).toBeCloseTo(expected, 10);
  expect(ofHuge.betScore).toBeCloseTo(ofSmall.betScore, 4);
});

test('betting more at a better table is no correlation, and other tables hide no counter', () => {
  const better = wagersOf(() => 5000, 1000, 'better').map((wager) => ({
    ...wager,
    worth: wager.worth + 0.02,
  }));
  const worse = wagersOf(INNOCENTS.flat, 1000, 'worse');
  expect(verdictOn({ better, worse })).toMatchObject({ rounds: 2000, betCorrelation: 0, flagged: false });

  const counted = wagersOf(COUNTERS.counter, 1000, 'counted');
  const highRolling = wagersOf((bet, known, chance) => (chance() < 0.5 ? 1e5 : 1e6), 200, 'high');
  expect(verdictOn({ better, worse, counted, highRolling }).flagged).toBe(true);
});

test('bands are half a percent wide, and the outermost take in the rest', () => {
  const [wager] = wagersOf(INNOCENTS.flat, 1, 'bands');
  const table = [
    [0.3, 900],
    [-0.001, 100],
    [0, 50],
    [-0.004, 200],
    [-0.2, 10],
  ].map(([worth, bet]) => ({ ...wager, worth, bet }));
  expect(verdictOn({ table }).byWorth).toEqual([
    { worth: -0.05, rounds: 1, meanBet: 10 },
    { worth: -0.005, rounds: 2, meanBet: 150 },
    { worth: 0, rounds: 1, meanBet: 50 },
    { worth: 0.045, rounds: 1, meanBet: 900 },
  ]);
});

test('a shoe refuses a gap, and cards that it never held', () => {
  const after = (cards, firstCard) => () => {
    const watch = new ShoeWatch(game.gauge);
    watch.see({ firstCard: 0, cards, stacked: false, bets: new Map() });
    watch.see({ firstCard, cards: [], stacked: false, bets: new Map() });
  };
  expect(after([5, 5, 5, 5], 9)).toThrow('missing');
  expect(after(Array(25).fill(5), 25)).toThrow('never held');
});
