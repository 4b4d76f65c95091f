import { join } from 'node:path';
import { ROOT, SERVER_URL } from '../../support/database.js';
import { sized } from '../../support/drill.js';
import { launch } from '../../support/process.js';
import { FAULTS } from './faults.js';
import { runSeed, runSeeds } from './simulate.js';
import { openStage, TABLES } from './stage.js';

const SEEDS = sized(200, 2000);
const PATHS = [
  ...['bet', 'double', 'split', 'insurance'].map((purpose) => `staked: ${purpose}`),
  ...['insufficient-funds', 'wallet-refused', 'wallet-unavailable'].map((code) => `refused: ${code}`),
  ...['timeout', 'abandoned', 'staff'].map((cause) => `round with an automatic move: ${cause}`),
  ...Object.keys(TABLES).map((id) => `round at ${id}`),
  'round in a private session',
  'round in a shared session',
  'round with a side bet',
  'round with and without a wallet',
  'round with two wallets',
  'rolled back: no answer',
  'rolled back: a bad answer',
  'rolled back: the sweep found it overdue',
  'rolled back: a duplicate made the move',
  'rolled back: it was too late to stake',
  'rolled back: the database failed',
  'rolled back: the table moved on',
  'rollback of a debit taken',
  'rollback of a debit never taken',
  'debit that arrives after its rollback',
  'stake that a rollback overtook',
  'rollback that a stake overtook',
  'credit of 0',
  'credit of winnings',
  'credit sent again',
  'rollback sent again',
  'reply given again',
  'commit of several changes',
];
let stage;

beforeAll(async () => (stage = await openStage()));
afterAll(() => stage.close());

test(
  `${SEEDS} seeds pass, and between them meet every fault and take every path`,
  async () => {
    const counts = await runSeeds(stage, 1, SEEDS);
    expect([...FAULTS.keys(), ...PATHS].filter((path) => !counts.has(path))).toEqual([]);
  },
  SEEDS * 3000,
);

test('a seed gives the same run again, cards included', async () => {
  const traces = [];
  for (const seed of [1, 2, 3, 4, 5, 5, 4, 3, 2, 1])
    traces.push((await runSeed(stage, seed)).trace.join('\n'));
  expect(traces).toEqual(traces.toReversed());
  expect(new Set(traces).size).toBe(5);
  expect(traces.join()).toMatch(/ settled \[\w\w \w\w/);
});

test('the command replays a seed exactly, in another process and on another database', async () => {
  const { trace } = await runSeed(stage, 7);
  const script = join(ROOT, 'scripts/simulate-wallet.js');
  const { code, stdout } = await launch([script, '--replay', '7'], { TEST_DATABASE_URL: SERVER_URL }).ended;
  expect([code, stdout]).toEqual([0, `${trace.join('\n')}\nSeed 7 passes.\n`]);
});
