import { createHmac, hash, randomUUID } from 'node:crypto';
import { BlackjackClient } from '../../../src/client/index.js';
import { Api, eventually, external, keyed, ok, outcome, times } from '../../support/api.js';
import { operations } from '../../support/contract.js';
import { useService } from '../../support/service.js';
import { watch, watchAs } from '../../support/stream.js';
import { connectWallet } from '../../support/wallet.js';
import { PLAYER_REQUESTS } from './player-requests.js';

const world = useService({ WEBHOOK_ALLOWED_HOSTS: '127.0.0.1' });
const NOBODY = '00000000-0000-7000-8000-000000000000';
const CURRENT = { id: 'current' };
const HARD_16 = 'TS 9D 6H 8C';

let bot;
beforeAll(async () => (bot = await world.operator.newKey(['play'])));

/** A sandbox player as `key` acts for it. Its `own` calls with a token. */
async function newMember({ key = bot, externalId = randomUUID(), ...fields } = {}) {
  const body = { name: 'A member', externalId, sandbox: true, ...fields };
  const { id, token } = await ok(world.operator.post('/v1/players', body));
  const own = new Api(world.url, token, id);
  return Object.assign(key.actingFor(own, external(externalId)), { own, externalId });
}

const erase = ({ id }) => ok(world.operator.delete(`/v1/players/${id}`));
const revoke = ({ id }) => ok(world.operator.delete(`/v1/keys/${id}`));
const urlOf = (path) => path.replace('{seat}', '1').replace(/\{\w+\}/g, NOBODY);

describe('over every route', () => {
  const routes = operations.filter(({ path }) => !path.startsWith('/health'));
  const GIVE_TOKENS = ['createPlayer', 'redeemLaunch'];
  const isPlayers = (route) =>
    route['x-roles'].includes('player') && !GIVE_TOKENS.includes(route.operationId);

  test.each(routes.filter(isPlayers))('$operationId takes Act-As', async ({ operationId, parameters }) => {
    expect(parameters).toContainEqual(expect.objectContaining({ name: 'Act-As', in: 'header' }));
    expect(Object.keys(PLAYER_REQUESTS)).toContain(operationId);
    const player = await world.signUp();
    const { status } = await PLAYER_REQUESTS[operationId](bot.actingFor(player), world.operator);
    expect([200, 201]).toContain(status);
  });

  test('any other is 403 with Act-As, even for the key with every scope', async () => {
    const member = await newMember({ key: world.operator });
    for (const { method, path } of routes.filter((route) => !isPlayers(route)))
      expect([path, await outcome(member.send(method, urlOf(path)))]).toEqual([path, '403 forbidden']);
  });

  test('without Act-As, a key with only play can do what anyone can, and read itself', async () => {
    for (const { method, path, operationId, 'x-roles': roles } of routes) {
      const caller = roles.includes('anyone') && (await outcome(world.anyone.send(method, urlOf(path))));
      const expected = operationId === 'getCurrentKey' ? '200' : caller || '403 forbidden';
      expect([path, await outcome(bot.send(method, urlOf(path)))]).toEqual([path, expected]);
    }
    expect(await outcome(bot.post('/v1/players', { name: 'x' }))).toBe('403 forbidden');
  });
});

