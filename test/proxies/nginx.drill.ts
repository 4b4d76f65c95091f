import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import https from 'node:https';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { connect } from 'node:tls';
import { parseEnv } from 'node:util';
import { callersOf, eventually, ok, times } from '../support/api.js';
import { serve } from '../support/command.js';
import { migratedDatabase } from '../support/database.js';
import { documented } from '../support/manual.js';
import { defaultNginx, privateNginx } from '../support/private-nginx.js';
import { freePort } from '../support/private-postgres.js';
import { serve as serveProcess } from '../support/process.js';
import { describeOnServer } from '../support/replicas.js';

const HOST = 'play.example.com';
const FORGED = { 'x-forwarded-host': 'forged.example', 'x-forwarded-proto': 'http' };

describeOnServer('the nginx configuration in the manual', () => {
  const settings = parseEnv(documented('Behind a proxy', 'proxy.md')[0]);
  let database, service, world, nginx, port, ca;

  const start = async (env) => {
    await service?.stop();
    service = await serve({ ...database.env, ...settings, PORT: new URL(service.url).port, ...env });
    world = callersOf(service.url);
  };

  beforeAll(async () => {
    database = await migratedDatabase();
    // The first test kills it.
    service = await serveProcess({ ...database.env, ...settings, PORT: await freePort() });
    service.stop = service.kill;
    world = callersOf(service.url);
    port = await freePort();
    nginx = await privateNginx((folder) => {
      const files = ['-keyout', join(folder, 'blackjack.key'), '-out', join(folder, 'blackjack.crt')];
      const request = `req -x509 -newkey rsa:2048 -nodes -subj /CN=${HOST} -addext subjectAltName=DNS:${HOST}`;
      execFileSync('openssl', [...request.split(' '), ...files], { stdio: 'ignore' });
      // Only the ports and folders differ.
      return documented('nginx', 'proxy.md')[0]
        .replace('listen 443', `listen 127.0.0.1:${port}`)
        .replace('127.0.0.1:3000', new URL(service.url).host)
        .replaceAll(/\/var\/log\/nginx|\/etc\/ssl\/\w+/g, folder);
    });
    ca = nginx.read('blackjack.crt');
  });

  afterAll(async () => {
    await Promise.all([nginx.stop(), service.stop()]);
    await database.drop();
  });

  /** Goes to our own nginx, as if the host name led there. */
  async function open(method, url, { token, headers, body, from } = {}) {
    const { pathname, search } = new URL(url, `https://${HOST}`);
    const request = https.request({
      ...{ host: '127.0.0.1', port, servername: HOST, ca, localAddress: from, agent: false },
      method,
      path: pathname + search,
      headers: {
        host: HOST,
        ...(token && { authorization: `Bearer ${token}` }),
        ...(body && { 'content-type': 'application/json' }),
        ...headers,
      },
    });
    const [response] = await once(request.end(body && JSON.stringify(body)), 'response');
    return response;
  }
  const read = async (...request) => JSON.parse(await text(await open(...request)));

  test("a ticket's stream passes at once, and its ticket is in no log even when the replica dies", async () => {
    const player = await world.livePlayer();
    const session = await player.open();
    const { url } = await read('POST', `/v1/sessions/${session.id}/tickets`, { token: player.token });
    expect(url).toMatch(`https://${HOST}/v1/sessions/${session.id}/events?ticket=`);
    let events = '';
    (await open('GET', url)).on('data', (data) => (events += data)).on('error', () => {});
    const { version } = await ok(player.bet(session));
    await eventually(() => events.includes(`id: ${version}\n`));

    await service.kill();
    expect((await open('GET', url)).statusCode).toBe(502);
    await start();
    await eventually(() => nginx.read('access.log').includes('/events" 502'));
    const logs = nginx.read('access.log') + nginx.read('error.log');
    expect(logs).not.toContain(new URL(url).searchParams.get('ticket'));
  });

  test('an export is whole, and is refused to a client that could not tell', async () => {
    const player = await world.livePlayer();
    await player.play(await player.open());
    const { token } = world.auditor;
    for (const path of ['/v1/rounds/export', '/v1/ledger/export', '/v1/journal/export']) {
      const direct = await world.auditor.get(path);
      expect(direct.text).toContain(player.id);
      expect(await text(await open('GET', path, { token }))).toBe(direct.text);
    }
    const socket = connect({ host: '127.0.0.1', port, servername: HOST, ca });
    socket.write(`GET /v1/rounds/export HTTP/1.0\r\nAuthorization: Bearer ${token}\r\n\r\n`);
    expect(await text(socket)).toMatch(/^HTTP\/1.1 505 /);
  });

  test("PUBLIC_URL names tickets even behind nginx's defaults", async () => {
    const bare = await defaultNginx(service.url);
    const player = (await world.livePlayer()).at(bare.url);
    const { id } = await player.open();
    const { url } = await ok(player.post(`/v1/sessions/${id}/tickets`)).finally(() => bare.stop());
    expect(new URL(url).origin).toBe(`https://${HOST}`);
  });

  test('without PUBLIC_URL, tickets and launches name the proxy, whatever the visitor forwards', async () => {
    await start({ PUBLIC_URL: undefined });
    const player = await world.livePlayer();
    const { id } = await player.open();
    const ticket = await read('POST', `/v1/sessions/${id}/tickets`, { token: player.token, headers: FORGED });
    const launch = await read('POST', `/v1/players/${player.id}/launches`, {
      token: world.operator.token,
      headers: FORGED,
      body: {},
    });
    expect([ticket, launch].map(({ url }) => new URL(url).origin)).toEqual(Array(2).fill(`https://${HOST}`));
    const redeemed = await open('POST', '/v1/tokens', { body: { code: launch.code } });
    expect(redeemed.statusCode).toBe(201);
  });

  test("a visitor's own X-Forwarded-For escapes no limit, and uses up nobody else's", async () => {
    await start({ RATE_LIMIT_PER_SECOND: '100' });
    const signUp = async (from, forged) => {
      const request = { from, headers: { 'x-forwarded-for': forged }, body: { name: 'A visitor' } };
      return (await open('POST', '/v1/players', request)).resume().statusCode;
    };
    expect(await times(60, (index) => signUp('127.0.0.2', `127.0.1.${index}`))).toContain(429);
    await times(60, () => signUp('127.0.0.2', '127.0.0.3'));
    expect(await signUp('127.0.0.3', '127.0.0.2')).toBe(201);
  });
});
