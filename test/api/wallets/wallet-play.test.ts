import { setTimeout as sleep } from 'node:timers/promises';
import { Webhook } from 'standardwebhooks';
import { eventually, freshKey, ok, outcome, sum, times } from '../../support/api.js';
import { useService } from '../../support/service.js';
import { connectWallet, HANG } from '../../support/wallet.js';

const START = 100_000;
// No test waits for a reply's own patience to run out unless it shortens that.
const WAITS = { walletLookMs: 25, walletAnswerMs: 10_000, walletReplyMs: 10_000 };
const world = useService({ WEBHOOK_ALLOWED_HOSTS: '127.0.0.1' }, WAITS);
let wallet;

beforeEach(async () => (wallet = await connectWallet(world.operator)));
afterEach(() => {
  wallet.close();
  Object.assign(world.waits, WAITS);
});

const transactionsOf = async ({ id }) =>
  (
    await world.sql(
      `SELECT type || ' ' || state AS what FROM wallet_transactions WHERE player_id = $1 ORDER BY type, state`,
      [id],
    )
  ).rows.map(({ what }) => what);
const atRest = (player) =>
  eventually(async () => (await transactionsOf(player)).every((what) => !what.endsWith('pending')));
const seatsOf = (round, { id }) => round.seats.filter(({ playerId }) => playerId === id);
const netOf = (round, player) => sum(seatsOf(round, player).map(({ payout, wagered }) => payout - wagered));
const boldly = (actions) =>
  ['insurance', 'split', 'double', 'stand', 'decline-switch', 'decline-surrender'].find((action) =>
    actions.includes(action),
  ) ?? actions[0];

/** A new player, whose round is under way with `action` legal. */
async function offered(action, body) {
  const player = await wallet.newPlayer(START);
  const session = await player.open(body);
  for (;;) {
    const view = await ok(player.bet(session));
    if (view.legalActions.includes(action)) return { player, view, balance: wallet.balanceOf(player) };
    await player.finish(view);
  }
}

/** Holds the answer to the next call of a type, which the wallet has applied, until `release`. */
function hold(type) {
  const held = {};
  held.arrived = new Promise((arrived) => {
    wallet.intercept = (call, { answer }) => {
      if (call.type !== type) return;
      wallet.intercept = undefined;
      const reply = answer();
      arrived();
      return new Promise((resolve) => (held.release = () => resolve(reply)));
    };
  });
  return held;
}

test('a round is a signed debit and a signed credit, in the shapes of the protocol', async () => {
  await ok(world.operator.post('/v1/currencies', { code: 'EUR', decimals: 2 }));
  const table = await world.operator.table({ currency: 'EUR', sideBets: ['perfectPairs'], maxSideBet: 500 });
  const about = { externalId: 'customer-1', brand: 'north', currency: 'EUR' };
  const player = await wallet.newPlayer(START, about);
  const session = await player.open({ tableId: table.id });
  expect(session.balance).toBe(START);
  const bets = [{ amount: 1000, sideBets: { perfectPairs: 100 } }, { amount: 500 }];
  const { round, balance } = await player.play(session, { bets });

  const common = { id: expect.any(String), playerId: player.id, ...about };
  const where = { round: `${session.id}:1`, tableId: table.id };
  const paid = sum(round.seats.map(({ payout }) => payout));
  expect(wallet.calls).toEqual([
    { type: 'balance', ...common },
    { type: 'debit', ...common, amount: 1600, ...where, for: 'bet' },
    { type: 'credit', ...common, amount: paid, ...where, roundId: round.id },
  ]);
  for (const { headers, body } of wallet.requests)
    expect(new Webhook(wallet.secret).verify(body, headers).id).toBe(headers['webhook-id']);
  expect([balance, wallet.balanceOf(player)]).toEqual([START - 1600 + paid, START - 1600 + paid]);
  expect((await player.ledger()).at(-1).balanceAfter).toBe(0);
});

