import { Api, keyed, ok, outcome } from '../../support/api.js';
import { useService } from '../../support/service.js';

const world = useService();
let player, operator;

const works = (...callers) => Promise.all(callers.map(async (api) => (await api.get('/v1/players/me')).ok));
const further = (body) => operator.newToken(player, { keepOthers: true, ...body });
const secondsUntil = async (time) => (Date.parse(time) - Date.parse(await world.now())) / 1000;

beforeEach(async () => ([player, operator] = [await world.livePlayer(), world.operator]));

describe('a key that expires', () => {
  const keyFor = async (seconds) => {
    const expiresAt = new Date(Date.parse(await world.now()) + seconds * 1000).toISOString();
    return Object.assign(await operator.newKey(['accounts'], { expiresAt }), { expiresAt });
  };
  const launched = async ({ code }) => ok(world.anyone.redeem(code));

  test('gives no token that outlives it, by any route', async () => {
    const key = await keyFor(100);
    const create = () => ok(key.post('/v1/players', { name: 'x' }, { 'idempotency-key': 'brief' }));
    const give = (body) => ok(key.post(`/v1/players/${player.id}/tokens`, { keepOthers: true, ...body }));
    const given = [
      await give(),
      await give({ expiresInSeconds: 3600 }),
      await launched(await key.launch(player)),
    ];
    expect(given.map(({ expiresAt }) => expiresAt)).toEqual(Array(3).fill(key.expiresAt));
    expect(await secondsUntil((await give({ expiresInSeconds: 20 })).expiresAt)).toBeCloseTo(20, -1);

    const holders = [...given, await create(), await create()].map(({ token }) => new Api(world.url, token));
    expect(await works(...holders)).toEqual(Array(5).fill(true));
    // An audit judges a token's moves by the expiry in the log.
    const [created] = await world.auditor.all(`/v1/operator-log?action=player-created&actorId=${key.id}`);
    expect(created.after.expiresAt).toBe(key.expiresAt);
    await world.passTime(100);
    expect(await works(...holders, player)).toEqual([...Array(5).fill(false), true]);
  });

  test('leaves no launch code that works after it', async () => {
    const { code } = await (await keyFor(30)).launch(player);
    await world.passTime(30);
    expect(await outcome(world.anyone.redeem(code))).toBe('401 unauthorized');
  });
});

describe('a token', () => {
  test('by default never expires and replaces the others', async () => {
    const [second, third] = [await further(), await operator.newToken(player)];
    expect([third.expiresAt, await works(player, second, third)]).toEqual([null, [false, false, true]]);
  });

  test('ends with its life, which is at least a second', async () => {
    const brief = await further({ expiresInSeconds: 600 });
    await world.passTime(540);
    expect(await works(brief)).toEqual([true]);
    await world.passTime(60);
    expect(await works(brief, player)).toEqual([false, true]);
    expect(await player.all('/v1/players/me/tokens')).toHaveLength(1);
    const tooBrief = operator.post(`/v1/players/${player.id}/tokens`, { expiresInSeconds: 0 });
    expect(await outcome(tooBrief)).toBe('400 invalid-request');
  });

  test('is one of at most 20 that are live, and the oldest goes', async () => {
    const tokens = [];
    while (tokens.length < 18) tokens.push(await further());
    await further({ expiresInSeconds: 1 });
    await world.passTime(1);
    await further();
    expect(await works(player)).toEqual([true]);
    await further();
    expect(await works(player, tokens[0])).toEqual([false, true]);
    expect(await tokens[0].all('/v1/players/me/tokens')).toHaveLength(20);
  });

  test('signs itself out as `current`, or another by its id', async () => {
    const [phone, tablet] = [await further(), await further()];
    const listed = await phone.all('/v1/players/me/tokens');
    expect(listed.filter(({ current }) => current)).toMatchObject([{ id: phone.tokenId }]);
    await ok(phone.delete(`/v1/players/me/tokens/${tablet.tokenId.toUpperCase()}`));
    expect((await ok(phone.delete('/v1/players/me/tokens/current'))).id).toBe(phone.tokenId);
    expect(await works(player, phone, tablet)).toEqual([true, false, false]);
  });

  test("is out of another player's reach", async () => {
    const [{ tokenId }, other] = [await further(), await world.livePlayer()];
    for (const request of [
      other.get(`/v1/players/${player.id}/tokens`),
      other.delete(`/v1/players/${player.id}/tokens/${tokenId}`),
      other.delete(`/v1/players/me/tokens/${tokenId}`),
      operator.delete(`/v1/players/${player.id}/tokens/current`),
    ])
      expect(await outcome(request)).toBe('404 not-found');
    expect(await player.all('/v1/players/me/tokens')).toHaveLength(2);
  });
});

