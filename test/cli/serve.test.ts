import { once } from 'node:events';
import http from 'node:http';
import { createServer } from 'node:net';
import { json } from 'node:stream/consumers';
import { Api, callersOf, eventually, ok, outcome, times } from '../support/api.js';
import { blackjack, serve } from '../support/command.js';
import { freshDatabase } from '../support/database.js';
import { freePort } from '../support/private-postgres.js';
import {
  blackjack as blackjackProcess,
  OPERATOR_KEY,
  serve as serveProcess,
  TEST_SETTINGS,
} from '../support/process.js';
import { watch, watchAs } from '../support/stream.js';

let database, service;

beforeAll(async () => (database = await freshDatabase()));
afterEach(() => service?.stop());
afterAll(() => database.drop());

async function start(env) {
  service = await serve({ ...database.env, ...env });
  return callersOf(service.url);
}

/** For signals, and for the log, which goes to the process's own output. */
async function startProcess(env) {
  service = await serveProcess({ ...database.env, ...env });
  service.stop = () => service.kill('SIGTERM');
  return callersOf(service.url);
}

async function expectOneLine(env, cause, run = blackjack) {
  const { code, stderr } = await run(['serve'], env);
  expect([code, stderr]).toEqual([1, expect.stringMatching(/^blackjack: .*\n$/)]);
  expect(stderr).toMatch(cause);
  expect(stderr).not.toContain('s3cret');
}

test.each(['serve', 'verify', 'simulate', 'edge', 'migrate', 'move'])('%s has help', async (command) => {
  expect(await blackjack([command, '--help'])).toMatchObject({
    code: 0,
    stdout: expect.stringContaining(`blackjack ${command}`),
  });
});

test.each([
  [{ PORT: 'http' }, /PORT must be a whole number/],
  [{ OPERATOR_KEY: 's3cret' }, /OPERATOR_KEY must be at least 24/],
  [{ OPERATOR_KEY, AUDITOR_KEY: OPERATOR_KEY }, /must differ/],
  [{ OPEN_SIGNUP: 'maybe' }, /OPEN_SIGNUP must be true or false/],
  [{ CORS_ORIGINS: 'example.com' }, /CORS_ORIGINS/],
  [{ TRUST_PROXY: 'true' }, /TRUST_PROXY/],
  [{ LOG_LEVEL: 'loud' }, /LOG_LEVEL/],
  [{ DATABASE_URL: 'mysql://u:s3cret@127.0.0.1/x' }, /DATABASE_URL must look like/],
  [{ DATABASE_URL: 'postgresql://u:s3cret@127.0.0.1/x' }, /OPERATOR_KEY is required/],
  [{ DATABASE_READ_URL: 'mysql://u:s3cret@127.0.0.1/x' }, /DATABASE_READ_URL must look like/],
  [{ DATABASE_READ_URL: 'postgresql://u:s3cret@127.0.0.1/x' }, /embedded database has no standby/],
  [{ DATA_DIR: process.execPath }, /Cannot use .* as DATA_DIR/],
])('%j gives one clear line', (env, cause) => expectOneLine(env, cause));

test('so do an unreachable database and a busy port', async () => {
  await expectOneLine(
    { ...TEST_SETTINGS, DATABASE_URL: `postgresql://u:s3cret@127.0.0.1:${await freePort()}/x` },
    /Cannot use PostgreSQL at 127.0.0.1/,
  );
  const squatter = createServer().listen(0, '127.0.0.1');
  await once(squatter, 'listening');
  // All that it opened before it came to listen must be closed, or the process would not end.
  await expectOneLine(
    { ...TEST_SETTINGS, ...database.env, PORT: squatter.address().port },
    /is in use/,
    blackjackProcess,
  );
  squatter.close();
});

// Windows ends a process at once, whatever the signal.
const posixTest = process.platform === 'win32' ? test.skip : test;

posixTest('SIGTERM finishes the request under way, ends streams cleanly and exits 0', async () => {
  const player = await (await startProcess()).signUp();
  const session = await player.open();
  const stream = await watchAs(player, session);
  const headers = {
    authorization: `Bearer ${player.token}`,
    'content-type': 'application/json',
    expect: '100-continue',
  };
  const request = http.request(`${service.url}/v1/sessions/${session.id}/bets`, { method: 'POST', headers });
  await once(request, 'continue');

  const ended = service.kill('SIGTERM');
  await eventually(() => stream.ended);
  const [response] = await once(request.end('{"bets":[{"amount":100}]}'), 'response');
  expect([response.statusCode, (await json(response)).version, stream.response.complete]).toEqual([
    201,
    1,
    true,
  ]);
  expect((await ended).code).toBe(0);
});