describe("the request is the player's own", () => {
  test('it sees what the token sees, and no more, whatever else the key may do', async () => {
    const [member, other] = [await newMember({ key: world.operator }), await newMember()];
    const [own, others] = [
      await member.deal(await member.open(), HARD_16),
      await other.play(await other.open()),
    ];
    const ownPaths = [
      'players/me',
      'players/me/ledger',
      'sessions',
      `sessions/${own.id}`,
      'rounds',
      'tables',
    ];
    for (const path of ownPaths)
      expect(await member.read(`/v1/${path}`)).toEqual(await member.own.read(`/v1/${path}`));
    const paths = [`players/${other.id}`, `sessions/${others.id}`, `rounds/${others.round.id}`];
    for (const path of [...paths, `rounds?playerId=${other.id}`])
      expect(await outcome(member.get(`/v1/${path}`))).toBe('404 not-found');
    expect(await outcome(member.delete(`/v1/sessions/${own.id}?finish=true`))).toBe('403 forbidden');
    expect(await outcome(member.restrict(member, 'suspension'))).toBe('403 forbidden');
    expect(await outcome(member.delete('/v1/players/me/tokens/current'))).toBe('404 not-found');
  });

  test('limits and restrictions bind it', async () => {
    const member = await newMember();
    const session = await member.play(await member.open());
    await world.operator.limit(member, { maxStake: 500 });
    expect(await outcome(member.bet(CURRENT))).toBe('422 limit-reached');
    await ok(world.operator.restrict(member, 'suspension'));
    expect(await outcome(member.bet(session, { bets: [{ amount: 100 }] }))).toBe('403 player-restricted');
  });

  test("its idempotency keys are the player's, shared with its token and with no other member", async () => {
    const [first, second] = [await newMember(), await newMember()];
    const open = (caller) => caller.post('/v1/sessions', {}, keyed('same'));
    const [one, two] = [await open(first), await open(second)];
    expect([two.status, two.headers['idempotent-replayed']]).toEqual([201, undefined]);
    expect(two.body.id).not.toBe(one.body.id);
    for (const caller of [first.own, world.operator.actingFor(first)])
      expect(await ok(open(caller))).toEqual(one.body);
  });

  test('a round and the operator log record the key, and no token is made', async () => {
    const member = await newMember();
    const session = await member.deal(await member.open(), '2S 9D 3H 8C 2D 2C');
    await ok(member.own.act(session, 'hit'));
    const { round } = await ok(world.operator.actingFor(member).act(session, 'stand'));
    const tokens = await member.all('/v1/players/me/tokens');
    expect(tokens).toEqual([expect.objectContaining({ current: false })]);
    const moves = (await member.read(`/v1/rounds/${round.id}`)).events.filter(({ type }) =>
      /^(bet|action)$/.test(type),
    );
    expect(moves.map(({ keyId, tokenId }) => [keyId, tokenId])).toEqual([
      [bot.id, undefined],
      [undefined, tokens[0].id],
      ['operator', undefined],
    ]);
    await ok(member.delete(`/v1/sessions/${session.id}`));
    expect((await member.verification(round)).checks.filter(({ status }) => status === 'failed')).toEqual([]);

    await member.limit(member, { maxStake: 500 });
    expect(
      await world.auditor.all(`/v1/operator-log?subjectId=${member.id}&actorId=${bot.id}`),
    ).toMatchObject([
      { action: 'limits-changed', actor: { id: bot.id, name: 'A key' }, details: { actAs: member.id } },
    ]);
  });

  test("a wallet's player stakes from its wallet", async () => {
    const wallet = await connectWallet(world.operator);
    try {
      const player = await wallet.newPlayer(5000, { externalId: 'with a wallet' });
      const member = bot.actingFor(player, external('with a wallet'));
      await member.open({ resume: true });
      const placed = await ok(member.bet(CURRENT, {}, keyed('bet')));
      const { round } = await member.finish(placed);
      expect((await ok(member.bet(CURRENT, {}, keyed('bet')))).round.id).toBe(round.id);
      expect(wallet.balanceOf(player)).toBe(4000 + round.seats[0].payout);
    } finally {
      wallet.close();
    }
  });
});

