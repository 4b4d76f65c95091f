import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { callersOf, ok, outcome } from '../../support/api.js';
import { passes, useAuditors } from '../../support/auditing.js';
import { blackjack } from '../../support/command.js';
import {
  migratedDatabase,
  queryOnce,
  removeFolder,
  SERVER_URL,
  serverDatabase,
  temporaryFolder,
} from '../../support/database.js';
import { journalEnd } from '../../support/journal.js';
import { describeOnOwnServer, refusal } from '../../support/own-server.js';
import {
  NAMES_RECOVER,
  newSigningKey,
  recover,
  twentyAgainstEighteen,
  useCleanUps,
} from '../../support/recovering.js';
import { serveHere } from '../../support/service.js';
import { startSwitchboard } from '../../support/switchboard.js';

const newAuditor = useAuditors();
const { later, start } = useCleanUps();
const run = (program, args, options) => promisify(execFile)(program, args, options);

async function newDatabase() {
  const database = await serverDatabase();
  later(database.drop);
  return database;
}

/** Gives the way to restore it. */
async function dump({ url }, ...flags) {
  const folder = temporaryFolder();
  later(() => removeFolder(folder));
  const file = join(folder, 'dump');
  await run('pg_dump', ['--format=custom', `--file=${file}`, ...flags, url]);
  return (into, ...flags) =>
    run('pg_restore', ['--single-transaction', `--dbname=${into.url}`, ...flags, file]);
}

async function migrated() {
  const database = await migratedDatabase();
  later(database.drop);
  return database;
}

describeOnOwnServer('a copy of a database', () => {
  test.each(
    Object.entries({
      'restored into another database': async (database) => {
        const copy = await newDatabase();
        await (
          await dump(database)
        )(copy);
        return copy;
      },
      'restored over itself with --clean': async (database) => {
        await (
          await dump(database)
        )(database, '--clean');
        return database;
      },
      'restored into its own emptied tables': async (database) => {
        const restore = await dump(database, '--data-only');
        const tables = await queryOnce(
          database.url,
          `SELECT tablename FROM pg_tables WHERE schemaname = 'public'`,
        );
        const names = tables.map(({ tablename }) => tablename);
        await queryOnce(database.url, `SET session_replication_role = replica; TRUNCATE ${names}`);
        await restore(database, '--disable-triggers', '--data-only');
        return database;
      },
      'made with TEMPLATE': async (database) => {
        const copy = await newDatabase();
        const [from, to] = [database, copy].map(({ url }) => new URL(url).pathname.slice(1));
        await copy.drop();
        await queryOnce(SERVER_URL, `CREATE DATABASE ${to} TEMPLATE ${from}`);
        return copy;
      },
    }),
  )('%s refuses to serve, even after a migrate', async (_, copyOf) => {
    const { env } = await copyOf(await migrated());
    expect((await blackjack(['migrate'], env)).code).toBe(0);
    expect(await refusal(env)).toMatch(NAMES_RECOVER);
  });

  test('after --nothing-lost it plays on with the same round, token, journal and key, and a copy of it refuses again', async () => {
    const [database, moved, again] = [await migrated(), await newDatabase(), await newDatabase()];
    const before = await start(database.env);
    const { player, dealt } = await twentyAgainstEighteen(before);
    const { journalId } = await before.auditor.read('/v1/journal');
    const audit = newAuditor();
    expect(await audit(before.url)).toMatchObject(passes());
    await before.stop();
    await (
      await dump(database)
    )(moved);

    expect(await recover(moved.env, '--nothing-lost')).toMatchObject({ code: 0, stderr: '' });
    const { url, auditor } = await start(moved.env);
    expect((await ok(player.at(url).act(dealt, 'stand'))).balance).toBe(101_000);
    expect(await auditor.read('/v1/journal')).toMatchObject({ journalId });
    expect(await auditor.all('/v1/operator-log?action=database-moved')).toHaveLength(1);
    expect(await audit(url)).toMatchObject(passes());

    await (
      await dump(moved)
    )(again);
    expect(await refusal(again.env)).toMatch(NAMES_RECOVER);
  });

  test('a replica that runs on over a restore commits and signs nothing, and its key is retired though the backup is older', async () => {
    const database = await migrated();
    const first = await start(database.env);
    const { player, dealt } = await twentyAgainstEighteen(first);
    await journalEnd(first.auditor);
    const restore = await dump(database);
    await first.stop();
    const [board, laterKey] = [await startSwitchboard(database.url), newSigningKey()];
    later(board.close);
    // Only `serve` stops a service that is evicted, so the moment before its next heartbeat lasts.
    const service = await serveHere({ ...laterKey, DATABASE_URL: board.url, LOG_LEVEL: 'silent' });
    later(service.stop);

    board.switchTo(null);
    await restore(database, '--clean');
    board.switchTo(database.url);
    expect((await service.evicted).message).toMatch(NAMES_RECOVER);
    expect(await player.at(service.url).balance()).toBe(99_000);
    expect(await outcome(player.at(service.url).act(dealt, 'stand'))).toBe('503 unavailable');
    expect(await outcome(callersOf(service.url).anyone.get('/v1/journal/checkpoint'))).toBe(
      '503 unavailable',
    );

    expect((await recover({ ...database.env, SIGNING_KEY: '' })).code).toBe(0);
    for (const key of [{}, laterKey])
      expect(await refusal({ ...database.env, ...key })).toContain('retired this signing key');
    await start({ ...database.env, ...newSigningKey() });
  });
});
