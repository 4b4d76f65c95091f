// The seeds that pass in seeds.drill.ts must fail with each of these bugs. None shows unless something goes wrong.
import { randomUUID } from 'node:crypto';
import { jest } from '@jest/globals';
import { Debits } from '../../../src/api/wallets/debits.js';
import { WalletClient } from '../../../src/api/wallets/wallet-client.js';
import { runSeeds } from './simulate.js';
import { openStage } from './stage.js';

const SEEDS = 200;
const TIME_LIMIT_MS = SEEDS * 3000;
let stage;

beforeAll(async () => (stage = await openStage()));
afterEach(() => jest.restoreAllMocks());
afterAll(() => stage.close());

async function expectFound(violation) {
  const { message } = await runSeeds(stage, 1, SEEDS).catch((error) => error);
  expect(message).toMatch(violation);
  expect(message).toMatch(/^Seed (\d+) fails:[^]*npm run simulate:wallet -- --replay \1$/);
  process.stderr.write(`${message.split(' fails')[0]} finds ${violation}\n`);
}

test.each([
  {
    bug: 'a stake that does not check that its debit is still pending',
    inFunction: 'transaction_pending',
    right: `state = 'pending'`,
    wrong: 'true',
    violation: /both staked and rolled back/,
  },
  {
    bug: 'a rollback that does not check that its debit is unstaked',
    inFunction: 'roll_back_debit',
    right: 'ended_at IS NULL',
    wrong: `state IN ('pending', 'done')`,
    violation: /both staked and rolled back/,
  },
  {
    bug: 'a credit that no sweep takes over from its request, so that a crash leaves it unpaid',
    inFunction: 'open_transaction',
    right: `(w->>'dueAt')::timestamptz`,
    wrong: `CASE WHEN w @> '{"type": "credit", "attempts": 1}' THEN '2200-01-01' ELSE (w->>'dueAt')::timestamptz END`,
    violation: /credit \S+ is still pending/,
  },
])(
  'it finds $bug',
  async ({ inFunction, right, wrong, violation }) => {
    const [{ source }] = await stage.sql('SELECT pg_get_functiondef($1::regproc) AS source', [inFunction]);
    expect(source).toContain(right);
    await stage.sql(source.replace(right, wrong));
    await expectFound(violation).finally(() => stage.sql(source));
  },
  TIME_LIMIT_MS,
);

test(
  'it finds a credit whose id differs on a retry',
  () => {
    const { call } = WalletClient.prototype;
    const sent = new Set();
    jest.spyOn(WalletClient.prototype, 'call').mockImplementation(function (holder, what) {
      const isRetry = what.type === 'credit' && sent.has(what.id);
      sent.add(what.id);
      return call.call(this, holder, isRetry ? { ...what, id: randomUUID() } : what);
    });
    return expectFound(/has [2-9] credits, not 1/);
  },
  TIME_LIMIT_MS,
);

test(
  'it finds a deal that does not wait for a slow wallet',
  () => {
    const { confirm } = Debits.prototype;
    jest.spyOn(Debits.prototype, 'confirm').mockImplementation(function (debit) {
      const hoping = new Promise((resolve) => setTimeout(resolve, 2000, { ...debit, balance: 0 }));
      return Promise.race([confirm.call(this, debit), hoping]);
    });
    return expectFound(/whose debit was not confirmed/);
  },
  TIME_LIMIT_MS,
);
