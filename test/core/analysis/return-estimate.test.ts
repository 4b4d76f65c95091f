import { ReturnEstimate } from '../../../src/core/analysis/return-estimate.js';

function estimateOf(wins, losses, bet = 100) {
  const estimate = new ReturnEstimate();
  for (let round = 0; round < wins + losses; round++) estimate.addRound(bet, round < wins ? bet : -bet);
  return estimate;
}

// 10,000 even-money rounds have a standard error of 0.01.
test.each([
  [5195, false],
  [5205, true],
  [4805, false],
  [4795, true],
])('%d wins in 10,000 tosses of a coin are far from even: %s', (wins, isFar) => {
  expect(estimateOf(wins, 10_000 - wins).isFarFrom(0)).toBe(isFar);
});

test('fewer than 1,000 rounds are never far', () => {
  expect([1, 999, 1000].map((losses) => estimateOf(0, losses).isFarFrom(0))).toEqual([false, false, true]);
});

test('nor is one huge win among small bets, though it leaves a tiny standard error', () => {
  const estimate = estimateOf(1000, 1000, 1);
  estimate.addRound(1_000_000, 1_000_000);
  expect(estimate.actualReturn / estimate.standardError).toBeGreaterThan(100);
  expect(estimate.isFarFrom(0)).toBe(false);
});
