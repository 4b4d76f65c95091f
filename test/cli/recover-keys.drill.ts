import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Api } from '../support/api.js';
import { embeddedDatabase, freshDatabase, migratedDatabase, queryOnce } from '../support/database.js';
import { checkpointOf, journalEnd } from '../support/journal.js';
import { refusal } from '../support/own-server.js';
import { newSigningKey, recover, useCleanUps } from '../support/recovering.js';
import { describeOnServer } from '../support/replicas.js';

const { later, start } = useCleanUps();

async function envOf(made) {
  const { env, drop } = await made;
  later(drop);
  return env;
}

test('a recovery retires the key that the backup knows, and a later one that it is given', async () => {
  const [env, laterKey] = [await envOf(freshDatabase()), newSigningKey()];
  await (await start(env)).stop();
  expect((await recover({ ...env, ...laterKey })).code).toBe(0);
  for (const key of [{}, laterKey])
    expect(await refusal({ ...env, ...key })).toMatch(
      /retired this signing key.*SIGNING_KEY.*blackjack keygen/,
    );
});

test('the embedded database makes a new key, refuses the old file, and reads its seeds with its own key', async () => {
  const env = { ...(await envOf(embeddedDatabase())), SIGNING_KEY: '', SEED_KEY: '' };
  const file = join(env.DATA_DIR, 'signing-key');
  const before = await start(env);
  const [oldKey, oldText] = [await before.anyone.read('/v1/journal/key'), readFileSync(file)];
  await (await before.signUp()).open();
  expect((await recover(env)).stderr).toContain('is locked');
  await before.stop();

  const { code, stdout } = await recover(env);
  expect([code, stdout]).toEqual([0, expect.stringContaining('Sessions closed: 1\n')]);
  const after = await start(env);
  const { origin, verifierKey } = await after.anyone.read('/v1/journal/key');
  expect(origin).not.toBe(oldKey.origin);
  expect(stdout).toContain(verifierKey);
  await after.stop();

  writeFileSync(file, oldText);
  expect(await refusal(env)).toContain(`Delete ${file}`);
});

test("a recovery replaces the embedded folder's operator key, which may have leaked since the backup", async () => {
  const env = { ...(await envOf(embeddedDatabase())), OPERATOR_KEY: '', SIGNING_KEY: '' };
  const storedKey = () => readFileSync(join(env.DATA_DIR, 'operator-key'), 'utf8').trim();
  await (await start(env)).stop();
  const oldKey = storedKey();

  expect((await recover(env)).stdout).toContain('The folder has a new operator-key.');
  const newKey = storedKey();
  const { url } = await start(env);
  const statusWith = async (key) => (await new Api(url, key).get('/v1/keys')).status;
  expect([await statusWith(oldKey), await statusWith(newKey)]).toEqual([401, 200]);
});

describeOnServer('a recovery that lacks a key', () => {
  test('asks for what it needs before it changes anything', async () => {
    const env = await envOf(migratedDatabase());
    const service = await start(env);
    const player = await service.signUp();
    await player.open();
    await journalEnd(service.auditor);
    await checkpointOf(service.anyone);
    await service.stop();
    // As in a backup from a release that kept no list of them.
    await queryOnce(env.DATABASE_URL, 'DELETE FROM signing_keys');

    for (const name of ['SEED_KEY', 'SIGNING_KEY'])
      expect(await recover({ ...env, [name]: '' })).toMatchObject({
        code: 1,
        stderr: expect.stringContaining(name),
      });
    expect(await player.at((await start(env)).url).balance()).toBe(100_000);
  });

  test('leaves no old shoe to be dealt once the right SEED_KEY is back', async () => {
    const env = await envOf(migratedDatabase());
    const service = await start(env);
    const session = await (await service.signUp()).open({ tableId: 'las-vegas' });
    await service.stop();
    expect((await recover({ ...env, SEED_KEY: 'a-seed-key-that-was-mistyped' })).stderr).toContain(
      session.id,
    );

    const withNewKey = { ...env, ...newSigningKey() };
    expect(await refusal(withNewKey)).toMatch(/lacked this SEED_KEY.*"blackjack recover"/);
    expect((await recover(env)).code).toBe(0);
    expect((await (await start(withNewKey)).auditor.session(session)).status).toBe('closed');
  });
});
