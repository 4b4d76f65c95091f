import { blackjack } from '../support/command.js';
import { reference, words } from '../support/reference.js';

const run = (line) => blackjack(words(line));
const json = async (line) => JSON.parse((await run(`${line} --json`)).stdout);
const referenceEdge = (id) =>
  -reference('house-edge').ruleSets.find((set) => set.id === id).playerReturn.cdzMinus;

describe('blackjack edge', () => {
  test('prints the edge and a chart, without colour in a pipe', async () => {
    const { code, stdout, stderr } = await run('edge');
    expect([code, stderr]).toEqual([0, '']);
    expect(stdout).toMatch(/House edge +0\.3303%/);
    expect(stdout).toMatch(/^Hard +2 +3 .* 10 +A$/m);
    expect(stdout).toMatch(/^11 +(Dh +){9}H$/m);
    expect(stdout).not.toContain('\x1b');
  });

  test.each([
    ['--preset single-deck --blackjack-pays 6:5', '1d-h17-nodas-6to5'],
    ['--decks 1 --dealer-hits-soft-17 --no-double-after-split --surrender none', '1d-h17-nodas'],
    ['--preset single-deck --dealer-hits-soft17=false --double-after-split --surrender late', 'decks-1'],
  ])('%s is the table %s', async (flags, id) => {
    expect((await json(`edge ${flags}`)).houseEdge).toBeCloseTo(referenceEdge(id), 7);
  });
});

describe('blackjack simulate', () => {
  const simulate = async (flags) => {
    const { seconds, roundsPerSecond, ...result } = await json(`simulate --preset single-deck ${flags}`);
    return result;
  };

  test('a seed gives one result, whatever the threads and however the count is written', async () => {
    const result = await simulate('--seed 7 --rounds 120,000 --threads 1');
    expect(await simulate('--seed 7 --rounds 0.12M --threads 3')).toEqual(result);
    expect(await simulate('--seed 7 --rounds 1.2e5 --threads 2')).toEqual(result);
    expect(result.rounds).toBe(120_000);
    expect(result.theoreticalReturn).toBeCloseTo(-referenceEdge('1d-h17-nodas'), 7);
    expect(Math.abs(result.playerReturn - result.theoreticalReturn)).toBeLessThan(3 * result.standardError);
  });

  test('the fair shuffle deals other cards', async () => {
    const flags = '--seed 7 --rounds 2_000';
    expect((await simulate(`${flags} --fair-shuffle`)).outcomes).not.toEqual(
      (await simulate(flags)).outcomes,
    );
  });

  test('prints a report, and no progress in a pipe', async () => {
    const { code, stdout, stderr } = await run('simulate --decks 1 --rounds 1k');
    expect([code, stderr]).toEqual([0, '']);
    for (const text of ['Classic, decks 1', '1,000 in', '95% confidence', 'Variance', 'blackjack']) {
      expect(stdout).toContain(text);
    }
  });
});

test.each([
  ['edge --decks 9', 'from 1 to 8'],
  ['edge --preset reno', 'las-vegas'],
  ['edge --surrender sometimes', 'late, none, early'],
  ['edge --insurance maybe', 'true or false'],
  ['simulate --rounds 0', 'whole number'],
  ['simulate --rounds 1,5', 'whole number'],
  ['simulate --threads many', 'whole number'],
])('%s is refused in one line', async (line, hint) => {
  const { code, stdout, stderr } = await run(line);
  expect([code, stdout]).toEqual([1, '']);
  expect(stderr.trim().split('\n')).toEqual([expect.stringContaining(hint)]);
});
