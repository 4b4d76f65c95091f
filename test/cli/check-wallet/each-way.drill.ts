import { BIN } from '../../support/database.js';
import { launch } from '../../support/process.js';
import { check, SECRET, START, startWallet } from './wallets.js';

test.each([
  ['takes nothing', 'debit'],
  ['drops the cents', 'debit'],
  ['tells the balance before a debit', 'balance in an answer'],
  ['returns nothing', 'rollback'],
  ['pays no credit', 'credit'],
  ['pays a credit twice over', 'credit'],
  ['refuses a credit of 0', 'credit of 0'],
  ['tells calls apart by round', 'several debits in a round'],
  ['ends a round at a rollback', 'several debits in a round'],
  ['knows no entry fee', 'tournament'],
  ['needs a roundId', 'tournament'],
  ['overdraws', 'too little money'],
  ['takes what there is', 'too little money'],
  ['keeps the last cent', 'too little money'],
  ['answers too little with 403', 'too little money'],
  ['repeats a debit', 'repeated call'],
  ['repeats a credit', 'repeated call'],
  ['repeats a rollback', 'repeated call'],
  ['repeats everything', 'repeated call'],
  ['remembers one call', 'repeated call'],
  ['answers a repeat with 409', 'repeated call'],
  ['checks the funds before the id', 'repeated debit with no money left'],
  ['pays any rollback', 'rollback before its debit'],
  ['answers an early rollback with 404', 'rollback before its debit'],
  ['takes a late debit', 'late debit'],
  ['ignores a late debit with 200', 'late debit'],
  ['forgets a debit that it rolls back', 'repeated debit after its rollback'],
  ['ends a round at its credit', "rollback after its round's credit"],
  ['pays back a refused debit', 'rollback of a refused debit'],
  ['verifies nothing', 'bad signature'],
  ['verifies only debits', 'bad signature'],
  ['lets unsigned calls in', 'bad signature'],
  ['acts before it verifies', 'bad signature'],
  ['ignores the timestamp', 'stale signature'],
  ['reads only the first signature', 'two signatures'],
  ['reads only the last signature', 'two signatures'],
  ['loses updates', 'parallel debits'],
  ['checks the funds before the lock', 'parallel debits'],
  ['looks for the id before the lock', 'repeated call at the same moment'],
  ['answers a copy under way with 409', 'repeated call at the same moment'],
  ['checks for a rollback before the lock', 'debit and its rollback at the same moment'],
])('a wallet that %s has one fault: %s', async (quirk, topic) => {
  const { code, stdout, faults, wallet } = await check([quirk]);
  expect([code, faults]).toEqual([1, [topic]]);
  expect(stdout).toContain(
    wallet.balance === START ? 'is 10000, as it was' : `could not be put back, and is ${wallet.balance}`,
  );
});

const json = (fields) => ({ body: JSON.stringify(fields) });
const SHAPE = 'shape of an answer';

test.each([
  ['its balance in quotes', ({ balance }) => json({ balance: String(balance) }), SHAPE],
  ['its balance in euros', ({ balance, ...rest }) => json({ ...rest, balance: balance / 100 }), SHAPE],
  ['a balance of 2^53', () => json({ balance: 2 ** 53 }), SHAPE],
  ['a balance below zero', () => json({ balance: -1 }), 'negative balance'],
  ['a page', () => ({ body: '<h1>Welcome</h1>' }), SHAPE],
  ['201', ({ status }, { type }) => status === 200 && type !== 'balance' && { status: 201 }, SHAPE],
  ['402 with no balance', ({ status }) => status === 402 && json({}), SHAPE],
  ['403 with no message', ({ status }) => status === 403 && json({}), SHAPE],
  ['a huge body', (fields) => json({ ...fields, padding: ' '.repeat(65_536) }), 'size of an answer'],
  ['a redirect', () => ({ status: 308, headers: { location: '/wallet/' } }), 'redirect'],
])('a wallet that answers with %s has one fault', async (_, rewrite, topic) => {
  const { code, faults, wallet } = await check([], { rewrite });
  expect([code, faults, wallet.balance]).toEqual([1, [topic], START]);
});

test.each(['balance', 'debit'])('a wallet that never answers a %s is too slow', async (hangsOn) => {
  const rewrite = (_, { type }) => type === hangsOn && { status: 0 };
  const { code, faults } = await check([], { rewrite, walletAnswerMs: 200 });
  expect([code, faults]).toEqual([1, ['too slow']]);
});

test('two faults that have nothing to do with each other are both named', async () => {
  const { faults } = await check(['takes a late debit', 'ignores the timestamp']);
  expect(faults).toEqual(['late debit', 'stale signature']);
});

test.each([
  ['replays its first answer', START],
  ['refuses a repeat that was rolled back', START],
  ['refuses a late debit with 402', START],
  ['has a limit of 1000', START],
  ['hangs up on strangers', START],
  ['throws on strangers', START],
  ['is strict', 100],
  ['is strict', 1e15],
])('a wallet that %s, with a balance of %d, passes', async (quirk, balance) => {
  const { code, faults, wallet } = await check([quirk], { balance });
  expect([code, faults, wallet.balance, wallet.openRounds()]).toEqual([0, [], balance, []]);
});

test('a limit that keeps the balance from being staked is no fault', async () => {
  const { code, stdout, faults, wallet } = await check(['has a limit of 200'], { balance: 1_000_000 });
  expect([code, faults, wallet.balance]).toEqual([2, [], 1_000_000]);
  expect(stdout).toContain('give it less money');
});

test('Ctrl-C while the whole balance is at stake still puts it back', async () => {
  const rewrite = ({ status }) => void (status === 402 && run.child.kill('SIGINT'));
  const wallet = await startWallet([], { rewrite });
  const run = launch([BIN, 'check-wallet', wallet.url], { WALLET_SECRET: SECRET });
  const { code, stdout } = await run.ended.finally(wallet.close);
  expect([code, wallet.balance]).toEqual([2, START]);
  expect(stdout).toMatch(/\nUNFINISHED\n$/);
});