test.each(['classic', 'spanish-21', 'switch', 'free-bet', 'double-exposure'])(
  'at %s the debits of a round are its stakes, and its one credit its payouts',
  async (tableId) => {
    const player = await wallet.newPlayer(1_000_000);
    const session = await player.open({ tableId });
    for (let count = 0; count < 4; count++) {
      const before = wallet.balanceOf(player);
      const { round, balance } = await player.play(
        session,
        { bets: [{ amount: 100 }, { amount: 200 }] },
        boldly,
      );
      const of = (type) =>
        wallet.callsOf(player, type).filter((call) => call.round.endsWith(`:${round.number}`));
      const staking = round.events.filter(({ type, amount }) => type === 'action' && amount > 0);
      expect(of('debit').map((call) => call.for)).toEqual(['bet', ...staking.map(({ action }) => action)]);
      expect(sum(of('debit').map(({ amount }) => amount))).toBe(
        sum(round.seats.map(({ wagered }) => wagered)),
      );
      expect(new Set(of('credit').map(({ id }) => id)).size).toBe(1);
      expect(balance).toBe(before + netOf(round, player));
    }
  },
);

test('what the rules or the limits refuse never reaches the wallet', async () => {
  const player = await wallet.newPlayer(START);
  const session = await player.open();
  await world.operator.limit(player, { maxStake: 2000, dailyLoss: 1500 });
  const bet = (amount) => outcome(player.bet(session, { bets: [{ amount }] }));
  expect([
    await bet(5),
    await bet(3000),
    await bet(2000),
    await outcome(player.act(session, 'double')),
  ]).toEqual(['422 bet-out-of-limits', '422 limit-reached', '422 limit-reached', '409 no-round']);
  await ok(world.operator.restrict(player, 'suspension'));
  expect(await bet(1000)).toBe('403 player-restricted');
  expect([wallet.callsOf(player, 'debit'), await transactionsOf(player)]).toEqual([[], []]);
});

test('a loss limit counts stakes and payouts, and legalActions leaves the funds to the wallet', async () => {
  const { player, view } = await offered('double');
  wallet.balances.set(player.id, 0);
  expect(await player.read('/v1/players/me')).toMatchObject({
    balance: 0,
    openStakes: 1000,
    walletId: wallet.id,
  });
  expect(await player.session(view)).toMatchObject({ balance: 0, legalActions: view.legalActions });
  const refusal = (await player.act(view, 'double')).body;
  expect(refusal).toMatchObject({ status: 422, code: 'insufficient-funds', balance: 0, needed: 1000 });

  const rounds = (await player.all('/v1/rounds')).filter(({ phase }) => phase === 'settled');
  const loss = 1000 - sum(rounds.map((round) => netOf(round, player)));
  const remaining = Math.max(0, 1 - loss);
  await world.operator.limit(player, { dailyLoss: 1 });
  const bets = [{ amount: 50_000 }];
  expect((await player.bet(await player.open(), { bets })).body).toMatchObject({
    limit: 'dailyLoss',
    remaining,
  });
  await world.operator.limit(player, { dailyLoss: 50_000 + loss });
  expect(await outcome(player.bet(await player.open(), { bets }))).toBe('422 insufficient-funds');
  await world.operator.limit(player, { dailyLoss: 49_999 + loss });
  expect(await outcome(player.bet(await player.open(), { bets }))).toBe('422 limit-reached');

  const { round } = await player.finish(view);
  const { decisions } = await player.read(`/v1/rounds/${round.id}/review`);
  expect(Object.keys(decisions.at(-1).ev)).toContain('double');
});

test("a refusal shows the wallet's message as one line of text, and is not rolled back", async () => {
  const player = await wallet.newPlayer(START);
  const session = await player.open();
  wallet.intercept = () => [403, { message: `<b>No\u0000\r\n\u001b[2J${'o'.repeat(500)}` }];
  const { body } = await player.bet(session);
  expect(body).toMatchObject({ status: 403, code: 'wallet-refused', message: `<b>No [2J${'o'.repeat(191)}` });
  expect([await transactionsOf(player), (await player.session(session)).round]).toEqual([
    ['debit refused'],
    null,
  ]);
});