describe('refusals', () => {
  const readAs = (caller, name) => caller.get('/v1/players/me', { 'act-as': name });

  test('only a working key with the scope play may act, and no other learns who exists', async () => {
    const member = await newMember();
    const lacking = await world.operator.newKey(['read', 'accounts', 'keys']);
    for (const name of [member.id, member.actAs, NOBODY, 'external:nobody', '%']) {
      for (const caller of [lacking, world.auditor, member.own])
        expect((await readAs(caller, name)).body).toMatchObject({ status: 403, scope: 'play' });
      for (const token of [undefined, 'bj_wrong', 'bjk_wrong'])
        expect(await outcome(readAs(new Api(world.url, token), name))).toBe('401 unauthorized');
    }
    expect(await outcome(world.anyone.get('/v1/tables', { 'act-as': member.id }))).toBe('401 unauthorized');
    const { body } = await lacking.post('/v1/keys', { name: 'More', scopes: ['play'] });
    expect(body).toMatchObject({ status: 403, scope: 'play' });
  });

  test.each([
    ['', 400, "a player's id"],
    ['me', 400, "a player's id"],
    ['1234', 400, "a player's id"],
    ['external:', 400, "a player's id"],
    ['external:%00', 400, "a player's id"],
    [`external:${'x'.repeat(256)}`, 400, "a player's id"],
    ['external:100%', 400, 'percent-encoded'],
    ['external:%ff', 400, 'percent-encoded'],
    ['external:a b', 400, 'percent-encoded'],
    ['external:Zoë', 400, 'percent-encoded'],
    [[NOBODY, NOBODY], 400, 'once'],
    [NOBODY, 404, 'names no player'],
    ['external:nobody', 404, 'names no player'],
  ])('Act-As: %.30s is %i', async (name, status, cause) => {
    expect((await readAs(world.operator, name)).body).toMatchObject({
      status,
      errors: [{ pointer: '/Act-As', detail: expect.stringContaining(cause) }],
    });
  });

  test.each([
    ['revoked', revoke],
    ['expired', ({ id }) => world.sql(`UPDATE staff_keys SET expires_at = '2020-01-01' WHERE id = $1`, [id])],
  ])('a key that has been %s stops at once, though the replica remembers it', async (_, end) => {
    const requests = [
      (member) => member.act(CURRENT, 'stand'),
      (member) => member.act(CURRENT, 'no such action'),
      (member) => member.get('/v1/players/me'),
      (member) => member.actingFor({ id: NOBODY }).get('/v1/players/me'),
    ];
    for (const send of requests) {
      const key = await world.operator.newKey(['play']);
      const member = key.actingFor(await world.signUp());
      const session = await member.deal(await member.open(), HARD_16);
      await end(key);
      expect(await outcome(send(member))).toBe('401 unauthorized');
      expect((await world.auditor.session(session)).version).toBe(session.version);
    }
  });

  test('an erased player cannot be acted for, and its external id passes to whoever has it next', async () => {
    const [old, gone] = [await newMember(), await newMember()];
    for (const member of [old, gone]) {
      await member.play(await member.open());
      await erase(member);
    }
    for (const caller of [gone, gone, bot.actingFor(gone)])
      expect((await caller.bet(CURRENT)).body).toMatchObject({
        status: 404,
        errors: [{ pointer: '/Act-As' }],
      });

    const next = await newMember({ externalId: old.externalId });
    const { id } = await next.own.open();
    expect(await next.deal(CURRENT, HARD_16)).toMatchObject({ id, balance: 99_000 });
    expect((await next.read('/v1/players/me')).id).toBe(next.id);
  });
});

describe('streams', () => {
  test.each([
    ['its key is revoked', (key) => revoke(key)],
    ['its player is erased', (_, member) => erase(member)],
  ])('a stream or a ticket sees as the player, until %s', async (_, end) => {
    const key = await world.operator.newKey(['play', 'read']);
    const member = await newMember({ key });
    await member.open();
    const { url } = await ok(member.post('/v1/sessions/current/tickets'));
    const streams = [await watch(url), await watchAs(member, CURRENT)];
    const view = await member.deal(CURRENT, HARD_16);
    for (const stream of streams) expect(await stream.until(({ version }) => version === 1)).toEqual(view);
    await member.finish(view);

    await end(key, member);
    await eventually(() => streams.every(({ ended }) => ended));
    expect((await watch(url)).status).toBe(401);
  });

  test('a ticket that a key signs by itself needs the scope play too', async () => {
    const member = await newMember();
    const { id } = await member.open();
    const terms = `${Date.parse(await world.now()) + 60_000}.${member.id}`;
    const statuses = [];
    for (const key of [bot, await world.operator.newKey(['tables'])]) {
      const signature = createHmac('sha256', hash('sha256', key.token))
        .update(`${id} ${terms}`)
        .digest('base64url');
      const reply = await fetch(
        `${world.url}/v1/sessions/${id}/events?ticket=${key.id}.${terms}.${signature}`,
      );
      statuses.push(reply.status);
      await reply.body.cancel();
    }
    expect(statuses).toEqual([200, 401]);
  });

  test("a ticket cannot be turned into the key's own, or another member's", async () => {
    const [member, other] = [await newMember({ key: world.operator }), await newMember()];
    await member.open({ shared: true });
    const { url } = await ok(member.post('/v1/sessions/current/tickets'));
    for (const changed of [url.replace(`.${member.id}`, ''), url.replace(member.id, other.id)])
      expect((await watch(changed)).status).toBe(401);
  });
});

