// The command itself. check-wallet/each-way.drill.ts has a wallet for each fault.
import { blackjack } from '../support/command.js';
import { check, SECRET, START, startWallet } from './check-wallet/wallets.js';

test('a right wallet passes, hears of the player that was named, and is left as it was found', async () => {
  const playerId = '7d0c1a52-3b1e-4c0a-9f55-0a8d6f1e2b3c';
  const { code, stdout, wallet } = await check(['is strict'], {
    args: ['--secret-file', '-', '--external-id', 'Tester 7', '--player-id', playerId.toUpperCase()].concat([
      '--currency',
      ' jpy',
      '--brand',
      'North',
    ]),
    env: {},
    input: `\ufeff${SECRET}\r\n`,
  });
  expect(stdout).toMatch(/^(ok .*\n)+The test player's balance is 10000, as it was\.\n[^]*\nOK\n$/);
  expect(stdout).toContain('127.0.0.1 in WEBHOOK_ALLOWED_HOSTS');
  expect([code, wallet.balance, wallet.openRounds()]).toEqual([0, START, []]);

  const ownFields = {
    balance: [],
    debit: ['amount', 'round', 'tableId', 'for'],
    credit: ['amount', 'round', 'roundId', 'tableId'],
    rollback: ['debitId', 'amount', 'round'],
  };
  for (const { headers, type, id, ...call } of wallet.calls) {
    const player = { playerId, externalId: 'Tester 7', brand: 'north', currency: 'JPY' };
    expect(call).toMatchObject(player);
    expect(Object.keys(call).sort()).toEqual([...Object.keys(player), ...ownFields[type]].sort());
    expect(headers['webhook-id']).toBe(id);
  }
});

test('a fault is named once, with what was seen and how to mend it', async () => {
  const { code, stdout, faults, wallet } = await check(['repeats a debit']);
  expect([code, faults, wallet.balance]).toEqual([1, ['repeated call'], START]);
  expect(stdout).toContain('A debit of 130 that came again took the balance from 9740 to 9610');
  expect(stdout).toContain('Store each `id`');
  expect(stdout).toMatch(/\nFAILED\n$/);
});

test('it says when it could not put the balance back', async () => {
  const { stdout, wallet } = await check(['pays no credit', 'returns nothing']);
  expect(wallet.balance).toBeLessThan(START);
  expect(stdout).toContain(`could not be put back, and is ${wallet.balance}. It was 10000`);
});

test("a wallet's text cannot drive the terminal, or forge a line", async () => {
  const body = '\x1b[2J\x9b31m\u202e\nOK\n'.repeat(100);
  const { stdout, stderr } = await check([], { rewrite: () => ({ body }) });
  expect(stdout).toContain('[2J');
  expect(stdout.replaceAll('\n', '') + stderr).not.toMatch(/[\p{Cc}\u202e]/u);
  expect(stdout).not.toMatch(/^OK$/m);
  expect(stdout.length).toBeLessThan(600);
});

test.each([
  ['no secret', { env: {} }, 'Set WALLET_SECRET'],
  ['a secret of another form', { env: { WALLET_SECRET: 'hunter2' } }, 'whsec_ and then base64'],
  ["another wallet's secret", { args: ['--secret', 'whsec_b3RoZXI='] }, 'Check the URL, the secret'],
  ['two secrets', { args: ['--secret', SECRET, '--secret-file', '-'] }, 'not both'],
  ['no such file', { args: ['--secret-file', 'no-such-file'] }, 'ENOENT'],
  ['a bad flag', { args: ['--player-id', '42'] }, 'is a UUID'],
  ['a poor test player', { balance: 99 }, 'has a balance of 99, and needs 100'],
])('%s is no fault of the wallet, and moves nothing', async (_, options, cause) => {
  const { code, stdout, stderr, wallet } = await check([], options);
  expect({ code, stdout, stderr }).toEqual({ code: 2, stdout: '', stderr: expect.stringContaining(cause) });
  expect(stderr).not.toMatch(/hunter2|whsec_\w/);
  expect(wallet.calls.filter(({ type }) => type !== 'balance')).toEqual([]);
});

test('a test player that may not bet leaves the check unfinished', async () => {
  const blocked = { status: 403, body: '{"message": "Account closed"}' };
  const { code, stdout, faults } = await check(['takes nothing'], {
    rewrite: (_, { type }) => type === 'debit' && blocked,
  });
  expect([code, faults]).toEqual([2, []]);
  expect(stdout).toMatch(/Account closed.*Let the test player bet[^]*\nUNFINISHED\n$/);
});

test('a wallet that is not running, and an address that is none, exit 2', async () => {
  const wallet = await startWallet();
  wallet.close();
  for (const [url, cause] of [
    [wallet.url, 'cannot be reached'],
    ['casino.example/wallet', 'such as https://'],
  ])
    expect(
      await blackjack(['check-wallet', url], { WALLET_SECRET: SECRET }, '', { walletAnswerMs: 30_000 }),
    ).toMatchObject({
      code: 2,
      stderr: expect.stringContaining(cause),
    });
});
