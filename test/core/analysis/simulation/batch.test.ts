import { TRUE_COUNTS } from '../../../../src/core/analysis/counting/departures.js';
import { SYSTEMS } from '../../../../src/core/analysis/counting/systems.js';
import { completeRules } from '../../../../src/core/engine/rules.js';
import { always, play } from '../../../support/simulation.js';

const tags = SYSTEMS['hi-lo'];
const table = (changes) => ({
  rules: completeRules({ decks: 2, penetrationPercent: 75, ...changes }),
  chart: always('S'),
  rounds: 3000,
});
const shareFrom = ({ counting }, least) =>
  counting.byTrueCount.reduce((sum, { trueCount, share }) => sum + (trueCount >= least ? share : 0), 0);

test('a count with a flat ramp and no indices changes nothing', () => {
  const { counting, ...summary } = play({ ...table(), counting: { tags, ramp: [1] } });
  expect(summary).toEqual(play(table()));
  expect(counting.winPerRound).toBe(summary.playerReturn);
});

test('alone, a player who sits out sees the same cards, and has only the hands that it bet on', () => {
  const [seated, watching] = [1, 0].map((bet) => play({ ...table(), counting: { tags, ramp: [bet, 1] } }));
  const returns = ({ counting }) => counting.byTrueCount.map(({ playerReturn }) => playerReturn);
  expect(returns(watching)).toEqual(returns(seated));
  expect(watching.hands).toBe(Math.round(3000 * shareFrom(watching, 1)));
});

test('among others, a player who sits out takes no cards', () => {
  const never = { tags, ramp: [...Array(60).fill(0), 1] };
  const others = play({ ...table(), seats: 2, counting: { tags, ramp: [1] } });
  const watching = play({ ...table(), ownChart: always('H'), seats: 3, counting: never });
  expect(watching.hands).toBe(0);
  expect(watching.counting.byTrueCount).toEqual(
    others.counting.byTrueCount.map((row) => ({ ...row, bet: 0 })),
  );
});

test("a chart of one's own is played by one's own seat", () => {
  expect(play({ ...table(), seats: 3, ownChart: always('H') }).outcomes.bust).toBeGreaterThan(0.7);
  expect(play({ ...table(), seats: 3, chart: always('H'), ownChart: always('S') }).outcomes.bust).toBe(0);
});

test('a departure is played from its count up, and beyond the highest', () => {
  const surrenders = (from) => {
    const codes = TRUE_COUNTS.map((trueCount) => (trueCount >= from ? 'Rs' : 'S'));
    const departures = [{ path: ['hard', '20'], column: 9, codes }];
    const counting = { tags, ramp: [1], play: { departures, insuranceFrom: null } };
    return play({ ...table({ decks: 1 }), counting }).outcomes.surrender;
  };
  const shares = [-10, 0, 10, 11].map(surrenders);
  expect(shares).toEqual(shares.toSorted((a, b) => b - a));
  expect(new Set(shares).size).toBe(4);
  expect(shares[3]).toBe(0);
});

test('insurance is taken by the count, and even money where only that is offered', () => {
  const insuring = (insuranceFrom, changes, rounds = 3000) =>
    play({
      ...table(changes),
      rounds,
      counting: { tags, ramp: [1], play: { departures: [], insuranceFrom } },
    });
  expect(insuring(null).averageWager).toBe(1);
  // Half a bet against one upcard in thirteen.
  expect(insuring(-100).averageWager).toBeCloseTo(1 + 0.5 / 13, 2);
  expect(insuring(3).averageWager).toBeGreaterThan(1);
  expect(insuring(3).averageWager).toBeLessThan(1.015);
  expect(insuring(null, { insurance: false }, 30_000).outcomes['even-money']).toBeGreaterThan(0);
});

test.each(['H', 'Dh', 'Rs'])(
  'seven seats that always play %s and split finish a deck that runs dry',
  (code) => {
    const summary = play({
      ...table({ decks: 1, penetrationPercent: 90, maxHands: 5, resplitAces: true, surrender: 'early' }),
      chart: always(code, 'P'),
      seats: 7,
      rounds: 1000,
      counting: { tags, ramp: [1, 4], bankroll: 10, play: { departures: [], insuranceFrom: 3 } },
    });
    expect(summary.rounds).toBe(1000);
    // JSON writes NaN as null.
    expect(JSON.stringify({ ...summary, counting: { ...summary.counting, n0: 0 } })).not.toContain('null');
  },
);
