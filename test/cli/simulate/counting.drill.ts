import { VARIANT_NAMES } from '../../../src/core/engine/variants/index.js';
import { blackjack } from '../../support/command.js';
import { sized } from '../../support/drill.js';
import { reference, words } from '../../support/reference.js';

const ROUNDS = sized(2e6, 5e7);
const { simulations } = reference('counting-simulations');

async function counting(flags, rounds = ROUNDS) {
  const { stdout } = await blackjack(words(`simulate ${flags} --rounds ${rounds} --seed drill --json`));
  return JSON.parse(stdout).counting;
}

const flagsOf = ({ flags, system, ramp }) => `${flags} --count ${system} --ramp ${ramp}`;
const errorsAbove = (own, other) =>
  (own.winPerRound - other.winPerRound) / Math.hypot(own.standardError, other.standardError);

test.each(simulations.filter(({ plays }) => plays === 'chart'))(
  'by the chart, $system under $flags agrees with the other simulator',
  async (expected) => {
    const own = await counting(`${flagsOf(expected)} --plays chart`);
    expect(Math.abs(errorsAbove(own, expected))).toBeLessThan(4);
    // A shoe's bets go together, so these vary about as much as 30 times fewer independent rounds would.
    const tolerance = 4 * Math.sqrt(30 / ROUNDS + 30 / expected.rounds);
    expect(Math.abs(own.averageBet / expected.averageBet - 1)).toBeLessThan(tolerance);
    expect(Math.abs(own.standardDeviation / expected.standardDeviation - 1)).toBeLessThan(tolerance);
  },
);

test('the computed indices win as much as the published ones', async () => {
  const published = simulations.find(({ plays }) => plays === 'published indices');
  expect(errorsAbove(await counting(flagsOf(published)), published)).toBeGreaterThan(-3);
});

test.each(VARIANT_NAMES)('in %s, high counts return more than low ones', async (variant) => {
  const flags = `--variant ${variant} --decks 2 --penetration-percent 75 --count hi-lo`;
  const { byTrueCount } = await counting(flags, sized(5e5, 5e6));
  const median = byTrueCount.reduce((most, row) => (row.share > most.share ? row : most)).trueCount;
  const returnOf = (rows) =>
    rows.reduce((sum, { share, playerReturn }) => sum + share * playerReturn, 0) /
    rows.reduce((sum, { share }) => sum + share, 0);
  const high = returnOf(byTrueCount.filter(({ trueCount }) => trueCount > median + 1));
  const low = returnOf(byTrueCount.filter(({ trueCount }) => trueCount < median - 1));
  expect(high - low).toBeGreaterThan(0.01);
});

test('a seed gives one result on any number of threads, with fractions of a unit too', async () => {
  const flags = '--preset single-deck --penetration-percent 70 --count halves --ramp 0,0.1,1.7 --seats 3';
  expect(await counting(`${flags} --threads 3`, 3e5)).toEqual(await counting(`${flags} --threads 1`, 3e5));
});