describe('a launch', () => {
  test('gives a token for a day, once, and ends no other', async () => {
    const { url, code, expiresAt } = await operator.launch(player, { tableId: 'european' });
    const { origin, search, hash } = new URL(url);
    expect([origin, search, hash]).toEqual([world.url, '', expect.stringContaining(code)]);
    expect(await secondsUntil(expiresAt)).toBeCloseTo(60, -1);
    expect(await works(new Api(world.url, code))).toEqual([false]);

    const { status, body } = await world.anyone.redeem(code);
    expect([status, body]).toMatchObject([201, { playerId: player.id, tableId: 'european' }]);
    expect(await secondsUntil(body.expiresAt)).toBeCloseTo(86_400, -1);
    expect(await works(player, new Api(world.url, body.token))).toEqual([true, true]);
    for (const bad of [code, body.token, 'guess'])
      expect(await outcome(world.anyone.redeem(bad))).toBe('401 unauthorized');
  });

  test('is redeemed whatever credential comes with it, which never stands in for the code', async () => {
    await ok(operator.post(`/v1/players/${player.id}/tokens`));
    expect(await works(player)).toEqual([false]);
    for (const sender of [player, await world.signUp(), operator]) {
      const { code } = await operator.launch(player);
      expect((await ok(sender.redeem(code))).playerId).toBe(player.id);
      expect(await outcome(sender.redeem(code))).toBe('401 unauthorized');
    }
  });

  test("works for a minute, and the token's life starts when it is redeemed", async () => {
    const [early, late] = [
      await operator.launch(player, { expiresInSeconds: 300 }),
      await operator.launch(player),
    ];
    await world.passTime(45);
    const { expiresAt, tableId } = await ok(world.anyone.redeem(early.code));
    expect([await secondsUntil(expiresAt), tableId]).toEqual([expect.closeTo(300, -1), null]);
    await world.passTime(15);
    expect(await outcome(world.anyone.redeem(late.code))).toBe('401 unauthorized');
  });

  test('hands its language and returnUrl to whoever redeems it, and keeps the returnUrl out of the link', async () => {
    const returnUrl = 'https://casino.example/games?from=blackjack#top';
    const typed = {
      de: 'de',
      ' DE-at ': 'de-AT',
      de_DE: 'de-DE',
      'es_MX.UTF-8': 'es-MX',
      'zh-hant': 'zh-Hant',
    };
    for (const [language, tag] of Object.entries(typed)) {
      const { url, code } = await operator.launch(player, { language, returnUrl });
      expect(url).toBe(`${world.url}/#/launch?code=${code}&language=${tag}`);
      expect(await ok(world.anyone.redeem(code))).toMatchObject({ language: tag, returnUrl });
    }
    const plain = await ok(world.anyone.redeem((await operator.launch(player)).code));
    expect(plain).toMatchObject({ language: null, returnUrl: null });
  });

  test('refuses what is no language or no web page, and names the field', async () => {
    const refused = {
      language: ['German', 'de,en', '', 'd', 7, ['de'], 'de-'.repeat(20)],
      returnUrl: [
        ' JavaScript:alert(1)',
        'data:text/html,x',
        '/games',
        'casino.example',
        7,
        `https://a.example/${'x'.repeat(2000)}`,
      ],
    };
    for (const [name, values] of Object.entries(refused)) {
      for (const value of values) {
        const { status, body } = await operator.post(`/v1/players/${player.id}/launches`, { [name]: value });
        expect([value, status, body.errors?.[0].pointer]).toEqual([value, 400, `/${name}`]);
      }
    }
  });

  test('needs a player and a table that exist', async () => {
    for (const [id, body] of [[player.id, { tableId: 'nowhere' }], [crypto.randomUUID()], ['nobody']])
      expect(await outcome(operator.post(`/v1/players/${id}/launches`, body))).toBe('404 not-found');
  });
});

test('a keyed creation gives the same player a further token, in a key space of its own', async () => {
  await ok(operator.transfer(player, 'deposit', 1, keyed('order-1')));
  const create = (by, name = 'Ann') => by.post('/v1/players', { name, externalId: 'ann' }, keyed('order-1'));
  const [first, again] = [await create(operator), await create(await operator.newKey(['accounts']))];
  expect([again.status, again.headers['idempotent-replayed']]).toEqual([201, 'true']);
  expect(again.body).toEqual({ ...first.body, token: expect.not.stringContaining(first.body.token) });
  expect(await works(...[first, again].map(({ body }) => new Api(world.url, body.token)))).toEqual([
    true,
    true,
  ]);
  expect(await outcome(create(operator, 'Bob'))).toBe('422 idempotency-key-reused');
});

test("a keyed sign-up without a staff key never gives away another's player", async () => {
  const signUp = () => ok(world.anyone.post('/v1/players', { name: 'Ann' }, keyed('same')));
  expect((await signUp()).id).not.toBe((await signUp()).id);
});
