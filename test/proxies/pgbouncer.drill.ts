import pg from 'pg';
import { callersOf, eventually, ok, outcome, times } from '../support/api.js';
import { serve } from '../support/command.js';
import { queryOnce, serverDatabase } from '../support/database.js';
import { describeOnOwnServer } from '../support/own-server.js';
import { privatePgBouncer } from '../support/private-pgbouncer.js';
import { privatePostgres } from '../support/private-postgres.js';
import { startReceiver } from '../support/receiver.js';

const UNSUITABLE = {
  synchronous_commit: 'off',
  DateStyle: 'German',
  extra_float_digits: -10,
};

/** Notes the settings under which each statement writes to any table, from the first migration on. */
const WATCH_WRITES = `
  CREATE SCHEMA watch;
  CREATE TABLE watch.writes (name text, settings jsonb);
  CREATE FUNCTION watch.note(name text) RETURNS void LANGUAGE sql AS $$
    INSERT INTO watch.writes SELECT name, jsonb_object_agg(setting, current_setting(setting, true))
      FROM unnest('{transaction_isolation, synchronous_commit, TimeZone, DateStyle, extra_float_digits,
                    statement_timeout, lock_timeout, transaction_timeout}'::text[]) setting $$;
  CREATE FUNCTION watch.write() RETURNS trigger LANGUAGE plpgsql
    AS $$ BEGIN PERFORM watch.note(TG_TABLE_NAME); RETURN NULL; END $$;
  CREATE FUNCTION watch.migration() RETURNS event_trigger LANGUAGE plpgsql
    AS $$ BEGIN PERFORM watch.note('a migration'); END $$;
  CREATE EVENT TRIGGER watch ON ddl_command_end WHEN TAG IN ('CREATE TABLE') EXECUTE FUNCTION watch.migration()`;
const WATCH_TABLES = `DO $$ DECLARE name text; BEGIN
  FOR name IN SELECT tablename FROM pg_tables WHERE schemaname = 'public' LOOP
    EXECUTE format('CREATE TRIGGER watch AFTER INSERT OR UPDATE OR DELETE ON %I EXECUTE FUNCTION watch.write()', name);
  END LOOP; END $$`;

describeOnOwnServer('after PgBouncer has reconnected', () => {
  let postgres, pooler;

  beforeAll(async () => {
    postgres = await privatePostgres();
    pooler = await privatePgBouncer(postgres.port);
  });

  afterAll(() => {
    pooler.remove();
    postgres.remove();
  });

  describe.each(['repeatable read', 'serializable'])('to a database whose default is %s', (isolation) => {
    let database, service, world;
    const sql = (text, values) => queryOnce(database.url, text, values);

    beforeAll(async () => {
      database = await serverDatabase(postgres.url);
      await sql(WATCH_WRITES);
      const name = new URL(database.url).pathname.slice(1);
      for (const [setting, value] of Object.entries({
        ...UNSUITABLE,
        default_transaction_isolation: isolation,
      }))
        await sql(`ALTER DATABASE ${name} SET ${setting} = '${value}'`);
      service = await serve({
        DATABASE_URL: Object.assign(new URL(database.url), { port: pooler.port }).href,
        WEBHOOK_ALLOWED_HOSTS: '127.0.0.1',
      });
      world = callersOf(service.url);
      await sql(WATCH_TABLES);
      // The service then opens all the connections that it will ever have.
      await times(40, () => world.operator.get('/v1/players'));
      await queryOnce(pooler.url.replace(/postgres$/, 'pgbouncer'), 'RECONNECT');
    });

    afterAll(() => service.stop());

    /** Holds a wallet until the requests are waiting for it, then runs a statement and lets go. */
    async function behindLock(player, requests, statement = 'SELECT $1::uuid') {
      const holder = new pg.Client(database.url);
      await holder.connect();
      // With the triggers off, its own write is not noted.
      await holder.query(
        'BEGIN ISOLATION LEVEL READ COMMITTED; SET LOCAL session_replication_role = replica',
      );
      await holder.query('SELECT FROM accounts WHERE id = $1 FOR NO KEY UPDATE', [player.id]);
      const outcomes = Promise.all(requests.map((request) => outcome(request())));
      const waiting = `SELECT FROM pg_stat_activity WHERE wait_event_type = 'Lock' AND datname = current_database()`;
      await eventually(async () => (await sql(waiting)).length >= requests.length);
      await holder.query(statement, [player.id]);
      await holder.query('COMMIT');
      await holder.end();
      return outcomes;
    }

    test('a token that ends while its bet waits does not bet', async () => {
      const player = await world.livePlayer();
      const session = await player.open();
      const outcomes = await behindLock(
        player,
        [() => player.bet(session)],
        'DELETE FROM tokens WHERE player_id = $1',
      );
      expect(outcomes).toEqual([expect.stringMatching(/^401 /)]);
    });

    test('of three sessions that race for the hundredth place, one opens', async () => {
      const player = await world.livePlayer();
      await times(99, () => player.open());
      const open = () => player.post('/v1/sessions');
      const outcomes = await behindLock(player, [open, open, open]);
      expect(outcomes.filter((status) => status === '201')).toHaveLength(1);
      expect(await sql('SELECT FROM sessions WHERE owner_id = $1', [player.id])).toHaveLength(100);
    });

    test('deposits that race are all paid, and their times are read rightly', async () => {
      const began = Date.now();
      const player = await world.livePlayer(0);
      await times(20, () => ok(world.operator.transfer(player, 'deposit', 123_456_789)));
      expect(await player.balance()).toBe(20 * 123_456_789);
      for (const { createdAt } of [await player.read('/v1/players/me'), ...(await player.ledger())]) {
        expect(Date.parse(createdAt)).toBeGreaterThanOrEqual(began - 1000);
        expect(Date.parse(createdAt)).toBeLessThanOrEqual(Date.now());
      }
    });

    test('every write has our settings, and none stays behind for the next client', async () => {
      const receiver = await startReceiver();
      await ok(world.operator.post('/v1/webhooks', { url: receiver.url }));
      const player = await world.livePlayer();
      await player.play(await player.open());
      await receiver.has(1).finally(() => receiver.close());
      expect(await world.auditor.read('/v1/reports/reconciliation')).toMatchObject({ ok: true });
      await world.anyone.read('/health/ready');
      const written = ['a migration', 'ledger', 'journal', 'books', 'webhooks', 'launches'];
      await eventually(async () => {
        const names = (await sql('SELECT DISTINCT name FROM watch.writes')).map(({ name }) => name);
        return written.every((name) => names.includes(name));
      });

      const [{ hasLimit }] = await sql(
        `SELECT current_setting('server_version_num')::int >= 170000 AS "hasLimit"`,
      );
      for (const { name, settings } of await sql('SELECT DISTINCT * FROM watch.writes')) {
        const [statement, lock, whole] = name === 'a migration' ? ['0', '0', '0'] : ['4s', /^[1-9]/, '5s'];
        expect({ name, ...settings }).toEqual({
          name,
          transaction_isolation: 'read committed',
          synchronous_commit: 'on',
          TimeZone: 'UTC',
          DateStyle: expect.stringMatching(/^ISO/),
          extra_float_digits: '1',
          statement_timeout: statement,
          lock_timeout: expect.stringMatching(lock),
          transaction_timeout: hasLimit ? whole : null,
        });
      }
      const pooled = Object.assign(new URL(database.url), { port: pooler.port }).href;
      expect(await times(5, () => queryOnce(pooled, 'SHOW statement_timeout'))).toEqual(
        Array(5).fill([{ statement_timeout: '0' }]),
      );
    });
  });
});
