import { randomUUID } from 'node:crypto';
import { freshKey, ok, outcome, sum } from '../../support/api.js';
import { useService } from '../../support/service.js';
import { connectWallet } from '../../support/wallet.js';

// No sweep comes, so a debt that has failed stays as it is until staff act.
const WAITS = { walletLookMs: 3_600_000, walletAnswerMs: 10_000, walletReplyMs: 10_000 };
const world = useService({ WEBHOOK_ALLOWED_HOSTS: '127.0.0.1' }, WAITS);
const DOWN = [500, {}];
let wallet, path;

beforeEach(async () => {
  wallet = await connectWallet(world.operator);
  path = `/v1/wallets/${wallet.id}/transactions`;
});
afterEach(() => wallet.close());

const books = (query = '') => world.auditor.read(`/v1/reports/reconciliation?${query}`);

/** Plays until a round pays, with a wallet that takes no credit but those of 0. Gives the one that is left owing. */
async function oweCredit(player, body) {
  wallet.intercept = ({ type, amount }) => (type === 'credit' && amount > 0 ? DOWN : undefined);
  const session = await player.open(body);
  for (;;) {
    const { round } = await player.play(session);
    if (round.seats[0].payout === 0) continue;
    const [credit] = await world.auditor.all(`${path}?playerId=${player.id}&state=pending`);
    return { credit, round };
  }
}

/** Gives the rollback, once its first attempt has failed. */
async function oweRollback(player, body) {
  const session = await player.open(body);
  wallet.intercept = () => DOWN;
  expect(await outcome(player.bet(session))).toBe('503 wallet-unavailable');
  const [{ id }] = await world.auditor.all(`${path}?playerId=${player.id}&type=rollback`);
  return ok(world.operator.post(`${path}/${id}/resend`));
}

test('the list and the exports have what the wallet was sent, filtered, and its words stay text', async () => {
  await ok(world.operator.post('/v1/currencies', { code: 'EUR', decimals: 2 }));
  const { id: tableId } = await world.operator.table({ currency: 'EUR' });
  const eva = await wallet.newPlayer(100_000, { externalId: 'eva', currency: 'EUR', brand: 'north' });
  const plain = await wallet.newPlayer();
  const { round } = await eva.play(await eva.open({ tableId }));
  const middle = await world.nextMoment();
  wallet.intercept = ({ type }) => (type === 'debit' ? [403, { message: 'No;=1+1' }] : undefined);
  expect(await outcome(plain.bet(await plain.open()))).toBe('403 wallet-refused');
  await world.passTime(1);
  await oweRollback(plain);

  const all = await world.auditor.all(`${path}?limit=2`);
  const sent = wallet.calls.filter(({ type }) => type !== 'balance');
  expect(all).toHaveLength(5);
  for (const call of sent) expect(all.find(({ id }) => id === call.id)).toMatchObject(call);
  expect(all.map(({ createdAt }) => createdAt)).toEqual(
    all
      .map(({ createdAt }) => createdAt)
      .sort()
      .reverse(),
  );
  expect(await world.auditor.read(`${path}/${all[0].id.toUpperCase()}`)).toEqual(all[0]);

  const ofRound = ['credit done', 'debit done'];
  const later = ['debit refused', 'debit rolled-back', 'rollback pending'];
  for (const [query, expected] of Object.entries({
    'state=pending': ['rollback pending'],
    'state=Rolled-Back': ['debit rolled-back'],
    'type=credit': ['credit done'],
    'currency=eur': ofRound,
    'brand=north': ofRound,
    [`playerId=${plain.id}`]: later,
    [`playerId=${plain.id}&state=refused`]: ['debit refused'],
    [`to=${middle}`]: ofRound,
    [`from=${middle}`]: later,
  })) {
    const listed = await world.auditor.all(`${path}?limit=1&${query}`);
    expect([query, listed.map(({ type, state }) => `${type} ${state}`).sort()]).toEqual([query, expected]);
    expect(await world.auditor.lines(`${path}/export?${query}`)).toEqual(listed.reverse());
  }
  expect(all.filter(({ roundId }) => roundId === round.id)).toHaveLength(2);
  expect(await eva.all(`/v1/players/me/ledger?reference=${sent[0].id}`)).toMatchObject([
    { type: 'wallet-debit', amount: 1000, roundId: round.id },
  ]);
  expect(await world.auditor.lines(`${path}?format=ndjson`)).toEqual(all.toReversed());

  const { text } = await world.auditor.get(`${path}?format=csv`);
  expect(text).toBe((await world.auditor.get(`${path}/export?format=csv`)).text);
  expect(text).toMatch(/^\ufeff?id,type,amount,state,walletId,playerId,externalId,/);
  expect(text).toMatch(/answered 403(?!:)/);

  const other = await connectWallet(world.operator);
  other.close();
  const elsewhere = `/v1/wallets/${other.id}/transactions`;
  expect(await world.auditor.all(`${elsewhere}?playerId=${eva.id}`)).toEqual([]);
  for (const missing of [`${elsewhere}/${all[0].id}`, '/v1/wallets/none/transactions', `${path}/junk`])
    expect(await outcome(world.auditor.get(missing))).toBe('404 not-found');
  expect(await outcome(world.auditor.get(`${path}?currency=USD`))).toBe('400 invalid-request');
});