const raw = (status, body, headers) => (response) => void response.writeHead(status, headers).end(body);

test.each([
  ['answered 500', raw(500, '{"balance":1}')],
  ['answered 201', raw(201, '{"balance":1}')],
  ['a redirect', raw(307, '', { location: '/elsewhere' })],
  ['not JSON', raw(200, '<html>')],
  ['"balance"', raw(200, 'null')],
  ['"balance"', raw(200, '{"balance":"100"}')],
  ['"balance"', raw(200, '{"balance":10.5}')],
  ['"balance"', raw(402, '{"balance":-1}')],
  ['"balance"', raw(200, '{"balance":9007199254740993}')],
  ['"message"', raw(403, '{"message":{}}')],
  ['over 65536 bytes', raw(200, `{"balance":1,"more":"${'x'.repeat(1e6)}"}`)],
  ['could not be reached', (response) => void response.destroy()],
  ['no answer in 0.2 seconds', () => (world.waits.walletAnswerMs = WAITS.walletAnswerMs)],
])('a debit that gets a bad answer is rolled back, and the error says: %s', async (cause, misbehave) => {
  const player = await wallet.newPlayer(START);
  const session = await player.open();
  if (cause.startsWith('no answer')) world.waits.walletAnswerMs = 200;
  wallet.intercept = ({ type }, { answer, response }) => {
    if (type !== 'debit') return;
    answer();
    misbehave(response);
    return [];
  };
  const { body } = await player.bet(session);
  expect(body).toMatchObject({
    status: 503,
    code: 'wallet-unavailable',
    detail: expect.stringContaining(cause),
  });
  await atRest(player);
  const [{ id, round }] = wallet.callsOf(player, 'debit');
  expect(wallet.callsOf(player, 'rollback').at(-1)).toMatchObject({ debitId: id, amount: 1000, round });
  expect(await transactionsOf(player)).toEqual(['debit rolled-back', 'rollback done']);
  expect([wallet.balanceOf(player), (await player.session(session)).round]).toEqual([START, null]);
  expect(wallet.requests.every(({ url }) => url === '/wallet')).toBe(true);
});

test('while a debit waits no card is out, and nothing of its player is locked', async () => {
  const player = await wallet.newPlayer(START);
  const [session, other] = [await player.open(), await player.open()];
  const held = hold('debit');
  const betting = player.bet(session);
  await held.arrived;
  expect(await player.session(session)).toMatchObject({ round: null, shoe: { cardsDealt: 0 } });
  expect(await transactionsOf(player)).toEqual(['debit pending']);
  await player.play(other);
  expect(await outcome(world.operator.delete(`/v1/players/${player.id}`))).toBe('409 not-erasable');
  held.release();
  expect((await ok(betting)).round.seats[0].hands[0].cards).toHaveLength(2);
});

test('a double that the timer overtakes is rolled back', async () => {
  const table = await world.operator.table({ turnSeconds: 60 });
  const { player, view, balance } = await offered('double', { tableId: table.id, shared: true });
  // Longer than the turn, so that the debit itself is not overdue.
  world.waits.walletAnswerMs = 600_000;
  const held = hold('debit');
  const doubling = outcome(player.act(view, 'double'));
  await held.arrived;
  // The timer may hit, which begins another turn.
  const { round } = await eventually(async () => {
    const now = await player.session(view);
    if (now.round.phase === 'settled') return now;
    if (now.round.deadline > (await world.now())) await world.passTime(61);
  });
  held.release();
  expect(await doubling).toBe('409 no-round');
  await atRest(player);
  expect(round.seats[0].wagered).toBe(1000);
  expect(wallet.balanceOf(player)).toBe(balance + round.seats[0].payout);
});

