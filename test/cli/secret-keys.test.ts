import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { Webhook } from 'standardwebhooks';
import { callersOf, eventually, ok, outcome } from '../support/api.js';
import { embeddedDatabase, freshDatabase, serverDatabase } from '../support/database.js';
import { dumpOf, foundIn } from '../support/dump.js';
import { journalEnd } from '../support/journal.js';
import { queryFolder } from '../support/offline.js';
import { refusal } from '../support/own-server.js';
import { blackjack, serve } from '../support/process.js';
import { startReceiver } from '../support/receiver.js';
import { describeOnServer } from '../support/replicas.js';

const [OLD, NEW] = ['the-old-seed-key-of-the-tests', 'the-new-seed-key-of-the-tests'];
let database, service, receiver;

async function restart(env) {
  await service?.kill('SIGTERM');
  service = await serve({ ...database.env, WEBHOOK_ALLOWED_HOSTS: '127.0.0.1', ...env });
  return callersOf(service.url);
}

async function everythingStored() {
  await service.kill('SIGTERM');
  if (database.url) return dumpOf(database.url);
  const tables = await queryFolder(
    database.folder,
    "SELECT tablename FROM pg_tables WHERE schemaname = 'public'",
  );
  const all = tables.map(({ tablename }) => `SELECT t::text FROM ${tablename} t`).join(' UNION ALL ');
  return JSON.stringify(await queryFolder(database.folder, all));
}

afterEach(async () => {
  await service?.kill('SIGTERM');
  receiver?.close();
  await database.drop();
});

describe('SEED_KEY', () => {
  beforeEach(async () => (database = await freshDatabase()));

  test('hides live seeds and webhook secrets from the database, through a first setting and a rotation', async () => {
    receiver = await startReceiver();
    const { signUp, operator } = await restart();
    const player = await signUp();
    const sessions = [await player.play(await player.open({ tableId: 'las-vegas' }))];
    const { secret } = await ok(operator.post('/v1/webhooks', { url: receiver.url, types: ['round'] }));
    const dumps = [await everythingStored()];

    const keyedPlayer = player.at((await restart({ SEED_KEY: OLD })).url);
    sessions.push(await keyedPlayer.deal(await keyedPlayer.open({ tableId: 'las-vegas' }), 'TS 9D QH 9C'));
    dumps.push(await everythingStored());
    for (const SEED_KEY of ['', NEW])
      expect(await refusal({ ...database.env, SEED_KEY })).toContain('SEED_KEY lacks the key');

    await restart({ SEED_KEY: `${NEW}, ${OLD}` });
    const later = player.at((await restart({ SEED_KEY: NEW })).url);
    await later.finish(sessions[1]);
    const { round } = await later.play(sessions[0]);
    for (const { id } of sessions) await ok(later.delete(`/v1/sessions/${id}`));
    expect((await later.verification(round)).status).toBe('verified');
    await receiver.has(2);
    for (const { body, headers } of receiver.attempts) new Webhook(secret).verify(body, headers);

    const seeds = new Set((await later.lines('/v1/rounds/export')).map(({ shoe }) => shoe.serverSeed));
    const secrets = [...seeds, secret];
    expect(dumps.map((dump) => foundIn(dump, secrets))).toEqual([[secrets[0], secret], []]);
  }, 240_000);

  test('if it is lost, a recovery names the stranded sessions and lets the service start', async () => {
    const player = await (await restart({ SEED_KEY: OLD })).signUp();
    const { id } = await player.play(await player.open({ tableId: 'las-vegas' }));
    await service.kill('SIGTERM');
    expect(await blackjack(['recover'], { ...database.env, SEED_KEY: NEW })).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(`another SEED_KEY.*${id}`),
    });
    const { signUp, auditor } = await restart({ SEED_KEY: NEW });
    expect(await auditor.all('/v1/sessions')).toMatchObject([{ id, shoe: { serverSeed: null } }]);
    const other = await signUp();
    expect((await other.play(await other.open())).round.phase).toBe('settled');
  });

  test("a webhook's secret needs its key after a recovery too, unless that disabled the webhook", async () => {
    receiver = await startReceiver();
    const { id } = await ok(
      (await restart({ SEED_KEY: OLD })).operator.post('/v1/webhooks', { url: receiver.url }),
    );
    await service.kill('SIGTERM');
    const env = { ...database.env, SEED_KEY: NEW };
    const warning = `as soon as you serve: ${new URL(receiver.url).origin}.`;
    expect((await blackjack(['recover'], env)).stdout).toContain(warning);
    expect(await refusal(env)).toContain('SEED_KEY lacks the key');

    expect((await blackjack(['recover', '--disable-webhooks'], env)).stdout).not.toContain(warning);
    const { operator } = await restart(env);
    const { secret } = await ok(operator.post(`/v1/webhooks/${id}/secret`));
    const sent = receiver.attempts.length;
    await ok(operator.post(`/v1/webhooks/${id}/rewind`));
    const { body, headers } = await eventually(() => receiver.attempts[sent]);
    expect(new Webhook(secret).verify(body, headers).type).toBe('journal.entries');
    await restart(env);
  }, 240_000);
});

test('the embedded service makes a signing key of its own, keeps it, and stores it outside the database', async () => {
  database = embeddedDatabase();
  const keyOf = async () => (await restart({ SIGNING_KEY: '' })).anyone.read('/v1/journal/key');
  const key = await keyOf();
  expect(await keyOf()).toEqual(key);
  const file = join(database.folder, 'signing-key');
  expect(readFileSync(file, 'utf8')).toContain(`PRIVATE+KEY+${key.origin}+`);
  expect(statSync(file).mode & 0o777).toBe(0o600);
});

describeOnServer('PostgreSQL without SIGNING_KEY', () => {
  test('has a feed, and the routes of the tree say what is missing', async () => {
    database = await serverDatabase();
    const { signUp, auditor } = await restart({ SIGNING_KEY: '' });
    const player = await signUp();
    const { round } = await player.play(await player.open());
    expect(await journalEnd(auditor)).toBe(2);
    for (const path of [
      'journal/key',
      'journal/checkpoint',
      'journal/tile/0/000.p/1',
      `rounds/${round.id}/proof`,
    ])
      expect(await outcome(auditor.get(`/v1/${path}`))).toBe('404 no-signing-key');
    expect((await auditor.get('/v1/journal/key')).body.detail).toContain('blackjack keygen');
  });
});
