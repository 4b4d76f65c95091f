import { existsSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { Api, callersOf, eventually, ok } from '../support/api.js';
import { BIN, embeddedDatabase, removeFolder, temporaryFolder } from '../support/database.js';
import { FAULT_CYCLES, persistentClients } from '../support/fault-drill.js';
import { freePort } from '../support/private-postgres.js';
import { blackjack, launch, serve } from '../support/process.js';
import { startWalletDrill } from '../support/wallet-drill.js';

let service, folder, wallet;

afterEach(async () => {
  await service?.kill();
  wallet?.close();
  removeFolder(folder);
});

test('a first start that is killed leaves nothing in the way; then a round survives kill -9 and is paid', async () => {
  folder = temporaryFolder();
  const env = { DATA_DIR: folder, OPERATOR_KEY: '', OPEN_SIGNUP: '' };
  for (const sign of ['postgres.new', 'postgres']) {
    const first = launch([BIN, 'serve'], { ...env, PORT: '0' });
    await eventually(() => existsSync(join(folder, sign)), 60_000);
    expect((await first.kill()).stdout).toContain('Creating the embedded database');
  }

  service = await serve(env);
  const keyFile = join(folder, 'operator-key');
  const key = readFileSync(keyFile, 'utf8').trim();
  for (const shown of [`${service.url}/docs`, folder, keyFile]) expect(service.stdout).toContain(shown);
  expect(service.stdout).not.toContain(key);
  if (process.platform !== 'win32') expect(statSync(keyFile).mode & 0o777).toBe(0o600);
  const player = await callersOf(service.url).signUp();
  const dealt = await player.deal(await player.open(), 'TS 9D QH 9C');

  const second = await blackjack(['serve'], { ...env, PORT: '0' });
  expect([second.code, second.stderr]).toEqual([1, expect.stringMatching(/^blackjack: .* is locked: .*\n$/)]);

  await service.kill();
  service = await serve(env);
  expect(await player.at(service.url).session(dealt)).toEqual(dealt);
  expect((await ok(player.at(service.url).act(dealt, 'stand'))).balance).toBe(101_000);
  await ok(new Api(service.url, key).get('/v1/operator-log'));
}, 240_000);

test(
  'kill -9 under load loses no acknowledged round and adds none, and every wallet comes out right',
  async () => {
    const env = {
      DATA_DIR: (folder = embeddedDatabase().folder),
      PORT: await freePort(),
      WEBHOOK_ALLOWED_HOSTS: '127.0.0.1',
    };
    service = await serve(env);
    const callers = callersOf(service.url);
    wallet = await startWalletDrill(callers, 3);
    const drill = await persistentClients(callers, [service.url], 4, wallet);
    for (let cycle = 0; cycle < FAULT_CYCLES; cycle++) {
      await drill.moreRounds();
      await wallet.duringDebits(() => service.kill());
      service = await serve(env);
    }
    await drill.stopAndAudit();
  },
  FAULT_CYCLES * 90_000,
);
