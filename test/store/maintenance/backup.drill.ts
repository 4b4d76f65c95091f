import { execFile, spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { connectToServer } from '../../../src/store/database/server.js';
import { callersOf, ok, outcome, times } from '../../support/api.js';
import { serve } from '../../support/command.js';
import { BIN, queryOnce, removeFolder, temporaryFolder } from '../../support/database.js';
import { documented } from '../../support/manual.js';
import { describeOnOwnServer, refusal } from '../../support/own-server.js';
import { privatePgBouncer } from '../../support/private-pgbouncer.js';
import { privatePostgres } from '../../support/private-postgres.js';
import { SEED_KEY } from '../../support/process.js';
import { newSigningKey } from '../../support/recovering.js';

const hasPgBouncer = spawnSync('pgbouncer', ['--version']).status === 0;

describeOnOwnServer('the commands of docs/database.md', () => {
  const [createRoles, grants, setUp] = documented('Roles');
  const [backUp, restore] = documented('Backup and restore');
  let folder, cleanUps;

  function shell(script, urls) {
    const blackjack = `blackjack() { "${process.execPath}" "${BIN}" "$@"; }`;
    const options = { cwd: folder, env: { PATH: process.env.PATH, SEED_KEY, ...urls } };
    return promisify(execFile)('sh', ['-euc', `${blackjack}\n${script}`], options);
  }

  async function newServer() {
    const postgres = await privatePostgres();
    cleanUps.push(postgres.remove);
    return postgres;
  }

  async function serverWithRoles() {
    const { url, port } = await newServer();
    for (const statement of createRoles.trim().split('\n')) await queryOnce(url, statement);
    const as = (role) => `postgresql://${role}@127.0.0.1:${port}/blackjack`;
    return { OWNER_URL: as('blackjack_owner'), DATABASE_URL: as('blackjack') };
  }

  async function start({ DATABASE_URL }, env) {
    const service = await serve({ DATABASE_URL, ...env });
    cleanUps.push(service.stop);
    return callersOf(service.url);
  }

  async function newPooler() {
    const pooler = await privatePgBouncer((await newServer()).port);
    cleanUps.push(pooler.remove);
    return pooler.url;
  }

  /** A dump ends the server connection of its transaction, so it leaves a mark only where there are several. */
  async function dumpThroughPooler(url) {
    const searchPaths = () =>
      times(
        5,
        async () =>
          (await queryOnce(url, `SELECT current_setting('search_path') AS path, pg_sleep(0.5)`))[0].path,
      );
    await searchPaths();
    await shell(backUp, { OWNER_URL: url });
    expect(await searchPaths()).toContain('');
  }

  beforeEach(() => {
    folder = temporaryFolder();
    cleanUps = [() => removeFolder(folder)];
    writeFileSync(join(folder, 'grants.sql'), grants);
  });

  afterEach(async () => {
    for (const cleanUp of cleanUps.reverse()) await cleanUp();
  });

  test('the service role may use what later migrations add, and may not change the schema', async () => {
    const urls = await serverWithRoles();
    await shell(setUp, urls);
    await queryOnce(
      urls.OWNER_URL,
      `ALTER DEFAULT PRIVILEGES REVOKE EXECUTE ON FUNCTIONS FROM PUBLIC;
       CREATE TABLE later (id serial);
       CREATE FUNCTION add_later() RETURNS int LANGUAGE sql AS 'INSERT INTO later DEFAULT VALUES RETURNING id'`,
    );
    const asService = (text) => queryOnce(urls.DATABASE_URL, text);
    expect(await asService('SELECT add_later() AS id')).toEqual([{ id: 1 }]);
    for (const text of ['CREATE TABLE own ()', 'ALTER TABLE ledger DISABLE TRIGGER USER', 'DROP TABLE later'])
      await expect(asService(text)).rejects.toMatchObject({ code: '42501' });
  });

  test('a backup taken during a round is restored on another server, with two roles', async () => {
    const [lost, fresh] = [await serverWithRoles(), await serverWithRoles()];
    await shell(setUp, lost);
    const before = await start(lost);
    const [player, midRound] = [await before.livePlayer(), await before.signUp()];
    const session = await player.open();
    for (let played = 0; played < 3; played++) await player.play(session);
    await midRound.deal(await midRound.open(), 'TS 9D QH 9C');
    const [balance, rounds] = [await player.balance(), await player.all('/v1/rounds')];
    await shell(backUp, lost);
    await player.play(session);

    const [load, rest] = restore.split(/^(?=blackjack recover)/m);
    await shell(load, fresh);
    expect(await refusal({ DATABASE_URL: fresh.DATABASE_URL })).toContain('"blackjack recover"');
    await shell(rest, fresh);
    const { url, auditor, livePlayer } = await start(fresh, newSigningKey());
    expect(await auditor.read(`/v1/players/${player.id}`)).toMatchObject({ balance });
    const restored = await auditor.all(`/v1/rounds?playerId=${player.id}`);
    expect(restored.map(({ hash }) => hash)).toEqual(rounds.map(({ hash }) => hash));
    const newcomer = await livePlayer();
    await newcomer.play(await newcomer.open());
    expect(await auditor.read('/v1/reports/reconciliation')).toMatchObject({ ok: true, rounds: 4 });
    expect((await auditor.session(session)).status).toBe('closed');
    expect(await outcome(player.at(url).get('/v1/players/me'))).toBe('401 unauthorized');
  });

  (hasPgBouncer ? describe : describe.skip)('through PgBouncer', () => {
    test('a dump disturbs neither play nor the next start', async () => {
      const url = await newPooler();
      const { livePlayer } = await start({ DATABASE_URL: url });
      const players = await times(8, () => livePlayer());
      await dumpThroughPooler(url);
      await times(8, async (index) => {
        const session = await players[index].open();
        for (let played = 0; played < 5; played++) await players[index].play(session);
        await ok(players[index].get('/v1/rounds'));
      });
      const { auditor } = await start({ DATABASE_URL: url });
      expect(await auditor.read('/v1/reports/reconciliation')).toMatchObject({ ok: true, rounds: 40 });
    });

    test("the empty search path that a dump leaves does not hide the role's schema", async () => {
      const url = await newPooler();
      await queryOnce(url, 'CREATE SCHEMA AUTHORIZATION postgres');
      await times(5, () => queryOnce(url, `SET search_path = ''; SELECT pg_sleep(0.5)`));
      const { schema, close } = await connectToServer(url, 1, () => {});
      await close();
      expect(schema).toBe('postgres');
    });
  });
});
