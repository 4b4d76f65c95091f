import { summarise } from '../../../../src/core/analysis/simulation/summary.js';
import { completeRules } from '../../../../src/core/engine/rules.js';

const HI_LO = [-1, 1, 1, 1, 1, 1, 0, 0, 0, -1];
const outcomes = [0, 2, 0, 2, 0, 0, 0, 0, 0, 0];
// At 10 chips: a win, two losses and a won double; and then two losses.
const GOOD = { rounds: 4, wagered: 50, net: 10, netSquared: 700 };
const BAD = { rounds: 2, wagered: 20, net: -20, netSquared: 200 };

const summaryOf = (sums, played = {}) =>
  summarise(
    { byTrueCount: sums.map(([trueCount, row]) => ({ trueCount, ...row })), outcomes },
    { rules: completeRules(), chart: {}, ...played },
  );
const counted = (counting) =>
  summaryOf(
    [
      [3, GOOD],
      [-2, BAD],
    ],
    { counting: { tags: HI_LO, ...counting } },
  );

test('a summary gives the mean, its interval and the sample variance in bets', () => {
  expect(summaryOf([[0, GOOD]])).toEqual({
    rounds: 4,
    hands: 4,
    playerReturn: 0.25,
    variance: 2.25,
    standardError: 0.75,
    confidenceInterval: [expect.closeTo(0.25 - 1.47, 3), expect.closeTo(0.25 + 1.47, 3)],
    averageWager: 1.25,
    outcomes: { blackjack: 0, win: 0.5, push: 0, lose: 0.5, bust: 0, surrender: 0 },
  });
});

test('a ramp may begin below 0', () => {
  const { byTrueCount } = counted({ ramp: [1, 2, 3, 4, 5, 6, 7, 8, 9], rampFrom: -4 }).counting;
  expect(byTrueCount.map(({ bet }) => bet)).toEqual([3, 8]);
});

test('a ramp weighs each round by its bet', () => {
  // The nets are 5, -5, -5, 10, -1 and -1 units. Their squares add up to 177.
  const variance = (177 - 3 ** 2 / 6) / 5;
  const { playerReturn, counting } = counted({ ramp: [1, 2, 5], bankroll: 100 });
  expect(playerReturn).toBeCloseTo(3 / 22, 12);
  expect(counting).toEqual({
    winPerRound: 0.5,
    standardError: expect.closeTo(Math.sqrt(variance / 6), 12),
    standardDeviation: expect.closeTo(Math.sqrt(variance), 12),
    averageBet: 22 / 6,
    score: expect.closeTo((1e6 * 0.25) / variance, 8),
    n0: expect.closeTo(variance / 0.25, 10),
    riskOfRuin: expect.closeTo(Math.exp(-100 / variance), 12),
    byTrueCount: [
      { trueCount: -2, rounds: 2, share: 2 / 6, bet: 1, playerReturn: -1, standardError: 0 },
      { trueCount: 3, rounds: 4, share: 4 / 6, bet: 5, playerReturn: 0.25, standardError: 0.75 },
    ],
  });
});

test('rounds that are sat out count as rounds, and win nothing', () => {
  expect(counted({ ramp: [0, 1.5] })).toMatchObject({
    rounds: 6,
    playerReturn: 0.25,
    counting: { winPerRound: 0.25, averageBet: 1, riskOfRuin: null },
  });
});

test.each([[[1]], [[0, 0, 0, 0, 1]]])('the ramp %j does not win, so ruin is certain', (ramp) => {
  const summary = counted({ ramp, bankroll: 1e6 });
  expect(summary.counting).toMatchObject({ score: 0, n0: null, riskOfRuin: 1 });
  expect(summary.playerReturn).not.toBeNaN();
});

const INDICES = { counting: { tags: HI_LO, ramp: [1], play: { departures: [], insuranceFrom: 3 } } };
const EVEN_MONEY = { chart: { takeEvenMoney: true } };

test.each([
  [{}, {}, ['surrender']],
  [{ surrender: 'none' }, {}, []],
  [{ surrender: 'none', charlieCards: 5 }, {}, ['charlie']],
  [{ surrender: 'none' }, EVEN_MONEY, ['even-money']],
  [{ surrender: 'none', blackjackPays: '6:5' }, EVEN_MONEY, []],
  [{ surrender: 'none' }, INDICES, []],
  [{ surrender: 'none', insurance: false }, INDICES, ['even-money']],
  [{ surrender: 'none', insurance: false, blackjackTie: 'win' }, INDICES, []],
  [{ variant: 'spanish-21' }, {}, ['surrender', 'bonus', 'rescue']],
  [{ variant: 'spanish-21', doubleOn: 'none' }, {}, ['surrender', 'bonus']],
  [{ variant: 'double-exposure' }, {}, []],
  [{ variant: 'switch' }, {}, []],
])('under %j, played by %j, the further outcomes are %j', (changes, played, further) => {
  const summary = summaryOf([[0, GOOD]], { rules: completeRules(changes), ...played });
  expect(Object.keys(summary.outcomes)).toEqual(['blackjack', 'win', 'push', 'lose', 'bust', ...further]);
});
