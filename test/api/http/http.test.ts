import { Api, eventually, ok, outcome, times } from '../../support/api.js';
import { metric } from '../../support/metrics.js';
import { useService } from '../../support/service.js';

const world = useService({ RATE_LIMIT_PER_SECOND: '1000', TRUST_PROXY: '127.0.0.1' });

const send = (method, path, { token } = {}) =>
  fetch(world.url + path, { method, headers: token ? { authorization: `Bearer ${token}` } : {} });

// First, while nothing has been counted.
test('counters are at zero before their first use', async () => {
  const bets = (status) =>
    `http_requests_total{method="POST",route="/v1/sessions/:id/bets",status="${status}"}`;
  const ofPlay = ['rounds_total', 'chips_wagered_total', 'chips_paid_total'].flatMap((name) => [
    `${name}{kind="live"}`,
    `${name}{kind="sandbox"}`,
  ]);
  for (const series of [...ofPlay, 'command_retries_total', ...[201, 500, 503].map(bets)])
    expect([series, await metric(world.auditor, series)]).toEqual([series, 0]);
});

test.each([
  ['/health/live', 'anyone', 200],
  ['/health/ready', 'anyone', 200],
  ['/v1/tables/classic', 'anyone', 200],
  ['/v1/ledger/export?format=csv', 'auditor', 200],
  ['/v1/players', 'anyone', 401],
  ['/v1/nothing', 'anyone', 404],
])('HEAD %s by %s is %i, with the headers of a GET', async (path, caller, status) => {
  const [head, get] = [await send('HEAD', path, world[caller]), await send('GET', path, world[caller])];
  await get.text();
  expect([head.status, get.status]).toEqual([status, status]);
  for (const name of ['content-type', 'content-disposition', 'cache-control'])
    expect(head.headers.get(name)).toBe(get.headers.get(name));
});

test('HEAD of a stream ends, and keeps no slot', async () => {
  const player = await world.livePlayer();
  const { status, headers } = await send('HEAD', `/v1/sessions/${(await player.open()).id}/events`, player);
  expect([status, headers.get('content-type')]).toEqual([200, expect.stringMatching(/^text\/event-stream/)]);
  await eventually(async () => (await metric(world.auditor, 'open_streams')) === 0);
});

test.each([
  ['PUT', '/v1/tables', 'GET HEAD OPTIONS POST'],
  ['POST', '/v1/tables/classic?limit=1', 'DELETE GET HEAD OPTIONS PATCH'],
  ['GET', '/v1/sessions/any/bets', 'OPTIONS POST'],
  ['DELETE', '/health/live/', 'GET HEAD OPTIONS'],
])('%s %s is 405, and Allow has %s', async (method, path, allowed) => {
  const reply = await send(method, path);
  expect([reply.status, (await reply.json()).code]).toEqual([405, 'method-not-allowed']);
  expect(reply.headers.get('allow').split(', ').sort().join(' ')).toBe(allowed);
});

test.each(['GET', 'POST', 'PUT'])('%s of a path that no method has is 404', async (method) => {
  const { status, headers } = await send(method, '/v1/nothing');
  expect([status, headers.get('allow')]).toEqual([404, null]);
});

test('another origin may read Date', async () => {
  const { headers } = await world.anyone.get('/v1/tables', { origin: 'https://play.example' });
  expect(Date.parse(headers.date)).not.toBeNaN();
  expect(headers['access-control-expose-headers'].split(', ')).toContain('Date');
});

test('a challenge says invalid_token only if a credential was sent', async () => {
  const replaced = await world.livePlayer();
  const session = await replaced.open();
  await ok(world.operator.post(`/v1/players/${replaced.id}/tokens`));
  const refusals = [
    await world.anyone.get('/v1/players/me'),
    await new Api(world.url, 'wrong').get('/v1/players/me'),
    await replaced.bet(session),
    await world.anyone.get(`/v1/sessions/${session.id}/events?ticket=wrong`),
  ];
  expect(refusals.map(({ headers }) => headers['www-authenticate'])).toEqual([
    'Bearer',
    ...Array(3).fill('Bearer error="invalid_token"'),
  ]);
});

test.each([
  ['IPv4', (client, port) => `192.0.2.${client}:${port}`],
  ['IPv6', (client, port) => `[2001:db8:${client}::1]:${port}`],
  ['a chain of proxies', (client, port) => `198.51.100.${client}:${port}, 127.0.0.1:${port}`],
])('X-Forwarded-For with ports, for %s, is counted by its address', async (_, forwardedFor) => {
  const signUp = (client, port) =>
    outcome(
      world.anyone.post('/v1/players', { name: 'x' }, { 'x-forwarded-for': forwardedFor(client, port) }),
    );
  expect(await times(40, (index) => signUp(1, 5000 + index))).toContain('429 rate-limited');
  expect(await times(5, (index) => signUp(2, 5000 + index))).toEqual(Array(5).fill('201'));
});

describe('CSV', () => {
  const rowsOf = async (path) => (await world.auditor.get(path)).text.trim().split('\r\n');

  test('a name is no formula where the separator is a semicolon', async () => {
    const player = await world.livePlayer(1000, 'x;=1+1;');
    await player.play(await player.open());
    const [, row] = await rowsOf(`/v1/rounds/export?format=csv&playerId=${player.id}`);
    expect(row).toContain(`,"x;'=1+1;",`);
  });

  test('a column of the ledger tells live chips from play chips', async () => {
    const players = [await world.livePlayer(), await world.signUp()];
    const [header, ...rows] = await rowsOf('/v1/ledger/export?format=csv');
    const sandboxCell = ({ id }) =>
      rows
        .find((row) => row.startsWith(id))
        .split(',')
        .at(8);
    expect(header).toBe(
      'playerId,sequence,type,amount,balanceAfter,roundId,reference,createdAt,sandbox,currency,brand,externalId',
    );
    expect(players.map(sandboxCell)).toEqual(['false', 'true']);
  });
});