test('resending tries a debt at once, says how that went, and a repeat of the request sends nothing', async () => {
  const player = await wallet.newPlayer();
  const { credit, round } = await oweCredit(player);
  const resend = (key) => world.operator.post(`${path}/${credit.id}/resend`, { reason: 'It is back' }, key);
  expect(await ok(resend())).toMatchObject({ state: 'pending', attempts: 2, lastError: 'answered 500' });

  const [balance, key] = [wallet.balanceOf(player), freshKey()];
  wallet.intercept = undefined;
  const done = await ok(resend(key));
  expect(done).toMatchObject({ state: 'done', attempts: 3, settledByHand: false, dueAt: null });
  expect(wallet.balanceOf(player)).toBe(balance + round.seats[0].payout);
  expect(await resend(key)).toMatchObject({ body: done, headers: { 'idempotent-replayed': 'true' } });
  expect(await outcome(resend())).toBe('409 not-owed');
  expect(wallet.calls.filter(({ id }) => id === credit.id)).toHaveLength(3);
  const logged = await world.auditor.all(
    `/v1/operator-log?action=wallet-transaction-resent&subjectId=${player.id}`,
  );
  const entry = { subjectId: player.id, reason: 'It is back', details: { transactionId: credit.id } };
  expect(logged).toMatchObject([entry, entry]);
});

test('settling by hand ends a debt once and without a call, and neither route takes a debit', async () => {
  const { id, debitId, amount } = await oweRollback(await wallet.newPlayer());
  const calls = wallet.calls.length;
  const settle = () => world.operator.post(`${path}/${id}/settle`, { reason: 'Paid at the desk' });
  const replies = await Promise.all([settle(), settle()]);
  expect(replies.map(({ status }) => status).sort()).toEqual([200, 409]);
  expect(await world.auditor.read(`${path}/${id}`)).toMatchObject({ state: 'done', settledByHand: true });
  expect(await world.auditor.all('/v1/operator-log?action=wallet-transaction-settled')).toMatchObject([
    { reason: 'Paid at the desk', details: { transactionId: id, type: 'rollback', amount } },
  ]);
  for (const command of ['resend', 'settle']) {
    const { body } = await world.operator.post(`${path}/${debitId}/${command}`);
    expect(body).toMatchObject({ code: 'not-owed', detail: expect.stringContaining('is a debit') });
    expect(await outcome(world.operator.post(`${path}/${randomUUID()}/${command}`))).toBe('404 not-found');
  }
  expect(wallet.calls).toHaveLength(calls);
});