test('a debit that outlives its time is rolled back by the sweep, and then cannot be staked', async () => {
  const player = await wallet.newPlayer(START);
  const session = await player.open();
  const held = hold('debit');
  const betting = outcome(player.bet(session));
  await held.arrived;
  await world.passTime(13);
  await atRest(player);
  held.release();
  expect(await betting).toBe('503 wallet-unavailable');
  expect([wallet.balanceOf(player), (await player.session(session)).round]).toEqual([START, null]);
});

test('a retry makes a new debit if the move was not made, and gives the first reply if it was', async () => {
  const player = await wallet.newPlayer(START);
  const [session, key] = [await player.open(), freshKey()];
  wallet.intercept = () => ((wallet.intercept = undefined), [500, {}]);
  expect(await outcome(player.bet(session, {}, key))).toBe('503 wallet-unavailable');
  const replies = await times(3, () => player.bet(session, {}, key));
  expect(replies.map(({ body }) => body.round)).toEqual(replies.map(() => replies[0].body.round));

  let view = replies[0].body;
  for (let again; view.legalActions.length > 0;) {
    const [action, lastKey] = [view.legalActions.find((legal) => /^(stand|decline)/.test(legal)), freshKey()];
    view = await ok(player.act(session, action, {}, lastKey));
    again = await ok(player.act(session, action, {}, lastKey));
    expect(again).toEqual(view);
  }
  await atRest(player);
  expect(wallet.callsOf(player, 'debit')).toHaveLength(2);
  expect(wallet.balanceOf(player)).toBe(START + netOf(view.round, player));
});

test('a late retry of a bet makes no debit, though a new bet would be legal', async () => {
  const player = await wallet.newPlayer(START);
  const [session, key] = [await player.open(), freshKey()];
  const first = await ok(player.bet(session, {}, key));
  await player.finish(first);
  expect(await ok(player.bet(session, {}, key))).toEqual(first);
  expect(wallet.callsOf(player, 'debit')).toHaveLength(1);
});

test("a duplicate waits for the first request's debit, though that has taken all the money", async () => {
  const player = await wallet.newPlayer(1000);
  const [session, key] = [await player.open(), freshKey()];
  const held = hold('debit');
  const first = player.bet(session, {}, key);
  await held.arrived;
  const duplicate = player.bet(session, {}, key);
  await Promise.race([duplicate, sleep(50)]);
  held.release();
  const replies = await Promise.all([first, duplicate]);
  expect(replies.map(({ status, body }) => [status, body.round.id])).toEqual(
    replies.map(() => [201, replies[0].body.round.id]),
  );
  expect(wallet.callsOf(player, 'debit')).toHaveLength(1);
});

test('a credit is repeated with the same body, after waits that double up to five minutes', async () => {
  const { player, view, balance } = await offered('stand');
  const earlier = wallet.callsOf(player, 'credit').length;
  wallet.intercept = ({ type }) => (type === 'credit' ? [402, { balance: 0 }] : undefined);
  const settled = await ok(player.act(view, 'stand'));
  expect(settled.balance).toBe(balance);
  await world.sql(`UPDATE wallet_transactions SET attempts = 20 WHERE round_id = $1`, [settled.round.id]);
  await world.passTime(1);
  const secondsLeft = async () =>
    (
      await world.sql(
        `SELECT extract(epoch FROM due_at - service_now())::float8 AS left FROM wallet_transactions
          WHERE round_id = $1 AND type = 'credit'`,
        [settled.round.id],
      )
    ).rows[0].left;
  await eventually(async () => (await secondsLeft()) > 200);
  expect(await secondsLeft()).toBeLessThanOrEqual(300);
  const gauge = new RegExp(`wallet_oldest_debt_seconds{wallet="${wallet.id}"} [1-9]`);
  await eventually(async () => gauge.test((await world.operator.get('/metrics')).text));

  wallet.intercept = undefined;
  await world.passTime(300);
  await atRest(player);
  const bodies = wallet.requests.map(({ body }) => body).filter((body) => body.includes(settled.round.id));
  expect([wallet.callsOf(player, 'credit').length - earlier > 2, new Set(bodies).size]).toEqual([true, 1]);
  expect((await player.session(view)).balance).toBe(balance + settled.round.seats[0].payout);
});

