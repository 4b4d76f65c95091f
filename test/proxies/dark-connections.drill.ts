import pg from 'pg';
import { WAITS } from '../../src/runtime/waits.js';
import { callersOf, eventually, keyed, ok, outcome } from '../support/api.js';
import { blackjack, serve } from '../support/command.js';
import { queryOnce } from '../support/database.js';
import { documented } from '../support/manual.js';
import { describeOnOwnServer } from '../support/own-server.js';
import { privatePgBouncer } from '../support/private-pgbouncer.js';
import { privatePostgres } from '../support/private-postgres.js';
import { serve as serveProcess } from '../support/process.js';
import { wireRelay } from '../support/wire-relay.js';

const WAITS_FOR_SYNC = `SELECT pid FROM pg_stat_activity WHERE datname = current_database()
  AND state = 'active' AND wait_event = 'ClientRead' AND backend_xid IS NOT NULL`;

/** Each opens the way from the service to a server's port, and gives the relay on it and the port to connect to. */
const ROUTES = {
  async 'to PostgreSQL'(serverPort, later) {
    const relay = await wireRelay(serverPort);
    later(() => relay.close());
    return { relay, port: relay.port };
  },
  async 'to PgBouncer'(serverPort, later) {
    const pooler = await privatePgBouncer(serverPort, 'blackjack');
    later(() => pooler.remove());
    return ROUTES['to PostgreSQL'](pooler.port, later);
  },
  async 'from PgBouncer'(serverPort, later) {
    const { relay } = await ROUTES['to PostgreSQL'](serverPort, later);
    const pooler = await privatePgBouncer(relay.port, 'blackjack');
    later(() => pooler.remove());
    return { relay, port: pooler.port };
  },
};

describeOnOwnServer('with two roles, a connection that goes dark just before its Sync', () => {
  const cleanUps = [];
  const later = (cleanUp) => cleanUps.unshift(cleanUp);
  let postgres;
  let databases = 0;

  beforeAll(async () => {
    postgres = await privatePostgres();
    later(() => postgres.remove());
    await queryOnce(postgres.url, 'CREATE ROLE blackjack_owner LOGIN; CREATE ROLE blackjack LOGIN');
  });

  afterAll(async () => {
    for (const cleanUp of cleanUps) await cleanUp();
  });

  async function setUp(route) {
    const name = `dark_${++databases}`;
    const urlOf = (role, port = postgres.port) =>
      `postgresql://${role}@127.0.0.1:${port}/${name}?sslmode=disable`;
    await queryOnce(postgres.url, `CREATE DATABASE ${name} OWNER blackjack_owner`);
    await blackjack(['migrate'], { DATABASE_URL: urlOf('blackjack_owner') });
    await queryOnce(urlOf('blackjack_owner'), documented('Roles')[1]);
    const { relay, port } = await ROUTES[route](postgres.port, later);
    const start = async ({ killable } = {}) => {
      const env = { DATABASE_URL: urlOf('blackjack', port), LOG_LEVEL: 'silent' };
      const service = await (killable ? serveProcess(env) : serve(env, WAITS));
      later(killable ? service.kill : service.stop);
      return { ...callersOf(service.url), kill: service.kill };
    };
    const sql = (text) => queryOnce(urlOf('postgres'), text);

    /** Holds back for good the Sync of the first statement with this text, until the server is waiting for it. */
    async function goDark(text, provoke) {
      let dark;
      await relay.watch(
        async () => {
          provoke();
          await eventually(async () => dark && (await sql(WAITS_FOR_SYNC)).length > 0);
        },
        (id, link) => !dark && id.startsWith('Sync') && id.includes(text) && (dark = link).stall(),
      );
    }
    return { start, sql, goDark, urlOf };
  }

  test.concurrent.each(Object.keys(ROUTES))(
    '%s holds up neither the journal nor a player for long',
    async (route) => {
      const { start, sql, goDark } = await setUp(route);
      const world = await start();
      let player, deposit;
      await goDark('seal_entries', () => (player = world.livePlayer(100)));
      player = await player;
      await eventually(async () => (await sql('SELECT FROM journal_pending')).length === 0);

      const send = () => outcome(world.operator.transfer(player, 'deposit', 5, keyed('once')));
      await goDark('commit_changes', () => (deposit = send()));
      expect(await deposit).toBe('503 unavailable');
      await eventually(async () => (await send()) === '201');
      const ledger = await world.auditor.lines('/v1/ledger/export');
      expect(ledger.map(({ amount }) => amount)).toEqual([100, 5]);
    },
    120_000,
  );

  test.concurrent(
    "is ended after its replica has died too, but another program's is left alone",
    async () => {
      const { start, sql, goDark, urlOf } = await setUp('to PostgreSQL');
      const world = await start({ killable: true });
      const other = new pg.Client({ connectionString: urlOf('blackjack'), application_name: 'blackjack' });
      await other.connect();
      later(() => other.end());
      // A query that is parsed, and then nothing: the server waits for its client, as it does for a slow pg_restore.
      other.connection.parse({ text: 'SELECT 1' });

      await goDark(
        'closed_until = closed_until',
        () => void fetch(`${world.url}/health/ready`).catch(() => {}),
      );
      await world.kill();
      const next = await start();
      await eventually(async () => (await next.anyone.get('/health/ready')).status === 200);
      await ok(next.operator.post('/v1/players', { name: 'Next' }));
      expect(await sql(`SELECT state FROM pg_stat_activity WHERE pid = ${other.processID}`)).toEqual([
        { state: 'active' },
      ]);
    },
    120_000,
  );
});
