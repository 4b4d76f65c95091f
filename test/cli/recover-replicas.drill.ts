import { spawnSync } from 'node:child_process';
import pg from 'pg';
import { WAITS } from '../../src/runtime/waits.js';
import { callersOf, eventually, ok } from '../support/api.js';
import { blackjack } from '../support/command.js';
import { migratedDatabase, queryOnce } from '../support/database.js';
import { describeOnOwnServer, refusal } from '../support/own-server.js';
import { privatePgBouncer } from '../support/private-pgbouncer.js';
import { privatePostgres } from '../support/private-postgres.js';
import { serve as serveProcess, TEST_SETTINGS } from '../support/process.js';
import { newSigningKey, recover, useCleanUps } from '../support/recovering.js';
import { describeOnServer } from '../support/replicas.js';
import { startSwitchboard } from '../support/switchboard.js';

const { later, start } = useCleanUps();
const hasPgBouncer = spawnSync('pgbouncer', ['--version']).status === 0;

async function newDatabase() {
  const database = await migratedDatabase();
  later(database.drop);
  return database;
}

async function expectRefusedUntilKilled(env) {
  const service = await serveProcess(env);
  later(service.kill);
  const { signUp, auditor } = callersOf(service.url);
  const player = await signUp();
  for (const flags of [[], ['--nothing-lost']]) {
    expect(await blackjack(['recover', ...flags], { ...TEST_SETTINGS, ...env }, '', WAITS)).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(/^blackjack: A replica is serving.*\n$/),
    });
  }
  await player.play(await player.open());
  expect(await auditor.all('/v1/operator-log?action=recovery-started')).toEqual([]);

  await service.kill('SIGKILL');
  expect(await recover(env)).toMatchObject({ code: 0, stdout: expect.stringContaining('Tokens ended: 1\n') });
}

describeOnServer('recover and the replicas', () => {
  test('it refuses beside an idle replica, but not once that is killed', async () => {
    await expectRefusedUntilKilled((await newDatabase()).env);
  });

  test('a replica that was cut off during the recovery stops when it is back', async () => {
    const database = await newDatabase();
    const board = await startSwitchboard(database.url);
    later(board.close);
    const service = await start({ DATABASE_URL: board.url });
    board.switchTo(null);
    expect((await recover(database.env)).code).toBe(0);

    board.switchTo(database.url);
    expect(await service.ended).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('retired this signing key'),
    });
    await start({ ...database.env, ...newSigningKey() });
  });

  test('nothing serves while a recovery is unfinished, and only another recovery ends that', async () => {
    const { url, env } = await newDatabase();
    const service = await start(env);
    const session = await (await service.signUp()).open();
    await service.stop();
    const holder = new pg.Client(url);
    await holder.connect();
    await holder.query('BEGIN; SELECT FROM sessions FOR UPDATE');
    const cutShort = await recover(env);
    await holder.end();
    expect(cutShort).toMatchObject({ code: 1, stderr: expect.stringContaining('unfinished') });
    expect(cutShort.stdout).not.toContain('Listening');

    const withNewKey = { ...env, ...newSigningKey() };
    expect(await recover(env, '--nothing-lost')).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('unfinished'),
    });
    expect(await refusal(withNewKey)).toMatch(/unfinished.*"blackjack recover"/);
    expect((await recover(env)).code).toBe(0);
    expect((await (await start(withNewKey)).auditor.session(session)).status).toBe('closed');
  });

  test('a replica that starts just before the first write of a recovery still stops it', async () => {
    const { url, env } = await newDatabase();
    await (await start(env)).stop();
    const holder = new pg.Client(url);
    await holder.connect();
    later(() => holder.end());
    await holder.query(`BEGIN; SELECT admit_replica(gen_random_uuid(), 'another key', '{}')`);
    const recovering = recover(env);
    const waiting = `SELECT FROM pg_stat_activity WHERE datname = current_database() AND wait_event = 'advisory'`;
    await eventually(async () => (await queryOnce(url, waiting)).length > 0, 60_000);
    await holder.query('COMMIT');

    expect(await recovering).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('A replica is serving'),
    });
    await ok((await start(env)).anyone.get('/health/ready'));
  });
});

(hasPgBouncer ? describeOnOwnServer : describe.skip)('through PgBouncer', () => {
  test('it refuses beside an idle replica, but not once that is killed', async () => {
    const postgres = await privatePostgres();
    later(postgres.remove);
    const pooler = await privatePgBouncer(postgres.port);
    later(pooler.remove);
    await expectRefusedUntilKilled({ DATABASE_URL: pooler.url });
  });
});
