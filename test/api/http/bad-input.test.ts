import { randomUUID } from 'node:crypto';
import { connect } from 'node:net';
import { text } from 'node:stream/consumers';
import { keyed, ok, outcome } from '../../support/api.js';
import { operations } from '../../support/contract.js';
import { useService } from '../../support/service.js';

const world = useService({ CORS_ORIGINS: 'https://play.example.com/' });
let player, session;

beforeAll(async () => {
  player = await world.signUp();
  session = await player.open({ tableId: 'las-vegas' });
});

afterEach(async () => {
  expect(await player.session(session)).toEqual(session);
  expect(await player.ledger()).toHaveLength(1);
});

const postBets = (raw, headers) => player.post(`/v1/sessions/${session.id}/bets`, Buffer.from(raw), headers);
const pointers = async (request) => (await request).body.errors?.map(({ pointer }) => pointer);

test.each([
  '0',
  '-0',
  '-100',
  '100.5',
  '1e30',
  '1e999',
  '9007199254740993',
  '"100"',
  'true',
  '[100]',
  '{}',
  '{"valueOf":1}',
])('the amount %s is refused wherever it is sent', async (amount) => {
  const requests = [
    postBets(`{"bets":[{"amount":${amount}}]}`),
    postBets(`{"bets":[{"amount":100,"sideBets":{"luckyLucky":${amount}}}]}`),
    player.post(
      `/v1/sessions/${session.id}/actions`,
      Buffer.from(`{"action":"insurance","amount":${amount}}`),
    ),
    world.operator.post(
      `/v1/players/${player.id}/transfers`,
      Buffer.from(`{"type":"deposit","amount":${amount}}`),
    ),
    world.operator.post('/v1/tables', Buffer.from(`{"id":"t","maxBet":${amount}}`)),
  ];
  for (const request of requests) expect(await outcome(request)).toBe('400 invalid-request');
});

test.each([
  ['broken JSON', '{"bets":', ['']],
  ['a list', '[]', ['']],
  ['null', 'null', ['']],
  ['bytes that are not UTF-8', Buffer.from([0x7b, 0xff, 0x7d]), ['']],
  ['no body', '', ['/bets']],
  ['no bets', '{"bets":[]}', ['/bets']],
  ['a null bet', '{"bets":[null]}', ['/bets']],
  ['a list for a bet', '{"bets":[[{"amount":100}]]}', ['/bets']],
  ['an object for the bets', '{"bets":{"amount":100}}', ['/bets']],
  ['eight bets', JSON.stringify({ bets: Array(8).fill({ amount: 100 }) }), ['/bets']],
  ['deep nesting', `{"bets":${'['.repeat(30_000)}${']'.repeat(30_000)}}`, ['/bets/0/0/0/0/0']],
  ['unknown fields', '{"bets":[{"amount":100,"a/b":1}],"tip":1}', ['/tip', '/bets/0/a~1b']],
  ['__proto__', '{"bets":[{"amount":100}],"__proto__":{}}', ['/__proto__']],
  ['constructor', '{"bets":[{"amount":100,"constructor":1}]}', ['/bets/0/constructor']],
  ['a comma in the client seed', '{"bets":[{"amount":100}],"clientSeed":"a,b"}', ['/clientSeed']],
  ['a card that is none', '{"bets":[{"amount":100}],"stackedCards":["1X"]}', ['/stackedCards']],
])('%s is a 400 that points at the fault', async (_, body, expected) => {
  expect(await pointers(postBets(body))).toEqual(expected);
});

test.each(['a\0b', '\ud800', 'two\nlines', ' ', 'x'.repeat(300), 7])(
  'the text %j is refused',
  async (value) => {
    expect(await pointers(world.operator.post('/v1/players', { name: value, externalId: value }))).toEqual([
      '/name',
      '/externalId',
    ]);
    expect(await pointers(world.operator.post('/v1/tables', { id: value, name: value }))).toEqual([
      '/id',
      '/name',
    ]);
    const transfer = { type: 'deposit', amount: 1, reference: value };
    expect(await pointers(world.operator.post(`/v1/players/${player.id}/transfers`, transfer))).toEqual([
      '/reference',
    ]);
  },
);

const refusedByRouter = { '%ff': '400 invalid-request', ['x'.repeat(600)]: '404 not-found' };

test.each(['junk', '%00', "1';--", '%F0%9F%83%8F', ...Object.keys(refusedByRouter)])(
  'the id %s is refused like an unknown id on every route',
  async (id) => {
    for (const { method, path, ...operation } of operations.filter((operation) =>
      operation.path.includes('{id}'),
    )) {
      const caller = operation['x-roles'].includes('operator') ? world.operator : player;
      const answerTo = (id) => outcome(caller.send(method, path.replace(/\{\w+\}/g, id)));
      const expected = refusedByRouter[id] ?? (await answerTo(randomUUID()));
      expect([path, await answerTo(id)]).toEqual([path, expected]);
    }
  },
);

