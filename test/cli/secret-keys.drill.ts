import { readFileSync, renameSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { Webhook } from 'standardwebhooks';
import { SeedKeys } from '../../src/runtime/secrets/seed-keys.js';
import { callersOf, eventually, ok } from '../support/api.js';
import { blackjack, serve } from '../support/command.js';
import { embeddedDatabase, freshDatabase, queryOnce } from '../support/database.js';
import { dumpOf, foundIn } from '../support/dump.js';
import { queryFolder, withFolder } from '../support/offline.js';
import { refusal } from '../support/own-server.js';
import { SEED_KEY } from '../support/process.js';
import { startReceiver } from '../support/receiver.js';
import { newSigningKey } from '../support/recovering.js';

const [OLD, NEW] = ['the-old-seed-key-of-the-tests', 'the-new-seed-key-of-the-tests'];
let database, service, receiver;

async function restart(env) {
  await service?.stop();
  service = await serve({ ...database.env, WEBHOOK_ALLOWED_HOSTS: '127.0.0.1', ...env });
  return callersOf(service.url);
}

async function everythingStored() {
  await service.stop();
  if (database.url) return dumpOf(database.url);
  return withFolder(database.folder, async (lite) => {
    const tables = await lite.query("SELECT tablename FROM pg_tables WHERE schemaname = 'public'");
    const all = tables.rows.map(({ tablename }) => `SELECT t::text FROM ${tablename} t`).join(' UNION ALL ');
    return JSON.stringify((await lite.query(all)).rows);
  });
}

async function storeInTheClear({ id }, webhookSecret) {
  await service.stop();
  const sql = (text) => (database.url ? queryOnce(database.url, text) : queryFolder(database.folder, text));
  const stored = JSON.parse((await sql('SELECT state FROM sessions'))[0].state).shoe.serverSeed;
  await sql(`UPDATE sessions SET state = replace(state, '${stored}', '${new SeedKeys([SEED_KEY]).decrypt(stored, id)}');
             UPDATE webhooks SET secret = '${webhookSecret}'`);
}

afterEach(async () => {
  await service?.stop();
  receiver?.close();
  await database?.drop();
  database = undefined;
});

describe('SEED_KEY', () => {
  beforeEach(async () => (database = await freshDatabase()));

  test('hides live seeds and webhook secrets, those that an old release left in the clear too, through a rotation', async () => {
    receiver = await startReceiver();
    const { signUp, operator } = await restart();
    const player = await signUp();
    const sessions = [await player.play(await player.open({ tableId: 'las-vegas' }))];
    const { secret } = await ok(operator.post('/v1/webhooks', { url: receiver.url, types: ['round'] }));
    await storeInTheClear(sessions[0], secret);
    const dumps = [await everythingStored()];

    const keyedPlayer = player.at((await restart({ SEED_KEY: OLD })).url);
    sessions.push(await keyedPlayer.deal(await keyedPlayer.open({ tableId: 'las-vegas' }), 'TS 9D QH 9C'));
    dumps.push(await everythingStored());
    expect(await refusal({ ...database.env, SEED_KEY: NEW })).toContain('SEED_KEY lacks the key');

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
  });

  test('if it is lost, a recovery names the stranded sessions and lets the service start', async () => {
    const player = await (await restart({ SEED_KEY: OLD })).signUp();
    const { id } = await player.play(await player.open({ tableId: 'las-vegas' }));
    await service.stop();
    expect(await blackjack(['recover'], { ...database.env, SEED_KEY: NEW })).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(`another SEED_KEY.*${id}`),
    });
    const { signUp, auditor } = await restart({ SEED_KEY: NEW, ...newSigningKey() });
    expect(await auditor.all('/v1/sessions')).toMatchObject([{ id, shoe: { serverSeed: null } }]);
    const other = await signUp();
    expect((await other.play(await other.open())).round.phase).toBe('settled');
  });

  test("a webhook's secret needs its key, until a recovery disables the webhook", async () => {
    receiver = await startReceiver();
    const { id } = await ok(
      (await restart({ SEED_KEY: OLD })).operator.post('/v1/webhooks', { url: receiver.url }),
    );
    await service.stop();
    expect(await refusal({ ...database.env, SEED_KEY: NEW })).toContain('SEED_KEY lacks the key');

    expect((await blackjack(['recover'], { ...database.env, SEED_KEY: NEW })).code).toBe(0);
    const env = { SEED_KEY: NEW, ...newSigningKey() };
    const { operator } = await restart(env);
    const { secret } = await ok(operator.post(`/v1/webhooks/${id}/secret`));
    const sent = receiver.attempts.length;
    await ok(operator.post(`/v1/webhooks/${id}/rewind`));
    const { body, headers } = await eventually(() => receiver.attempts[sent]);
    expect(new Webhook(secret).verify(body, headers).type).toBe('journal.entries');
    await restart(env);
  });
});

test('the embedded service makes and keeps its own keys, outside the database, and hands its secrets over to a later SEED_KEY', async () => {
  database = embeddedDatabase();
  const { signUp, anyone } = await restart({ SEED_KEY: '', SIGNING_KEY: '' });
  const [player, journalKey] = [await signUp(), await anyone.read('/v1/journal/key')];
  const session = await player.play(await player.open({ tableId: 'las-vegas' }));
  const dump = await everythingStored();
  const [seedFile, signingFile] = ['seed-key', 'signing-key'].map((name) => join(database.folder, name));
  for (const file of [seedFile, signingFile]) expect(statSync(file).mode & 0o777).toBe(0o600);
  const [seedKey, signingKey] = [seedFile, signingFile].map((file) => readFileSync(file, 'utf8').trim());
  expect(signingKey).toContain(`PRIVATE+KEY+${journalKey.origin}+`);

  renameSync(seedFile, `${seedFile}.aside`);
  expect(await refusal({ ...database.env, SEED_KEY: '' })).toMatch(/lacks the key.*seed-key file/);
  renameSync(`${seedFile}.aside`, seedFile);
  const restarted = await restart({ SEED_KEY: NEW, SIGNING_KEY: '' });
  expect(await restarted.anyone.read('/v1/journal/key')).toEqual(journalKey);
  renameSync(seedFile, `${seedFile}.aside`);
  const later = player.at((await restart({ SEED_KEY: NEW })).url);
  await ok(later.delete(`/v1/sessions/${session.id}`));
  const [{ shoe }] = await later.lines('/v1/rounds/export');
  expect(foundIn(dump, [session.id, shoe.serverSeed, seedKey, signingKey])).toEqual([session.id]);
});

test.each([
  [['SEED_KEY'], /openssl rand/],
  [['SIGNING_KEY'], /blackjack keygen/],
  [['OPERATOR_KEY', 'SEED_KEY', 'SIGNING_KEY'], /openssl rand.*blackjack keygen/],
])('on PostgreSQL a start without %j names just those, and says how to make them', async (names, how) => {
  const unset = Object.fromEntries(names.map((name) => [name, '']));
  const line = await refusal({ DATABASE_URL: 'postgresql://never-reached@127.0.0.1/x', ...unset });
  expect(line.match(/[A-Z]+_KEY/g)).toEqual(names);
  expect(line).toMatch(how);
});