test('at a shared table each player gets one credit, and waits for no wallet but its own', async () => {
  const slow = await connectWallet(world.operator);
  const players = [await slow.newPlayer(START), await world.livePlayer(START), await wallet.newPlayer(START)];
  const session = await players[0].open({ shared: true });
  for (const player of [...players.slice(1), players[2]]) await ok(player.sit(session));
  slow.intercept = ({ type }, { answer }) => (type === 'credit' ? (answer(), HANG) : undefined);
  world.waits.walletReplyMs = 100;
  let view;
  for (const player of [...players, players[2]])
    view = await ok(
      player.bet(session, { bets: [{ amount: 1000, seat: (view?.round.seats.length ?? 0) + 1 }] }),
    );
  const { round } = await ok(world.operator.delete(`/v1/sessions/${session.id}?finish=true`));

  await atRest(players[2]);
  await eventually(() => slow.callsOf(players[0], 'credit').length);
  expect(await transactionsOf(players[0])).toEqual(['credit pending', 'debit done']);
  expect(await transactionsOf(players[2])).toEqual(['credit done', 'debit done', 'debit done']);
  expect([slow.balanceOf(players[0]), await players[1].balance(), wallet.balanceOf(players[2])]).toEqual(
    players.map((player) => START + netOf(round, player)),
  );
  slow.close();
});

test('a backlog of debts that hang holds up no new one', async () => {
  const [stuck, player] = [await wallet.newPlayer(START), await wallet.newPlayer(START)];
  const session = await player.open();
  wallet.intercept = ({ playerId }) => (playerId === stuck.id ? HANG : undefined);
  await world.sql(
    `INSERT INTO wallet_transactions (id, wallet_id, player_id, type, state, amount, round, table_id, attempts, due_at, created_at)
     SELECT gen_random_uuid(), $1, $2, 'credit', 'pending', 0, 'old', 'classic', 9, now() - interval '1 hour', now()
       FROM generate_series(1, 3000)`,
    [wallet.id, stuck.id],
  );
  await eventually(() => wallet.callsOf(stuck, 'credit').length >= 100);
  expect((await stuck.bet(await stuck.open())).body.detail).toContain("100 calls of this player's");

  let failures = 1;
  wallet.intercept = ({ playerId, type }) =>
    playerId === stuck.id ? HANG : type === 'credit' && failures-- > 0 ? [500, {}] : undefined;
  const { round } = await player.play(session);
  await eventually(async () => {
    await world.passTime(1);
    return (await transactionsOf(player)).includes('credit done');
  }, 5000);
  expect([wallet.balanceOf(player), wallet.callsOf(stuck, 'credit').length]).toEqual([
    START + netOf(round, player),
    100,
  ]);
  await world.sql(`DELETE FROM wallet_transactions WHERE player_id = $1`, [stuck.id]);
});

test('a balance that comes late does not replace a newer one', async () => {
  const player = await wallet.newPlayer(5000);
  const session = await player.open();
  wallet.balances.set(player.id, 6001);
  const held = hold('balance');
  const asking = player.balance();
  await held.arrived;
  await ok(player.bet(session));
  const balance = wallet.balanceOf(player);
  held.release();
  await asking;
  expect((await player.session(session)).balance).toBe(balance);
});