test.each([10, 3600])(
  'the books add up with debts and an open round, and stay as they were when those end %i seconds later',
  async (seconds) => {
    const currency = `T${seconds}`;
    await ok(world.operator.post('/v1/currencies', { code: currency, decimals: 0 }));
    const at = { tableId: (await world.operator.table({ currency })).id };
    const player = await wallet.newPlayer(1_000_000, { currency });
    const plainBefore = (await books()).owedToWallets;
    const session = await player.open(at);
    let open;
    while ((open = await ok(player.bet(session))).legalActions.length === 0);
    const { credit } = await oweCredit(player, at);
    const rollback = await oweRollback(player, at);

    const closed = await books(`currency=${currency}`);
    const taken = sum(
      [...wallet.applied.values()].map(({ type, amount }) => (type === 'debit' ? amount : 0)),
    );
    const paid = sum(
      [...wallet.applied.values()].map(({ type, amount }) => (type === 'credit' ? amount : 0)),
    );
    expect(closed).toMatchObject({
      ok: true,
      owedToWallets: credit.amount + 1000,
      walletDebits: taken,
      stakes: taken,
      walletCredits: paid + credit.amount,
      payouts: paid + credit.amount,
      openStakesAtEnd: 1000,
      closingBalances: 0,
    });
    expect((await books()).owedToWallets).toBe(plainBefore);
    expect((await world.auditor.read(`/v1/players/${player.id}`)).openStakes).toBe(1000);

    await world.passTime(seconds);
    wallet.intercept = undefined;
    await ok(world.operator.post(`${path}/${credit.id}/resend`));
    await ok(world.operator.post(`${path}/${rollback.id}/settle`));
    await ok(world.operator.delete(`/v1/sessions/${open.id}?finish=true`));
    expect(await books(`currency=${currency}&to=${closed.to}`)).toEqual(closed);
    expect(await books(`currency=${currency}&from=${closed.to}`)).toMatchObject({
      ok: true,
      owedToWallets: 0,
      openStakesAtStart: 1000,
      openStakesAtEnd: 0,
    });
  },
);

test("a wallet's health adds up its debts in each currency, and takes no settling by hand for an answer", async () => {
  const health = () => world.auditor.read(`/v1/wallets/${wallet.id}/health`);
  expect(await health()).toEqual({ owed: [], lastError: null, lastConfirmedAt: null });
  await ok(world.operator.post('/v1/currencies', { code: 'CHF', decimals: 2 }));
  const { id: tableId } = await world.operator.table({ currency: 'CHF' });
  const inFrancs = async () => oweRollback(await wallet.newPlayer(100_000, { currency: 'CHF' }), { tableId });
  const [first, second, plain] = [
    await inFrancs(),
    await inFrancs(),
    await oweRollback(await wallet.newPlayer()),
  ];
  const { owed, ...rest } = await health();
  expect(owed).toEqual([
    {
      currency: 'CHF',
      transactions: 2,
      failing: 2,
      amount: first.amount + second.amount,
      since: first.createdAt,
    },
    { currency: null, transactions: 1, failing: 1, amount: plain.amount, since: plain.createdAt },
  ]);
  expect(rest).toEqual({ lastError: expect.stringContaining('500'), lastConfirmedAt: null });

  for (const { id } of [first, second]) await ok(world.operator.post(`${path}/${id}/settle`));
  expect(await health()).toMatchObject({ owed: [{ currency: null }], lastConfirmedAt: null });
  wallet.intercept = undefined;
  const { endedAt } = await ok(world.operator.post(`${path}/${plain.id}/resend`));
  expect(await health()).toEqual({ owed: [], lastError: null, lastConfirmedAt: endedAt });
  expect(await outcome(world.auditor.get('/v1/wallets/nobody/health'))).toBe('404 not-found');
});