test('logs are JSON with the request id and no secret, and metrics count the chips', async () => {
  const { signUp, operator } = await startProcess({ LOG_LEVEL: 'trace' });
  const player = await signUp();
  const session = await player.deal(await player.open(), 'TS 9D QH 8C');
  const { url } = await ok(player.post(`/v1/sessions/${session.id}/tickets`));
  (await watch(url)).close();
  await player.get(`/v1/players/${player.token}?token=${player.token}`);
  const { requestId } = (await player.act(session, 'even-money')).body;
  const { round } = await ok(player.act(session, 'stand'));

  const { text } = await operator.get('/metrics');
  const expected = [
    'rounds_total{kind="sandbox"} 1',
    'chips_wagered_total{kind="sandbox"} 1000',
    'chips_paid_total{kind="sandbox"} 2000',
  ];
  expected.push(
    'http_requests_total{method="POST",route="/v1/sessions/:id/actions",status="409"} 1',
    'http_request_duration_seconds_bucket',
  );
  for (const line of [...expected, 'command_retries_total', 'pool_waiting', 'timer_lag_seconds'])
    expect(text).toContain(`blackjack_${line}`);

  await service.prints(/"\/metrics".*\n/);
  const { stdout } = await service.kill('SIGTERM');
  const lines = stdout
    .slice(stdout.indexOf('{'))
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  expect(lines.find((line) => line.requestId === requestId)).toMatchObject({
    status: 409,
    caller: player.id,
    id: session.id,
  });
  for (const secret of [player.token, OPERATOR_KEY, url.split('.').at(-1), round.shoe.serverSeed, '"8C"'])
    expect(stdout).not.toContain(secret);
});

test('with sign-up and the pages off, only the operator makes players and / is not found', async () => {
  const { anyone, auditor, livePlayer } = await start({ OPEN_SIGNUP: 'false', WEB_UI: 'false' });
  expect(await outcome(anyone.post('/v1/players', { name: 'x' }))).toBe('401 unauthorized');
  expect(await outcome(auditor.post('/v1/players', { name: 'x' }))).toBe('403 forbidden');
  expect(await (await livePlayer(10)).balance()).toBe(10);
  expect(await outcome(anyone.get('/'))).toBe('404 not-found');
});

describe('limits', () => {
  const burst = async (count, send) => new Set(await times(count, (index) => outcome(send(index))));

  test('each credential has its own rate, and probes have none', async () => {
    const { signUp, anyone } = await start({ RATE_LIMIT_PER_SECOND: '5' });
    const [greedy, other] = [await signUp(), await signUp()];
    await greedy.balance();
    expect(await burst(40, () => greedy.get('/v1/players/me'))).toEqual(new Set(['200', '429 rate-limited']));
    expect(await other.balance()).toBe(100_000);
    expect(await burst(20, () => anyone.get('/health/ready'))).toEqual(new Set(['200']));
  });

  test('sign-ups and wrong credentials are stricter, by the address that a trusted proxy gives', async () => {
    const { anyone, operator } = await start({ RATE_LIMIT_PER_SECOND: '1000', TRUST_PROXY: '127.0.0.1' });
    const from = (address) => ({ 'x-forwarded-for': address });
    expect(await burst(50, () => anyone.post('/v1/players', { name: 'x' }, from('192.0.2.1')))).toContain(
      '429 rate-limited',
    );
    expect(await outcome(anyone.post('/v1/players', { name: 'x' }, from('192.0.2.2')))).toBe('201');

    await ok(operator.get('/v1/players'));
    const guesses = [];
    for (let guess = 0; guess < 50; guess++)
      guesses.push(
        await outcome(new Api(service.url, `wrong-${guess}`).get('/v1/players', from(`2001:db8::${guess}`))),
      );
    expect(new Set(guesses)).toEqual(new Set(['401 unauthorized', '429 rate-limited']));
    await ok(operator.get('/v1/players', from('2001:db8::1')));
  });

  test("an untrusted client's X-Forwarded-For is ignored", async () => {
    const { anyone } = await start({ RATE_LIMIT_PER_SECOND: '5' });
    expect(
      await burst(40, (index) => anyone.get('/v1/tables', { 'x-forwarded-for': `192.0.2.${index}` })),
    ).toContain('429 rate-limited');
  });

  test('work beyond the queue is shed with 503, and what is accepted is whole', async () => {
    const player = await (await start({ MAX_QUEUE: '2' })).signUp();
    const replies = await times(90, () => player.post('/v1/sessions'));
    expect(new Set(await Promise.all(replies.map(outcome)))).toEqual(new Set(['201', '503 unavailable']));
    for (const { status, headers } of replies) if (status === 503) expect(headers['retry-after']).toBe('1');
    expect((await player.all('/v1/sessions')).length).toBeGreaterThan(0);
  });
});