test('a player of a wallet that fails keeps its last balance, takes no transfer, and can be erased', async () => {
  const player = await wallet.newPlayer(700);
  expect(await player.balance()).toBe(700);
  wallet.intercept = () => [500, {}];
  expect([await player.balance(), (await player.open()).balance]).toEqual([700, 700]);
  expect(await outcome(world.operator.transfer(player, 'deposit', 1))).toBe('409 has-wallet');
  expect(await outcome(world.operator.cashOut(player))).toBe('409 has-wallet');
  expect(await outcome(world.operator.delete(`/v1/players/${player.id}`))).toBe('200');
});

describe('staff', () => {
  test('can change the URL and the secret in the middle of a round', async () => {
    const { player, view } = await offered('stand');
    const path = `/v1/wallets/${wallet.id}`;
    await ok(world.operator.patch(path, { url: `${wallet.url}/new?token=t`, reason: 'Moved' }));
    const { secret } = await ok(world.operator.post(`${path}/secret`, { overlapSeconds: 60 }));
    const accepts = (key) => {
      const { body, headers } = wallet.requests.at(-1);
      try {
        return Boolean(new Webhook(key).verify(body, headers));
      } catch {
        return false;
      }
    };
    await ok(player.act(view, 'stand'));
    expect([wallet.requests.at(-1).url, accepts(secret), accepts(wallet.secret)]).toEqual([
      '/wallet/new?token=t',
      true,
      true,
    ]);
    await world.passTime(61);
    await player.balance();
    expect([accepts(secret), accepts(wallet.secret)]).toEqual([true, false]);

    const log = await world.auditor.all(`/v1/operator-log?subjectId=${wallet.id}`);
    expect(log.map(({ action }) => action)).toEqual([
      'wallet-secret-rotated',
      'wallet-changed',
      'wallet-created',
    ]);
    const stored = JSON.stringify([log, (await world.sql('SELECT secret, old_secret FROM wallets')).rows]);
    expect(stored).not.toMatch(/whsec_|token=/);
    expect(await world.operator.all('/v1/wallets?limit=7')).toContainEqual(await world.operator.read(path));
  });

  test('who revoke the key that chose its URL stop every call, until they set the URL again', async () => {
    const { player, view, balance } = await offered('stand');
    const [path, leaked] = [`/v1/wallets/${wallet.id}`, await world.operator.newKey(['wallets'])];
    await ok(leaked.patch(path, { url: `${wallet.url}/theirs` }));
    expect((await ok(world.operator.delete(`/v1/keys/${leaked.id}`))).ended.wallets).toBe(1);
    const { round } = await ok(player.act(view, 'stand'));
    expect((await player.bet(await player.open())).body).toMatchObject({
      code: 'wallet-unavailable',
      detail: expect.stringContaining('is disabled'),
    });
    expect((await world.operator.read(path)).disabledAt).not.toBeNull();

    expect(await ok(world.operator.patch(path, { url: wallet.url }))).toMatchObject({ disabledAt: null });
    await atRest(player);
    expect(wallet.balanceOf(player)).toBe(balance + round.seats[0].payout);
    expect(wallet.requests.filter(({ url }) => url !== '/wallet')).toEqual([]);
  });

  test('need the scope, a public address, a new id, and for a player a wallet that exists', async () => {
    const { operator } = world;
    const create = (by, id, url) => outcome(by.post('/v1/wallets', { id, url }));
    const player = (fields) => outcome(operator.post('/v1/players', { name: 'New', ...fields }));
    expect([
      await create(await operator.newKey(['webhooks', 'read']), 'other', wallet.url),
      await create(operator, 'other', 'http://127.0.0.2/wallet'),
      await create(operator, wallet.id.toUpperCase(), wallet.url),
      await player({ walletId: 'none' }),
      await player({ walletId: wallet.id, sandbox: true }),
      await outcome(world.anyone.post('/v1/players', { name: 'New', walletId: wallet.id })),
    ]).toEqual([
      '403 forbidden',
      '400 invalid-request',
      '409 already-exists',
      '400 invalid-request',
      '400 invalid-request',
      '403 forbidden',
    ]);
  });
});
