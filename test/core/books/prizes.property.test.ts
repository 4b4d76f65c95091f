import fc from 'fast-check';
import { dividePool } from '../../../src/core/books/prizes.js';
import { finalChips } from '../../../src/core/books/tournament.js';
import { sum } from '../../support/api.js';
import { sized } from '../../support/drill.js';
import { prizesByRule } from '../../support/tournaments.js';

function prizesOf(pool, percents, ties) {
  const prizeAt = dividePool(pool, percents, ties);
  return Array.from({ length: sum(ties) }, (_, position) => prizeAt(position));
}

test.each([
  ['no ties', 1000, [50, 30, 20], [1, 1, 1, 1], [500, 300, 200, 0]],
  ['a tie for first', 1000, [50, 30, 20], [2, 1], [400, 400, 200]],
  ['a tie across the last paid place', 1000, [50, 30, 20], [1, 1, 3, 1], [501, 301, 66, 66, 66, 0]],
  ['fewer entrants than places', 1000, [50, 30, 20], [1, 1], [625, 375]],
  ['a lone entrant', 7, [50, 30, 20], [1], [7]],
  ['all tied', 10, [100], [4], [3, 3, 2, 2]],
  ['fewer chips than winners', 2, [50, 30, 20], [5], [1, 1, 0, 0, 0]],
  ['decimals', 10_000, [33.34, 33.33, 33.33], [1, 1, 1], [3334, 3333, 3333]],
  ['an empty pool', 0, [100], [1, 1], [0, 0]],
  ['the largest pool', 101e12 + 1, [99.99, 0.01], [1, 1], [100_989_900_000_001, 10_100_000_000]],
])('%s', (_, pool, percents, ties, prizes) => {
  expect(prizesOf(pool, percents, ties)).toEqual(prizes);
});

/** Hundredths of a percent that add up to the whole. */
const anyShares = fc
  .uniqueArray(fc.integer({ min: 1, max: 9999 }), { maxLength: 12 })
  .map((cuts) => [0, ...cuts.sort((a, b) => a - b), 10_000])
  .map((edges) => edges.slice(1).map((edge, place) => edge - edges[place]));
const anyPool = fc.oneof(fc.nat(40), fc.integer({ min: 0, max: 1e15 }));
const anyTies = fc.array(fc.integer({ min: 1, max: 6 }), { minLength: 1, maxLength: 15 });

test('the prizes add up to the pool, follow the rules, and need no ties below the paid places', () => {
  const property = fc.property(anyPool, anyShares, anyTies, (pool, shares, ties) => {
    const percents = shares.map((share) => share / 100);
    const prizes = prizesOf(pool, percents, ties);
    const chips = ties.flatMap((size, group) => Array(size).fill(-group));
    expect(sum(prizes)).toBe(pool);
    expect(prizes).toEqual(prizesByRule(pool, shares, chips));
    prizes.forEach((prize, place) => {
      if (chips[place] === chips[place - 1]) expect([0, 1]).toContain(prizes[place - 1] - prize);
      if (chips.indexOf(chips[place]) >= shares.length) expect(prize).toBe(0);
    });
    const fromTheTop = dividePool(pool, percents, ties.slice(0, shares.length));
    expect(prizes.map((_, place) => fromTheTop(place))).toEqual(prizes);
  });
  fc.assert(property, { seed: 24, numRuns: sized(500, 20_000) });
});

test('each unplayed round costs the minimum bet, down to no chips', () => {
  const scores = [0, 3, 10, 11].map((roundsLeft) => finalChips({ chips: 1050, roundsLeft }, 100));
  expect(scores).toEqual([1050, 750, 50, 0]);
});