test.each(['%00', '-1', '1.5', 'x%20y', '2030-02-30', 'a&cursor=b', 'eyJhIjoxfQ!'])(
  '%s is a 4xx in every query parameter',
  async (value) => {
    const takesValue = (name) =>
      (['externalId', 'name', 'actorName', 'reference', 'reason'].includes(name) && value !== '%00') ||
      (name === 'brand' && /^\d[\d.-]*$|&/.test(value)) ||
      (['tableId', 'subjectId', 'actorId', 'id'].includes(name) && /^[\w-]+$|&/.test(value));
    for (const { method, path, parameters = [] } of operations) {
      for (const { name } of parameters.filter((parameter) => parameter.in === 'query')) {
        if (takesValue(name)) continue;
        const url = `${path.replace(/\{\w+\}/g, player.id)}?${name}=${value}`;
        expect([url, await outcome(world.operator.send(method, url))]).toEqual([url, '400 invalid-request']);
      }
    }
  },
);

test("one list refuses another's cursor, a backward period and an unknown parameter", async () => {
  const { nextCursor } = await world.anyone.read('/v1/tables?limit=1');
  for (const query of [`cursor=${nextCursor}`, 'from=2030-01-02&to=2030-01-01', 'limit=201', 'player=me']) {
    expect(await outcome(player.get(`/v1/rounds?${query}`))).toBe('400 invalid-request');
  }
});

test("the framework's own errors are problems, with CORS and the request id", async () => {
  const origin = { origin: 'https://play.example.com' };
  const cases = [
    [postBets(`"${'x'.repeat(65_536)}"`, origin), 'too-large'],
    [
      postBets('bets=1', { ...origin, 'content-type': 'application/x-www-form-urlencoded' }),
      'unsupported-media-type',
    ],
    [
      postBets('{}', { ...origin, 'content-type': 'application/json; charset=nope' }),
      'unsupported-media-type',
    ],
    [player.get('/v1/nothing', origin), 'not-found'],
    [player.send('put', '/v1/tables', {}, origin), 'method-not-allowed'],
    [player.get('/v1/rounds/%zz', origin), 'invalid-request', '*'],
    [player.bet(session, {}, { ...origin, ...keyed('k'.repeat(256)) }), 'invalid-request'],
    [player.post(`/v1/sessions/${session.id}/tickets`, { a: 1 }, origin), 'invalid-request'],
  ];
  for (const [request, code, allowed = origin.origin] of cases) {
    const { body, type, headers } = await request;
    expect([body.code, type, body.requestId]).toEqual([
      code,
      'application/problem+json',
      headers['x-request-id'],
    ]);
    expect(headers).toMatchObject({
      'access-control-allow-origin': allowed,
      'x-content-type-options': 'nosniff',
    });
    expect(headers['access-control-expose-headers']).toContain('Idempotent-Replayed');
  }
});

test.each([
  ['?finsh=true', undefined, '/finsh'],
  ['?finish=', undefined, '/finish'],
  ['', { reasons: 'x' }, '/reasons'],
  ['', ['finish'], ''],
])('a DELETE with the query "%s" and the body %j is refused', async (query, body, pointer) => {
  expect(await pointers(player.delete(`/v1/sessions/${session.id}${query}`, body))).toEqual([pointer]);
});

test('a preflight succeeds for a listed origin only', async () => {
  const preflight = (origin) =>
    fetch(`${world.url}/v1/sessions`, {
      method: 'OPTIONS',
      headers: { origin, 'access-control-request-headers': 'idempotency-key' },
    });
  const { status, headers } = await preflight('https://play.example.com');
  expect([status, headers.get('access-control-allow-headers')]).toEqual([204, 'idempotency-key']);
  expect(
    (await preflight('https://other.example.com')).headers.get('access-control-allow-origin'),
  ).toBeNull();
});

test.each([
  ['what is not HTTP', 'hello\r\n\r\n', 'invalid-request'],
  ['a request that never finishes', 'GET /v1/tables HTTP/1.1\r\n', 'request-timeout'],
])('%s gets a problem', async (_, sent, code) => {
  const socket = connect(new URL(world.url).port, '127.0.0.1');
  socket.write(sent);
  expect(JSON.parse((await text(socket)).split('\r\n\r\n')[1]).code).toBe(code);
});

test('input is forgiven where its meaning is plain', async () => {
  const own = await world.signUp("=Robert'); DROP TABLE players;-- 🂡");
  const sessions = '/v1/sessions';
  await ok(own.post(sessions, Buffer.from(''), { 'content-type': 'text/plain' }));
  await ok(
    own.post(sessions, Buffer.from('\ufeff{"tableId":"CLASSIC","shared":null}'), {
      'content-type': 'Application/JSON; charset=UTF-8',
    }),
  );
  await ok(own.post(sessions, Buffer.from('\ufeff{}', 'utf16le')));
  expect((await own.read(`/v1/players/${own.id.toUpperCase()}`)).name).toBe(
    "=Robert'); DROP TABLE players;-- 🂡",
  );
  const latin = { 'content-type': 'application/json; charset=iso-8859-1' };
  expect(
    (await ok(world.anyone.post('/v1/players', Buffer.from('{"name":"é"}', 'latin1'), latin))).name,
  ).toBe('é');
});
