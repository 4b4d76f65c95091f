import { BlackjackClient, ConnectionError, dataOf, isProblem } from '../../src/client/index.js';
import { collectGarbage } from '../support/garbage.js';
import { startProxy } from '../support/proxy.js';
import { useService } from '../support/service.js';
import { connectWallet } from '../support/wallet.js';

const TWENTY_AGAINST_NINETEEN = { stackedCards: ['TS', '9D', 'TH', 'TC'] };

const world = useService({ WEBHOOK_ALLOWED_HOSTS: '127.0.0.1' });
const proxies = [];
afterAll(() => Promise.all(proxies.map((proxy) => proxy.stop())));

/** A client with a proxy to itself, so that the tests can wait out their back-offs side by side. */
async function proxied(options) {
  const proxy = await startProxy(world.url);
  proxies.push(proxy);
  return { proxy, client: new BlackjackClient({ baseUrl: proxy.url, ...options }) };
}

async function seated(options) {
  const player = await world.signUp();
  return { ...(await proxied({ token: player.token, ...options })), session: await player.open() };
}

async function ledgerOf({ api }, id = 'me') {
  const { data } = await dataOf(api.GET('/v1/players/{id}/ledger', { params: { path: { id } } }));
  return data.map(({ type, amount }) => `${type} ${amount}`).reverse();
}

test.concurrent.each([
  ['lose the reply', {}],
  ['cut the reply', {}],
  ['hold the reply', { timeoutMs: 2000 }],
])('a bet is applied once if the network should %s', async (fault, options) => {
  const { proxy, client, session } = await seated(options);
  proxy.spoil(fault);
  const dealt = await client.bet(session, [{ amount: 1000 }], TWENTY_AGAINST_NINETEEN);

  const [first, second] = proxy.requests;
  expect(first.key).toMatch(/^[0-9a-f]{32}$/);
  expect(second).toMatchObject({ key: first.key, replayed: true });
  expect(dealt).toMatchObject({ balance: 99_000, round: { number: 1, phase: 'playing' } });
  expect(await ledgerOf(client)).toEqual(['grant 100000', 'bet -1000']);
});

test.concurrent('the time-out outlives a garbage collection', async () => {
  const { proxy, client, session } = await seated({ timeoutMs: 2000 });
  proxy.spoil('hold the reply');
  setTimeout(collectGarbage, 500);
  expect((await client.bet(session, [{ amount: 1000 }], TWENTY_AGAINST_NINETEEN)).balance).toBe(99_000);
});

test.concurrent(
  'actions, seats, closing and transfers are replayed too, each under a key of its own',
  async () => {
    const { proxy, client, session } = await seated();
    const { id } = await client.me();
    const dealt = await client.bet(session, [{ amount: 1000 }], TWENTY_AGAINST_NINETEEN);
    const shared = await client.openSession({ shared: true });
    const operator = new BlackjackClient({ baseUrl: proxy.url, token: world.operator.token });
    const deposit = { params: { path: { id } }, body: { type: 'deposit', amount: 70 } };
    const writes = [
      () => client.act(dealt, 'stand'),
      () => client.closeSession(session.id),
      () => client.openSession(),
      () => client.takeSeat(shared.id),
      () => client.leaveSeat(shared.id, 2),
      () => dataOf(operator.api.POST('/v1/players/{id}/transfers', deposit)),
    ];

    const keys = new Set();
    for (const write of writes) {
      proxy.spoil('lose the reply');
      await write();
      expect(proxy.requests.map(({ replayed }) => replayed)).toEqual([false, true]);
      keys.add(proxy.requests[0].key);
    }
    expect(keys.size).toBe(writes.length);
    expect(await ledgerOf(client)).toEqual(['grant 100000', 'bet -1000', 'payout 2000', 'deposit 70']);
  },
);

test.concurrent('every staff write has a key, and takes effect once', async () => {
  const { proxy, client } = await seated();
  const params = { path: { id: (await client.me()).id } };
  const { api } = new BlackjackClient({ baseUrl: proxy.url, token: world.operator.token });
  const writes = [
    () => api.POST('/v1/players', { body: { name: 'Made once' } }),
    () => api.POST('/v1/keys', { body: { name: 'Made once', scopes: ['read'] } }),
    () => api.POST('/v1/tables', { body: { id: 'made-once' } }),
    () => api.PATCH('/v1/players/{id}/limits', { params, body: { dailyLoss: 5 } }),
    () => api.DELETE('/v1/tables/{id}', { params: { path: { id: 'made-once' } } }),
  ];
  for (const write of writes) {
    proxy.spoil('lose the reply');
    await dataOf(write());
    expect(proxy.requests.map(({ replayed }) => replayed)).toEqual([false, true]);
  }
});

test.concurrent.each([401, 429])(
  'a %i after a lost reply does not pass for "nothing was done"',
  async (status) => {
    const { proxy, client, session } = await seated({ retries: 1 });
    proxy.spoil('lose the reply', { status });
    const bet = client.bet(session, [{ amount: 1000 }], TWENTY_AGAINST_NINETEEN);
    await expect(bet).rejects.toBeInstanceOf(ConnectionError);
    expect((await client.me()).balance).toBe(99_000);
  },
);

test.concurrent('signing out outlasts a lost reply', async () => {
  const { proxy, client } = await seated();
  const copy = new BlackjackClient({ baseUrl: world.url, token: client.token });
  proxy.spoil('lose the reply');
  await client.signOut();
  expect(client.token).toBeUndefined();
  await expect(copy.me()).rejects.toMatchObject({ code: 'unauthorized' });
});

