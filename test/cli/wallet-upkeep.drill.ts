import { cpSync } from 'node:fs';
import { Webhook } from 'standardwebhooks';
import { eventually, ok, outcome } from '../support/api.js';
import { passes, useAuditors } from '../support/auditing.js';
import { blackjack } from '../support/command.js';
import { embeddedDatabase, removeFolder, serverDatabase, temporaryFolder } from '../support/database.js';
import { SEED_KEY } from '../support/process.js';
import { newSigningKey, recover, useCleanUps } from '../support/recovering.js';
import { describeOnServer } from '../support/replicas.js';
import { connectWallet } from '../support/wallet.js';

const START = 100_000;
const DOWN = [500, {}];
const NEW_KEY = 'the-new-seed-key-of-the-tests';
const newAuditor = useAuditors();
const { later, start } = useCleanUps();

const serveOn = (env) => start({ WEBHOOK_ALLOWED_HOSTS: '127.0.0.1', ...env }, { walletLookMs: 25 });

async function withWallet() {
  const database = embeddedDatabase();
  later(database.drop);
  const service = await serveOn(database.env);
  const wallet = await connectWallet(service.operator);
  later(wallet.close);
  return { database, service, wallet };
}

const transactions = ({ auditor }, { id }, query = '') =>
  auditor.all(`/v1/wallets/${id}/transactions?${query}`);
const atRest = (service, wallet) =>
  eventually(async () => (await transactions(service, wallet, 'state=pending')).length === 0);

const enable = ({ operator }, { id, url }) => ok(operator.patch(`/v1/wallets/${id}`, { url }));

async function leaveOpen(player) {
  const session = await player.open();
  for (;;) {
    const view = await ok(player.bet(session));
    if (view.legalActions.length > 0) return view;
  }
}

/** The wallet takes a stake and fails, and stays down. */
async function oweRollback(wallet) {
  const player = await wallet.newPlayer(START);
  const session = await player.open();
  wallet.intercept = ({ type }, { answer }) => (type === 'debit' && answer(), DOWN);
  expect(await outcome(player.bet(session))).toBe('503 wallet-unavailable');
  expect(wallet.balanceOf(player)).toBe(START - 1000);
  return player;
}

const expectSignedWith = (secret, { body, headers }) =>
  expect(new Webhook(secret).verify(body, headers)).toEqual(JSON.parse(body));

test('a recovery credits each round that it plays out, and one that was paid since is not paid twice', async () => {
  const { database, service, wallet } = await withWallet();
  const [paid, unpaid] = [await wallet.newPlayer(START), await wallet.newPlayer(START)];
  const [finished, left] = [await leaveOpen(paid), await leaveOpen(unpaid)];
  await atRest(service, wallet);
  await service.stop();
  const backup = { DATA_DIR: temporaryFolder() };
  later(() => removeFolder(backup.DATA_DIR));
  cpSync(database.folder, backup.DATA_DIR, { recursive: true });

  const lost = await serveOn(database.env);
  await paid.at(lost.url).finish(finished);
  await atRest(lost, wallet);
  await lost.stop();
  const [balances, calls] = [[paid, unpaid].map(wallet.balanceOf), wallet.calls.length];

  const { code, stdout } = await recover(backup);
  expect([code, wallet.calls.length]).toEqual([0, calls]);
  expect(stdout).toContain('Rounds played out: 2\n');
  expect(stdout).toContain(
    `${wallet.id}, at ${new URL(wallet.url).origin}: 2 credits and rollbacks to send, 0 pending`,
  );
  expect(stdout).toMatch(/wallet is disabled[^]*same credit id, but perhaps another amount/);

  // Its address may have passed to others since the backup.
  const restored = await serveOn({ ...backup, ...newSigningKey() });
  const [{ id }] = await transactions(restored, wallet, 'state=pending');
  await restored.operator.post(`/v1/wallets/${wallet.id}/transactions/${id}/resend`);
  const { disabledAt } = await restored.operator.read(`/v1/wallets/${wallet.id}`);
  expect([wallet.calls.length, disabledAt]).toEqual([calls, expect.any(String)]);
  await enable(restored, wallet);
  await atRest(restored, wallet);
  const creditsFor = ({ round }) => wallet.calls.filter(({ roundId }) => roundId === round.id);
  const [first, again] = creditsFor(finished);
  expect(again.id).toBe(first.id);
  const [{ payout }] = (await restored.auditor.read(`/v1/rounds/${left.round.id}`)).seats;
  expect(creditsFor(left)).toMatchObject([{ amount: payout }]);
  expect([paid, unpaid].map(wallet.balanceOf)).toEqual([balances[0], balances[1] + payout]);
  expect(await restored.auditor.read('/v1/reports/reconciliation')).toMatchObject({
    ok: true,
    owedToWallets: 0,
  });
  expect(await newAuditor()(restored.url)).toMatchObject(passes());
});

