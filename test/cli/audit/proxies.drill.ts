import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer, request as send } from 'node:http';
import { createServer as createTlsServer } from 'node:https';
import { connect } from 'node:net';
import { join } from 'node:path';
import { ok } from '../../support/api.js';
import { fails, passes, throughRelay, useAuditors } from '../../support/auditing.js';
import { removeFolder, temporaryFolder } from '../../support/database.js';
import { wholeJournal } from '../../support/journal.js';
import { AUDITOR_KEY, blackjack } from '../../support/process.js';
import { useService } from '../../support/service.js';

const world = useService();
const newAuditor = useAuditors();
let player, session, direct;

beforeAll(async () => {
  player = await world.livePlayer();
  session = await player.open();
  for (let played = 0; played < 8; played++) await player.play(session);
  // Its stakes come after all that the journal has.
  const guest = await world.signUp();
  await world.nextMoment();
  await guest.deal(await guest.open(), '8S 6D 8H 9C 2D 3D 5C 4H', 'split double');
  direct = await newAuditor()(world.url);
});

const firstLines = (body, count) =>
  String(body)
    .split(/(?<=\n)/)
    .slice(0, count)
    .join('');

describe('a reply that is cut and looks whole', () => {
  /** Gives the run, and how many replies were made shorter. */
  async function cutting(audit, shorten) {
    let cuts = 0;
    const spoil = (url, body, response) => {
      const shorter = shorten(url, body) ?? body;
      if (Buffer.byteLength(shorter) < body.length) cuts++;
      return response.end(shorter);
    };
    const run = await throughRelay(world.url, spoil, audit);
    expect(cuts).toBeGreaterThan(0);
    return run;
  }

  test.each([
    [
      'every export, after three lines',
      (url, body) => (url.includes('/export') ? firstLines(body, 3) : null),
    ],
    ['the journal, before its first line', (url) => (url.includes('journal/export') ? '' : null)],
  ])('%s: the audit is the same', async (_, shorten) => {
    expect(direct).toMatchObject(passes('8 rounds'));
    expect(await cutting(newAuditor(), shorten)).toEqual(direct);
  });

  test('every reply, half-way through at its first try: the audit passes, with old history too', async () => {
    const audit = newAuditor();
    await audit(world.url);
    await ok(world.operator.transfer(player, 'deposit', 1));
    const seen = new Set();
    const shorten = (url, body) => {
      const kind = url.replace(/from=[^&]*/, '');
      return seen.has(kind) ? null : (seen.add(kind), body.subarray(0, body.length / 2));
    };
    expect(await cutting(audit, shorten)).toMatchObject(passes('1 transfers[^]*Read again: all'));
    expect([...seen].join()).toMatch(/checkpoint.*tile.*players/);
  });

  test("the ledger's end, so often that it is never reached: nobody is blamed", async () => {
    const guest = await world.signUp();
    await wholeJournal(world.auditor);
    for (let dealt = 0; dealt < 12; dealt++) await guest.deal(await guest.open(), 'TS 9D KH 9C');
    const shorten = (url, body) =>
      url.includes('ledger/export') ? firstLines(body, 2 + url.includes('to=')) : null;
    const audit = newAuditor();
    expect(await cutting(audit, shorten)).toMatchObject(passes());
    expect(await audit(world.url)).toMatchObject(passes('New ledger entries: [1-9]'));
  });

  test('always in the same place: the audit is unfinished, and accuses nobody', async () => {
    const run = await cutting(newAuditor(), (url, body) =>
      url.includes('ledger/export') ? body.subarray(0, 20) : null,
    );
    expect(run).toMatchObject({ code: 2, stderr: expect.stringContaining('keeps breaking off') });
    expect(run.stdout).not.toContain('FAULT');
  });

  test('does not excuse entries that are missing', async () => {
    const audit = newAuditor();
    await audit(world.url);
    const last = (await wholeJournal(world.auditor)).length - 1;
    await world.tamper(
      `CREATE TABLE taken AS SELECT * FROM journal WHERE index = 3; DELETE FROM journal WHERE index = 3`,
    );
    const run = await throughRelay(
      world.url,
      (url, _, response) => url.includes('journal/export') && response.end(),
      audit,
    );
    await world.tamper('INSERT INTO journal TABLE taken');
    expect(run).toMatchObject(fails('entry 3 is missing'));
    expect(run.stdout).not.toContain(`entry ${last} is missing`);
  });
});

describe('the proxy settings', () => {
  const folder = temporaryFolder();
  const certificate = join(folder, 'crt');
  const portOf = (server) => server.address().port;
  let asked, proxy, secure, proxyUrl;

  const forward = (request, response) => {
    const { pathname, search } = new URL(request.url, world.url);
    send(world.url + pathname + search, { headers: request.headers }, (reply) =>
      reply.pipe(response.writeHead(reply.statusCode, reply.headers)),
    ).end();
  };
  const audit = (url, env) =>
    blackjack(['audit', url, '--state', newAuditor().state], {
      AUDITOR_KEY,
      NODE_EXTRA_CA_CERTS: certificate,
      ...env,
    });

  beforeAll(async () => {
    const command =
      'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout key -out crt -subj /CN=localhost';
    execFileSync('openssl', command.split(' '), { cwd: folder, stdio: 'pipe' });
    secure = createTlsServer(
      { key: readFileSync(join(folder, 'key')), cert: readFileSync(certificate) },
      forward,
    );
    proxy = createServer((request, response) => {
      asked.add(new URL(request.url).origin);
      forward(request, response);
    }).on('connect', ({ url }, socket) => {
      asked.add(`CONNECT ${url}`);
      const onward = connect(portOf(secure), '127.0.0.1', () => socket.write('HTTP/1.1 200 OK\r\n\r\n'));
      socket
        .on('error', () => onward.destroy())
        .pipe(onward.on('error', () => socket.destroy()))
        .pipe(socket);
    });
    for (const server of [secure, proxy]) await once(server.listen(0, '127.0.0.1'), 'listening');
    proxyUrl = `http://127.0.0.1:${portOf(proxy)}`;
  });
  beforeEach(() => (asked = new Set()));

  afterAll(() => {
    for (const server of [secure, proxy]) server.close();
    removeFolder(folder);
  });

  test('HTTPS_PROXY gets a tunnel', async () => {
    expect(await audit(`https://localhost:${portOf(secure)}`, { HTTPS_PROXY: proxyUrl })).toMatchObject(
      passes(),
    );
    expect([...asked]).toEqual([`CONNECT localhost:${portOf(secure)}`]);
  });

  test('HTTP_PROXY gets the requests, unless NO_PROXY names the host', async () => {
    const NO_PROXY = `other.example,${new URL(world.url).hostname}`;
    expect(await audit(world.url, { HTTP_PROXY: proxyUrl, NO_PROXY })).toMatchObject(passes());
    expect([...asked]).toEqual([]);
    expect(await audit(world.url, { HTTP_PROXY: proxyUrl })).toMatchObject(passes());
    expect([...asked]).toEqual([world.url]);
  });

  test('one that is no URL is named', async () => {
    const run = await audit(world.url, { HTTPS_PROXY: `127.0.0.1:${portOf(proxy)}` });
    expect(run).toMatchObject({ code: 2, stderr: expect.stringContaining('HTTPS_PROXY') });
  });
});
