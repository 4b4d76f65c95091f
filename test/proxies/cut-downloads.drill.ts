import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { callersOf, eventually, ok, times } from '../support/api.js';
import { queryOnce, serverDatabase } from '../support/database.js';
import { sized } from '../support/drill.js';
import { describeOnOwnServer } from '../support/own-server.js';
import { defaultNginx } from '../support/private-nginx.js';
import { freePort, privatePostgres } from '../support/private-postgres.js';
import { AUDITOR_KEY, serve } from '../support/process.js';
import { wireRelay } from '../support/wire-relay.js';

/** What curl exits with when a transfer ends before its body does. */
const PARTIAL_FILE = 18;

/** Each export with the table that it pages through. All of them will have more than one page. */
const EXPORTS = [
  ['/v1/rounds/export', 'rounds'],
  ['/v1/rounds/export?format=csv', 'rounds'],
  ['/v1/ledger/export', 'ledger'],
  ['/v1/ledger/export?format=csv', 'ledger'],
  ['/v1/operator-log/export', 'operator_log'],
  ['/v1/operator-log/export?format=csv', 'operator_log'],
  ['/v1/journal/export', 'journal'],
];

function download(url) {
  const curl = spawn('curl', ['-sfN', '--noproxy', '*', '-H', `Authorization: Bearer ${AUDITOR_KEY}`, url]);
  const got = { text: '' };
  curl.stdout.setEncoding('utf8').on('data', (text) => (got.text += text));
  return Object.assign(got, { ended: once(curl, 'close').then(([code]) => ({ code, text: got.text })) });
}

describeOnOwnServer("an export through nginx's defaults", () => {
  let postgres, relay, env, service, nginx;

  beforeAll(async () => {
    postgres = await privatePostgres();
    relay = await wireRelay(postgres.port);
    const { url } = await serverDatabase(postgres.url);
    const relayed = Object.assign(new URL(url), { port: relay.port, search: 'sslmode=disable' });
    env = { DATABASE_URL: relayed.href, PORT: String(await freePort()) };
    service = await serve(env);
    nginx = await defaultNginx(service.url);

    const world = callersOf(service.url);
    await times(20, async () => {
      const player = await world.livePlayer();
      const session = await player.open();
      for (let round = 0; round < 13; round++) await player.play(session);
      for (let deposit = 0; deposit < 40; deposit++) await ok(world.operator.transfer(player, 'deposit', 1));
    });
    await eventually(async () => (await queryOnce(url, 'SELECT FROM journal_pending')).length === 0);
  }, 180_000);

  afterAll(async () => {
    await Promise.all([nginx.stop(), service.kill()]);
    relay.close();
    postgres.remove();
  });

  /** The queries for the pages of a sound download. */
  async function pageQueries(path, table) {
    const messages = await relay.watch(async () =>
      expect((await download(nginx.url + path).ended).code).toBe(0),
    );
    const from = new RegExp(`FROM "public"\\."?${table}\\b`);
    return messages.filter(({ sql, name }) => name === 'Sync' && from.test(sql));
  }

  describe.each(EXPORTS)('%s', (path, table) => {
    test('is the same as without nginx', async () => {
      const direct = await download(service.url + path).ended;
      expect(direct.text.split('\n').length).toBeGreaterThan(260);
      expect(await download(nginx.url + path).ended).toEqual({ code: 0, text: direct.text });
    });

    const faults = [
      ['its last page fails', (link) => link.cut()],
      ['the replica is killed', () => service.kill('SIGKILL').then(async () => (service = await serve(env)))],
    ];
    test.each(faults.slice(0, path === '/v1/rounds/export' ? 2 : sized(1, 2)))(
      'does not look whole if %s',
      async (_, fault) => {
        const lastPage = (await pageQueries(path, table)).at(-1);
        expect(lastPage).toBeDefined();
        let stalled;
        await relay.watch(
          async () => {
            const got = download(nginx.url + path);
            await eventually(() => stalled && got.text);
            await fault(stalled);
            expect((await got.ended).code).toBe(PARTIAL_FILE);
          },
          (id, link) => id === lastPage.id && (stalled = link).stall(),
        );
      },
    );
  });

  test('that is empty, refused, asked for by HEAD or fails at once is an ordinary reply', async () => {
    const { auditor } = callersOf(nginx.url);
    expect(await auditor.get('/v1/rounds/export?tableId=switch')).toMatchObject({ status: 200, text: '' });
    expect((await auditor.get('/v1/rounds/export?format=pdf')).status).toBe(400);
    const headers = { authorization: `Bearer ${AUDITOR_KEY}` };
    expect((await fetch(`${nginx.url}/v1/rounds/export`, { method: 'HEAD', headers })).status).toBe(200);

    const [firstPage] = await pageQueries('/v1/rounds/export', 'rounds');
    await relay.watch(
      async () => expect((await auditor.get('/v1/rounds/export')).body.code).toBe('unavailable'),
      (id, link) => id === firstPage.id && link.cut(),
    );
  });
});