test("a new SEED_KEY takes over a wallet's secret, and the one that it replaced", async () => {
  const { database, service, wallet } = await withWallet();
  const player = await wallet.newPlayer(START);
  const { secret } = await ok(service.operator.post(`/v1/wallets/${wallet.id}/secret`));
  await service.stop();
  await expect(serveOn({ ...database.env, SEED_KEY: NEW_KEY })).rejects.toThrow(/SEED_KEY lacks .* wallets/);
  await (await serveOn({ ...database.env, SEED_KEY: `${NEW_KEY},${SEED_KEY}` })).stop();

  const { url } = await serveOn({ ...database.env, SEED_KEY: NEW_KEY });
  expect(await player.at(url).balance()).toBe(START);
  for (const each of [secret, wallet.secret]) expectSignedWith(each, wallet.requests.at(-1));
});

test('with SEED_KEY lost, a debt waits after the recovery until the wallet has a new secret', async () => {
  const { database, service, wallet } = await withWallet();
  const player = await oweRollback(wallet);
  await service.stop();
  wallet.intercept = undefined;
  const env = { ...database.env, SEED_KEY: NEW_KEY };
  expect((await recover(env)).stdout).toContain('1 credits and rollbacks to send');

  const restored = await serveOn({ ...env, ...newSigningKey() });
  await enable(restored, wallet);
  const [{ id }] = await transactions(restored, wallet, 'state=pending');
  const resent = await ok(restored.operator.post(`/v1/wallets/${wallet.id}/transactions/${id}/resend`));
  expect(resent.state).toBe('pending');
  const { secret } = await ok(restored.operator.post(`/v1/wallets/${wallet.id}/secret`));
  await atRest(restored, wallet);
  expectSignedWith(secret, wallet.requests.at(-1));
  expect(wallet.balanceOf(player)).toBe(START);
});

describeOnServer('moving to PostgreSQL', () => {
  test('carries a wallet, a round under way and a debt, which the new database pays', async () => {
    const { database, service, wallet } = await withWallet();
    const player = await wallet.newPlayer(START);
    const open = await leaveOpen(player);
    const owed = await oweRollback(wallet);
    const before = (await transactions(service, wallet)).map(({ id }) => id);
    await service.stop();
    const target = await serverDatabase();
    later(target.drop);
    expect(await blackjack(['move', '--to', target.url], database.env)).toMatchObject({
      code: 0,
      stdout: expect.stringContaining('The live books reconcile alike on both sides: digest'),
    });

    wallet.intercept = undefined;
    const moved = await serveOn(target.env);
    expect((await transactions(moved, wallet)).map(({ id }) => id)).toEqual(before);
    await atRest(moved, wallet);
    expect(wallet.balanceOf(owed)).toBe(START);
    expectSignedWith(wallet.secret, wallet.requests.at(-1));
    const balance = wallet.balanceOf(player);
    const { round } = await player.at(moved.url).finish(open);
    await atRest(moved, wallet);
    expect(wallet.balanceOf(player)).toBe(balance + round.seats[0].payout);
  });
});