test.concurrent('a sign-up has a time limit, and is sent once by a client that has a token too', async () => {
  const { proxy, client } = await seated({ timeoutMs: 2000 });
  proxy.spoil('hold the reply');
  await expect(client.signUp('Second')).rejects.toBeInstanceOf(ConnectionError);
  expect(proxy.requests).toMatchObject([{ key: undefined }]);
});

test.concurrent("a sign-up through `api` with a player's token is sent once too", async () => {
  const { proxy, client } = await seated();
  proxy.spoil('lose the reply');
  await expect(client.api.POST('/v1/players', { body: { name: 'Second' } })).rejects.toBeInstanceOf(
    ConnectionError,
  );
  expect(proxy.requests).toMatchObject([{ key: undefined }]);
});

test.concurrent("the caller's own key is kept", async () => {
  const { client } = await seated();
  const open = () =>
    dataOf(client.api.POST('/v1/sessions', { params: { header: { 'Idempotency-Key': 'mine' } }, body: {} }));
  expect((await open()).id).toBe((await open()).id);
});

test.concurrent.each([429, 503])('a %i is retried no sooner than its Retry-After', async (status) => {
  const { proxy, client, session } = await seated();
  proxy.spoil({ status, headers: { 'retry-after': '1' } });
  const dealt = await client.bet(session, [{ amount: 1000 }], TWENTY_AGAINST_NINETEEN);

  const [refused, accepted] = proxy.requests;
  expect(accepted.at - refused.at).toBeGreaterThan(990);
  expect(dealt.balance).toBe(99_000);
});

test.concurrent('a Retry-After of more than a minute is left to the caller', async () => {
  const { proxy, client } = await seated();
  proxy.spoil({ status: 503, headers: { 'retry-after': '3600' }, body: '<h1>Maintenance</h1>' });
  await expect(client.me()).rejects.toMatchObject({ name: 'ProblemError', code: 'unavailable', status: 503 });
  expect(proxy.requests).toHaveLength(1);
});

test.concurrent('a write that takes no key is sent once', async () => {
  const { proxy, client } = await proxied();
  proxy.spoil('lose the reply');
  await expect(client.signUp('Only once')).rejects.toBeInstanceOf(ConnectionError);
  expect(proxy.requests).toMatchObject([{ key: undefined }]);

  proxy.spoil({ status: 503 });
  await expect(client.signUp('Only once')).rejects.toMatchObject({ code: 'unavailable' });
  expect(proxy.requests).toHaveLength(1);

  const auditor = new BlackjackClient({ baseUrl: world.url, token: world.auditor.token });
  const { data } = await dataOf(auditor.api.GET('/v1/players'));
  expect(data.filter(({ name }) => name === 'Only once')).toHaveLength(1);
});

test.concurrent('a read is repeated as often as `retries` allows', async () => {
  const { proxy, client } = await seated({ retries: 2 });
  proxy.spoil('lose the reply', 'cut the reply');
  expect((await client.me()).balance).toBe(100_000);

  proxy.spoil('lose the reply', 'lose the reply', 'lose the reply');
  await expect(client.me()).rejects.toBeInstanceOf(ConnectionError);
  expect(proxy.requests).toHaveLength(3);
});

test.concurrent('a refusal is not retried, and has its code', async () => {
  const { proxy, client, session } = await seated();
  proxy.spoil();
  const error = await client.bet(session, [{ amount: 5 }]).catch((thrown) => thrown);
  expect([isProblem(error, 'bet-out-of-limits'), isProblem(error, 'no-round')]).toEqual([true, false]);
  expect(proxy.requests).toHaveLength(1);
});

test.concurrent("a wallet's failure is a refusal, unlike the service's own 503 before it", async () => {
  const wallet = await connectWallet(world.operator);
  try {
    const player = await wallet.newPlayer();
    const session = await player.open();
    const { proxy, client } = await proxied({ token: player.token });
    wallet.intercept = ({ type }) => (type === 'debit' ? [500, {}] : undefined);
    const refusal = { name: 'ProblemError', code: 'wallet-unavailable', status: 503 };
    await expect(client.bet(session, [{ amount: 100 }])).rejects.toMatchObject(refusal);
    expect(wallet.callsOf(player, 'debit')).toHaveLength(1);

    proxy.spoil({ status: 503, body: JSON.stringify({ code: 'unavailable' }) });
    await expect(client.bet(session, [{ amount: 100 }])).rejects.toMatchObject(refusal);
    expect(proxy.requests).toHaveLength(2);
  } finally {
    wallet.close();
  }
});

test.concurrent('a move made from an old view of the session is refused', async () => {
  const { client, session } = await seated();
  const dealt = await client.bet(session, [{ amount: 100 }], {
    stackedCards: ['2S', '9D', '3H', 'TC', '4C'],
  });
  await client.act(dealt, 'hit');
  await expect(client.act(dealt, 'hit')).rejects.toMatchObject({ code: 'stale-version' });
});

test.concurrent('each bet sends a fresh client seed', async () => {
  const { client, session } = await seated();
  const bet = async (at) => (await client.bet(at, [{ amount: 100 }])).round.shoe.clientSeed;
  const seeds = [await bet(session), await bet(await client.openSession())];
  expect(seeds).toEqual([expect.stringMatching(/^[0-9a-f]{32}$/), expect.not.stringMatching(seeds[0])]);
});