describe('external ids', () => {
  const AWKWARD = [
    'a/b c',
    '100%',
    '%2F',
    'x:y:',
    'Zoë?#&=+;,',
    ' edge ',
    '..',
    'me',
    'Case',
    'case',
    '🂡'.repeat(255),
  ];

  test('any that a player may have names it in the header, a path and a filter', async () => {
    await times(AWKWARD.length, async (index) => {
      const member = await newMember({ externalId: AWKWARD[index] });
      const [name, session] = [external(member.externalId), await member.open()];
      expect((await member.read('/v1/players/me')).id).toBe(member.id);
      for (const caller of [world.auditor, member, member.own]) {
        expect((await caller.read(`/v1/players/${name}`)).id).toBe(member.id);
        expect(await caller.all(`/v1/sessions?playerId=${name}`)).toMatchObject([{ id: session.id }]);
      }
    });
  });

  test("every path and filter that takes a player's id answers alike to both names", async () => {
    const member = await newMember();
    await member.play(await member.open());
    const inPath = operations.filter(({ path }) => path.startsWith('/v1/players/{id}'));
    const inFilter = operations.filter(({ parameters }) =>
      parameters?.some(({ name }) => name === 'playerId'),
    );
    expect([inPath.length > 10, inFilter.length > 5]).toEqual([true, true]);
    const answer = async (method, url) => {
      // An unknown field stops a write once its player has been found.
      const { status, body } = await world.operator.send(
        method,
        url,
        method === 'get' ? undefined : { unknown: 1 },
      );
      return [status, body.errors, body.data, body.rounds];
    };
    for (const { method, path } of [...inPath, ...inFilter]) {
      const url = (name) =>
        urlOf(path.startsWith('/v1/players/') ? path.replace('{id}', name) : `${path}?playerId=${name}`);
      expect([path, await answer(method, url(member.actAs))]).toEqual([
        path,
        await answer(method, url(member.id)),
      ]);
    }
  });

  test('a player cannot tell whether another has an external id', async () => {
    const [member, other] = [await newMember(), await newMember()];
    const session = await other.open({ shared: true });
    await other.play(session);
    const answer = async (request) => ({ ...(await request).body, requestId: undefined });
    const requests = [
      (caller, name) => caller.get(`/v1/players/${name}`),
      (caller, name) => caller.patch(`/v1/players/${name}/limits`, { unknown: 1 }),
      (caller, name) => caller.get(`/v1/sessions?playerId=${name}`),
      (caller, name) => caller.get(`/v1/rounds?sessionId=${session.id}&playerId=${name}`),
    ];
    for (const caller of [member, member.own])
      for (const send of requests)
        expect(await answer(send(caller, other.actAs))).toEqual(
          await answer(send(caller, 'external:nobody')),
        );
  });

  test('a grant is paid once under either name, and erasure leaves the external id in no row', async () => {
    const member = await newMember({ externalId: 'Erasable-4711' });
    const grant = (id) => world.operator.transfer({ id }, 'grant', 500, keyed('daily'));
    const first = await ok(grant(member.actAs));
    for (const name of [member.id, member.actAs, 'EXTERNAL%3AErasable-4711'])
      expect(await ok(grant(name))).toEqual(first);
    expect(await member.balance()).toBe(100_500);
    expect(await outcome(grant('external:erasable-4711'))).toBe('404 not-found');

    await member.play(await member.open());
    await member.limit({ id: member.actAs }, { maxStake: 500 });
    await erase({ id: member.actAs });
    const { rows: tables } = await world.sql(
      `SELECT tablename FROM pg_tables WHERE schemaname = current_schema()`,
    );
    expect(tables).toContainEqual({ tablename: 'operator_log' });
    for (const { tablename } of tables)
      expect(
        (await world.sql(`SELECT t::text FROM ${tablename} t WHERE t::text ILIKE '%erasable-4711%'`)).rows,
      ).toEqual([]);
  });
});

test('the typed client acts for a member with no state of its own', async () => {
  const { id, externalId } = await newMember({ externalId: 'Zoë 50%/x' });
  const client = () =>
    new BlackjackClient({ baseUrl: world.url, token: bot.token }).actAs(`external:${externalId}`);
  expect((await client().me()).id).toBe(id);
  const session = await client().openSession({ resume: true });
  await client().bet('current', [{ amount: 1000 }], { stackedCards: ['TS', '9D', 'TH', '8C'] });
  expect((await client().openSession({ resume: true })).id).toBe(session.id);
  expect(await client().act('current', 'stand')).toMatchObject({ id: session.id, balance: 101_000 });
});

test('a browser may send the header', async () => {
  const { headers } = await fetch(`${world.url}/v1/sessions`, {
    method: 'OPTIONS',
    headers: {
      origin: 'https://bot.example',
      'access-control-request-method': 'POST',
      'access-control-request-headers': 'act-as,authorization',
    },
  });
  expect(headers.get('access-control-allow-headers')).toContain('act-as');
});
