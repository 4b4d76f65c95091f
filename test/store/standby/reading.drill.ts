// One address, behind which the server changes between two queries of a reading, with no error to show for it.
import { randomUUID } from 'node:crypto';
import { createLog } from '../../../src/runtime/log.js';
import { Metrics } from '../../../src/runtime/metrics.js';
import { Settings } from '../../../src/runtime/settings.js';
import { Prisma } from '../../../src/store/database/generated/client.js';
import { connectToStandby } from '../../../src/store/database/server.js';
import { openDatabase } from '../../../src/store/maintenance/open-database.js';
import { sendStamped } from '../../../src/store/standby/stamp.js';
import { Standby } from '../../../src/store/standby/standby.js';
import { queryOnce, serverDatabase } from '../../support/database.js';
import { describeOnOwnServer } from '../../support/own-server.js';
import { privatePostgres } from '../../support/private-postgres.js';
import { pauseReplay, replayed, resumeReplay, urlAt } from '../../support/standby.js';
import { startSwitchboard } from '../../support/switchboard.js';

const NEVER = 3_600_000;

describeOnOwnServer('a reading', () => {
  const replicaId = randomUUID();
  let primary, first, second, url, database, switchboard, standby, waits;
  const extras = [];

  const write = (value) => queryOnce(url, 'UPDATE cards.note SET value = $1', [value]);
  async function read() {
    const [{ value, port }] = await database.query(
      Prisma.sql`SELECT value, current_setting('port')::integer AS port FROM $schema.note`,
    );
    return [value, port];
  }
  async function switchTo(server) {
    switchboard.switchTo(server.url);
    // A round trip elsewhere, in which the pool hears that its idle connections have ended.
    await queryOnce(primary.url, 'SELECT');
  }
  async function extra(settings, upstream) {
    extras.push(await privatePostgres(settings, upstream));
    return extras.at(-1);
  }
  async function promote(server) {
    await queryOnce(server.url, 'SELECT pg_promote()');
    await queryOnce(urlAt(url, server), `UPDATE cards.note SET value = 'forked'`);
  }

  beforeAll(async () => {
    primary = await privatePostgres();
    ({ url } = await serverDatabase(primary.url));
    database = await openDatabase(new Settings({ DATABASE_URL: `${url}?schema=cards` }), () => {});
    await queryOnce(url, `CREATE TABLE cards.note AS SELECT '' AS value`);
    [first, second] = [await privatePostgres({}, primary), await privatePostgres({}, primary)];
    switchboard = await startSwitchboard(urlAt(url, first));
  });

  beforeEach(async () => {
    await write('old');
    for (const server of [first, second]) await resumeReplay(server).then(() => replayed(server, primary));
    switchboard.switchTo(first.url);
    const env = { DATABASE_URL: url, DATABASE_READ_URL: switchboard.url };
    const settings = new Settings(env, { standbyLookMs: NEVER, standbyMarkMs: NEVER });
    ({ waits } = settings);
    const id = randomUUID();
    await queryOnce(url, 'INSERT INTO cards.replicas (id, seen_at) VALUES ($1, now())', [id]);
    standby = new Standby(database, settings, createLog('silent'), new Metrics());
    await standby.start(id);
  });

  afterEach(() => {
    standby.onApplicationShutdown();
    for (const server of extras.splice(0)) server.remove();
  });

  afterAll(async () => {
    switchboard?.close();
    await database?.close();
    for (const server of [first, second, primary]) server?.remove();
  });

  test('sees what was committed just before it, in the schema of the primary', async () => {
    for (let turn = 0; turn < 50; turn++) {
      await write(`turn ${turn}`);
      expect(await standby.read(read)).toEqual([`turn ${turn}`, first.port]);
    }
  });

  test('takes no other query with it', async () => {
    let release;
    const held = new Promise((resolve) => (release = resolve));
    const reading = standby.read(() => held.then(read));
    expect(await read()).toEqual(['old', primary.port]);
    release();
    expect(await reading).toEqual(['old', first.port]);
    expect(await read()).toEqual(['old', primary.port]);
  });

  test('beside another, gets its own answer though Prisma would merge their queries', async () => {
    const ids = [randomUUID(), randomUUID(), randomUUID()];
    await queryOnce(url, 'INSERT INTO cards.replicas (id, seen_at) SELECT unnest($1::uuid[]), now()', [ids]);
    const steps = ids.map(() => standby.inSteps());
    for (const step of steps) await step(read);
    const find = (id) => database.run((prisma) => prisma.replica.findUnique({ where: { id } }));
    const found = await Promise.all(steps.map((step, place) => step(() => find(ids[place]))));
    expect(found.map(({ id }) => id)).toEqual(ids);
  });

  test('goes on with another standby that keeps up', async () => {
    const step = standby.inSteps();
    expect(await step(read)).toEqual(['old', first.port]);
    await switchTo(second);
    expect(await step(read)).toEqual(['old', second.port]);
  });

  test('never goes back in time, even on a standby that has its mark', async () => {
    const step = standby.inSteps();
    await step(read);
    await replayed(second, primary);
    await pauseReplay(second);
    await write('new');
    await replayed(first, primary);
    expect(await step(read)).toEqual(['new', first.port]);
    await switchTo(second);
    expect(await step(read)).toEqual(['new', primary.port]);
  });

  test('leaves a standby that stands still as soon as its mark is renewed', async () => {
    const step = standby.inSteps();
    await step(read);
    await pauseReplay(first);
    await write('new');
    expect(await step(read)).toEqual(['old', first.port]);

    waits.standbyMarkMs = 0;
    const brief = standby.inSteps();
    await resumeReplay(first);
    expect(await brief(read)).toEqual(['new', first.port]);
    await pauseReplay(first);
    await write('newer');
    expect(await brief(read)).toEqual(['newer', primary.port]);
  });

  test('leaves a standby that is promoted under it', async () => {
    const fork = await extra({}, primary);
    await switchTo(fork);
    const step = standby.inSteps();
    expect(await step(read)).toEqual(['old', fork.port]);
    await promote(fork);
    expect(await step(read)).toEqual(['old', primary.port]);
  });

  test('is not answered by the standby of a fork, however far its log has got', async () => {
    const fork = await extra({}, primary);
    await promote(fork);
    for (let file = 0; file < 3; file++)
      await queryOnce(fork.url, `SELECT pg_logical_emit_message(false, '', ''), pg_switch_wal()`);
    const follower = await extra({}, fork);
    const step = standby.inSteps();
    await step(read);
    await switchTo(follower);
    expect(await step(read)).toEqual(['old', primary.port]);
  });

  test('cannot write, even where the URL leads to the primary, and leaves the connection as it was', async () => {
    const connection = await connectToStandby(url, 1, 'cards');
    try {
      const text = `UPDATE cards.note SET value = 'written'`;
      await expect(sendStamped(connection, replicaId, { text })).rejects.toMatchObject({ code: '25006' });
      const { stamp } = await sendStamped(connection, replicaId, { text: 'SELECT' });
      expect(stamp).toMatchObject({ isStandby: false, mark: null });
      const { rows } = await connection.pool.query('SHOW transaction_read_only');
      expect(rows).toEqual([{ transaction_read_only: 'off' }]);
    } finally {
      await connection.close();
    }
  });
});
