import { simulateCommand } from '../../../src/cli/simulate.js';
import { bettingOf } from '../../../src/cli/simulate/counting-flags.js';
import { SYSTEMS } from '../../../src/core/analysis/counting/systems.js';
import { betAt } from '../../../src/core/analysis/simulation/simulation.js';
import { completeRules } from '../../../src/core/engine/rules.js';
import { blackjack } from '../../support/command.js';
import { words } from '../../support/reference.js';
import { always } from '../../support/simulation.js';

const TABLE = 'simulate --decks 1 --max-hands 1 --surrender none';
const COUNTING = `${TABLE} --penetration-percent 60 --count hi-lo --plays chart`;

test('the report of a count draws the return by true count, and lists no outcome that cannot arise', async () => {
  const { code, stdout, stderr } = await blackjack(
    words(`${COUNTING} --ramp 1,3 --bankroll 1k --seats 2 --chart - --rounds 20k --seed 1`),
    {},
    JSON.stringify({ chart: always('S') }),
  );
  expect([code, stderr]).toEqual([0, '']);
  expect(stdout).toMatch(/^Count +hi-lo, with the ramp 1,3, playing by the chart$/m);
  expect(stdout).toMatch(/^ +bust +0\.000%$/m);
  expect(stdout).toMatch(/^Risk of ruin +100\.00% with 1,000 units$/m);
  expect(stdout).toMatch(/^ +0 +\d\d\.\d\d% +1 +-\d+\.\d\d% +#+\|$/m);
  expect(stdout).toMatch(/^ *\+\d+ to \+\d+ +\d\.\d\d% +3 /m);
  expect(stdout).not.toMatch(/surrender +0|even-money/);
});

test('the default ramp begins where an unbalanced count does, and a given one at 0', () => {
  const rules = completeRules();
  expect(bettingOf({}, rules, SYSTEMS.ko).rampFrom).toBe(-4);
  expect(bettingOf({}, rules, SYSTEMS.zen).rampFrom).toBe(0);
  expect(betAt(bettingOf({ ramp: [1, 2] }, rules, SYSTEMS.ko), 0)).toBe(1);
  expect(betAt(bettingOf({ ramp: [1, 2], rampFrom: -1 }, rules, SYSTEMS.ko), 0)).toBe(2);
});

test.each(['0,1.5,12', ' 0, 1.5 , 12,', '0 1.5 12', '0;1.50;12', '[0, 1.5, 12]'])('%j is a ramp', (text) => {
  const command = simulateCommand(null);
  command.parseOptions(['--ramp', text]);
  expect(command.opts().ramp).toEqual([0, 1.5, 12]);
});

test.each(
  [
    [`${COUNTING} --ramp 1,two`, 'Bet 2 is "two"'],
    [`${COUNTING} --ramp 1,,4`, 'Bet 2 is empty'],
    [`${COUNTING} --ramp 1,-2`, 'Bet 2 is "-2"'],
    [`${COUNTING} --ramp 1-12`, 'as in 1,2,4,8,12'],
    [`${COUNTING} --ramp 1,2000000`, 'to 1,000,000'],
    [`${COUNTING} --ramp 100,1,000`, 'write 1000'],
    [`${COUNTING} --ramp 1;1,5`, 'with a point'],
    [`${COUNTING} --ramp 0,0`, 'every round is sat out'],
    [`${COUNTING} --ramp ${Array(101).fill(1)}`, 'at most 100 bets'],
    [`${COUNTING} --ramp-from 1.5`, 'whole true count'],
    [`${TABLE} --ramp-from -4`, '--ramp-from needs a count'],
    [`${COUNTING} --bankroll 0`, 'above 0'],
    [`${COUNTING} --plays hunch`, 'indices, chart'],
    [`${COUNTING} --seats 8`, 'from 1 to 7'],
    [`${TABLE} --count red-seven`, 'hi-lo, zen'],
    [`${TABLE} --count hi-lo`, 'Give --penetration-percent 75'],
    [`${TABLE} --count hi-lo --penetration-percent 30 --seats 7`, '--penetration-percent more than 30'],
    [`${TABLE} --ramp 1,2`, '--ramp needs a count'],
    [`${TABLE} --plays chart`, '--plays needs a count'],
    [`${TABLE} --bankroll 100`, '--bankroll needs a count'],
    [`${TABLE} --chart no-such-file.json`, 'no-such-file.json: ENOENT'],
    [`${TABLE} --chart -`, 'not the JSON', 'Hard\n16 S'],
    [`${TABLE} --chart -`, 'too long for a chart', ' '.repeat(1_000_001)],
    [`${TABLE} --chart -`, 'standard input: soft is missing', '{"hard": {}}'],
  ].map(([line, hint, input]) => ({ line, hint, input })),
)('a refusal in one line says: $hint', async ({ line, hint, input }) => {
  const { code, stdout, stderr } = await blackjack(words(line), {}, input);
  expect([code, stdout]).toEqual([1, '']);
  expect(stderr.trim().split('\n')).toEqual([expect.stringContaining(hint)]);
});
