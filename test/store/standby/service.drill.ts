import pg from 'pg';
import { callersOf, eventually, ok, times } from '../../support/api.js';
import { migratedDatabase, queryOnce } from '../../support/database.js';
import { wholeJournal } from '../../support/journal.js';
import { metric } from '../../support/metrics.js';
import { describeOnOwnServer, refusal } from '../../support/own-server.js';
import { privatePgBouncer } from '../../support/private-pgbouncer.js';
import { privatePostgres } from '../../support/private-postgres.js';
import { serve } from '../../support/process.js';
import { serveHere } from '../../support/service.js';
import { pauseReplay, replayed, resumeReplay, urlAt } from '../../support/standby.js';
import { connectWallet } from '../../support/wallet.js';
import { wireRelay } from '../../support/wire-relay.js';

const PASSWORD = 's3cret-of-the-standby';
const COUNTING = { shared_preload_libraries: 'pg_stat_statements' };
/** Four pages of an export. */
const [PLAYERS, ROUNDS_EACH] = [20, 40];
const ASKS_FOR_ROUNDS = /^Parse 1 .* FROM "public"\.rounds /;

describeOnOwnServer('a service with a standby', () => {
  let primary, standby, database, relay, plain, service, wallet, player, session, to;
  /** Of the service that has the standby, and of one on the same database that has none. */
  let auditor, reference;
  const cleanUps = [];

  const onStandby = (text) => queryOnce(urlAt(database.url, standby), text);
  const readUrl = (server) =>
    Object.assign(new URL(urlAt(database.url, server)), { password: PASSWORD, search: 'sslmode=disable' })
      .href;
  const usable = (value, staff = auditor) =>
    eventually(async () => (await metric(staff, 'standby_usable')) === value);
  const answered = (source, staff = auditor) => metric(staff, `history_queries_total{source="${source}"}`);
  const failures = (cause, staff = auditor) => metric(staff, `standby_failures_total{cause="${cause}"}`);
  const warnings = (run, cause) =>
    run.stdout.split('\n').filter((line) => line.includes(`"cause":"${cause}"`));
  const rounds = (staff) => staff.lines(`/v1/rounds/export?to=${to}`);

  async function another(url, env) {
    const run = await serve({ ...database.env, DATABASE_READ_URL: url, LOG_LEVEL: 'info', ...env });
    cleanUps.push(() => run.kill());
    return { run, ...callersOf(run.url) };
  }

  /** How many statements on this table the server itself has counted since it was last asked. */
  async function statementsOn(server, table) {
    const [{ calls }] = await queryOnce(
      server.url,
      // The sweeps go on all the while, and are known by their look at the clock.
      `SELECT coalesce(sum(calls), 0)::integer AS calls FROM pg_stat_statements
        WHERE query ~ $1 AND query !~ 'service_(time|now)'`,
      [`FROM "public"\\."?${table}\\M`],
    );
    await queryOnce(server.url, 'SELECT pg_stat_statements_reset()');
    return calls;
  }

  /** Exports the rounds, and has `disturb` deal with the standby's connection as it is asked for the second page. */
  async function expectWholeExport(disturb) {
    const before = [await answered('standby'), await answered('primary')];
    let exported, disturbing;
    let pages = 0;
    await relay.watch(
      async () => (exported = await rounds(auditor)),
      (id, link) => {
        if (ASKS_FOR_ROUNDS.test(id) && ++pages === 2) disturbing = disturb(link);
      },
    );
    await disturbing;
    expect(new Set(exported.map(({ id }) => id)).size).toBe(PLAYERS * ROUNDS_EACH + 1);
    expect(exported).toEqual(await rounds(reference));
    expect(await answered('standby')).toBeGreaterThan(before[0]);
    expect(await answered('primary')).toBeGreaterThan(before[1]);
  }

  beforeAll(async () => {
    primary = await privatePostgres(COUNTING);
    await queryOnce(primary.url, 'CREATE EXTENSION pg_stat_statements');
    database = await migratedDatabase(primary.url);
    standby = await privatePostgres(
      { ...COUNTING, fsync: 'off', max_standby_streaming_delay: 0, hot_standby_feedback: 'on' },
      primary,
    );
    relay = await wireRelay(standby.port);
    plain = await serveHere({ ...database.env, WEBHOOK_ALLOWED_HOSTS: '127.0.0.1' });
    const world = callersOf(plain.url);
    const { id: tableId } = await world.operator.table({ rules: { decks: 6, penetrationPercent: 75 } });
    await times(PLAYERS, async () => {
      const other = await world.livePlayer(1_000_000);
      const own = await other.open({ tableId });
      for (let round = 0; round < ROUNDS_EACH; round++) await other.play(own);
    });
    wallet = await connectWallet(world.operator);
    const client = await wallet.newPlayer(100_000);
    await client.play(await client.open({ tableId }));
    reference = world.auditor;
    ({ to } = await reference.read('/v1/reports/returns'));
    player = await world.livePlayer(10_000_000);
    session = await player.open({ tableId });
    await wholeJournal(reference);

    service = await serve({ ...database.env, DATABASE_READ_URL: readUrl(relay), LOG_LEVEL: 'warn' });
    ({ auditor } = callersOf(service.url));
    player = player.at(service.url);
  });

  beforeEach(() => usable(1));

  afterEach(async () => {
    for (const cleanUp of cleanUps.splice(0)) await cleanUp();
  });

  afterAll(async () => {
    await service?.kill();
    await plain?.stop();
    wallet?.close();
    relay?.close();
    for (const server of [standby, primary]) server?.remove();
  });

  test.each([
    ['rounds/export?to=TO', 'rounds'],
    ['rounds/export?to=TO&format=csv', 'rounds'],
    ['ledger/export?to=TO', 'ledger'],
    ['operator-log/export?to=TO', 'operator_log'],
    ['wallets/WALLET/transactions/export?to=TO', 'wallet_transactions'],
    ['journal/export', 'journal'],
    ['journal?from=5&limit=300', 'journal'],
    ['reports/reconciliation?to=TO', 'ledger'],
    ['reports/returns?to=TO', 'round_seats'],
    ['reports/cards?to=TO', 'rounds'],
    ['reports/revenue?to=TO', 'round_seats'],
    ['reports/advantage?to=TO', 'rounds'],
  ])('GET /v1/%s reads %s only on the standby, and gives what the primary would', async (template, table) => {
    const path = `/v1/${template.replace('TO', to).replace('WALLET', wallet.id)}`;
    const expected = await reference.get(path);
    for (const server of [primary, standby]) await statementsOn(server, table);
    const { status, text } = await auditor.get(path);
    expect([status, text]).toEqual([200, expected.text]);
    expect(await statementsOn(standby, table)).toBeGreaterThan(0);
    expect(await statementsOn(primary, table)).toBe(0);
  });

  test("play, lists, a player's export and the end of the feed stay on the primary", async () => {
    const before = [await answered('standby'), await answered('primary')];
    const size = (await wholeJournal(reference)).length;
    await player.play(session);
    await player.read('/v1/players/me/statistics');
    expect(await player.lines('/v1/rounds/export')).toHaveLength(1);
    await auditor.read('/v1/rounds');
    expect((await auditor.read(`/v1/journal?from=${size}&wait=5`)).data).toHaveLength(1);
    expect([await answered('standby'), await answered('primary')]).toEqual(before);
  });

  test('during play, each export has the last round and each reconciliation finds no fault', async () => {
    const world = callersOf(service.url);
    let playing = true;
    const others = times(3, async () => {
      const other = await world.livePlayer(10_000_000);
      const own = await other.open({ tableId: session.tableId });
      while (playing) await other.play(own);
    });
    const before = await answered('standby');
    try {
      for (let turn = 0; turn < 5; turn++) {
        const { round } = await player.play(session);
        expect((await auditor.lines(`/v1/rounds/export?playerId=${player.id}`)).at(-1).id).toBe(round.id);
        expect(await auditor.read('/v1/reports/reconciliation')).toMatchObject({ ok: true, faults: [] });
      }
    } finally {
      playing = false;
      await others;
    }
    expect(await answered('standby')).toBeGreaterThan(before);
  });

  test('with its replay paused, nothing is short or stale, and the log says so once', async () => {
    const leaver = await callersOf(service.url).livePlayer(100_000, 'Soon forgotten');
    const own = await leaver.open({ tableId: session.tableId });
    await leaver.play(own);
    const path = `/v1/rounds/export?playerId=${leaver.id}&to=${(await auditor.read('/v1/reports/returns')).to}`;
    expect((await auditor.lines(path))[0].shoe.serverSeed).toBeNull();
    const said = warnings(service, 'behind').length;
    await pauseReplay(standby);
    cleanUps.push(() => resumeReplay(standby));

    // The standby has replayed this period's closing, but not the seed that was revealed afterwards.
    await ok(leaver.delete(`/v1/sessions/${own.id}`));
    expect((await auditor.lines(path))[0].shoe.serverSeed).toMatch(/^[\da-f]{64}$/);
    const { round } = await player.play(session);
    expect((await auditor.lines('/v1/rounds/export')).at(-1).id).toBe(round.id);
    expect((await wholeJournal(auditor)).at(-1).data.id).toBe(round.id);
    expect(await auditor.read('/v1/reports/reconciliation')).toMatchObject({ ok: true, faults: [] });
    expect(await metric(auditor, 'standby_usable')).toBe(0);
    expect((await auditor.get('/health/ready')).status).toBe(200);
    await eventually(() => warnings(service, 'behind').length > said);
    expect(warnings(service, 'behind')).toHaveLength(said + 1);
  });

  test('a page that a conflict cancels comes from the primary', async () => {
    const owner = new pg.Client(database.url);
    await owner.connect();
    cleanUps.push(() => owner.end());
    const locksThere = (condition) =>
      eventually(async () => {
        const locks = `SELECT FROM pg_locks WHERE relation = 'revealed_seeds'::regclass AND ${condition}`;
        return (await onStandby(locks)).length > 0;
      });
    // The query waits for one table while it holds another, which the replay then needs.
    await expectWholeExport(async (link) => {
      link.stall();
      await owner.query('BEGIN; LOCK revealed_seeds');
      await queryOnce(database.url, `SELECT pg_logical_emit_message(true, '', '')`);
      await locksThere(`mode = 'AccessExclusiveLock'`);
      link.resume();
      await locksThere('NOT granted');
      await owner.query(`LOCK rounds; SELECT pg_logical_emit_message(true, '', ''); COMMIT`);
    });
    expect(await failures('conflict')).toBe(1);
    await eventually(
      async () => (await onStandby('SELECT FROM pg_stat_database_conflicts WHERE confl_lock > 0')).length,
    );
    await eventually(() => warnings(service, 'conflict').length === 1);
  });

  test('an export outlives a connection that is cut', () => expectWholeExport((link) => link.cut()));

  test('an export waits for a standby that hangs only once', async () => {
    let stalled;
    const before = await failures('away');
    await statementsOn(standby, 'rounds');
    await expectWholeExport((link) => (stalled = link).stall());
    expect(await statementsOn(standby, 'rounds')).toBe(1);
    expect(await failures('away')).toBe(before + 1);
    stalled.resume();
  });

  test('the standby may crash in an export, be away at a start, and come back', async () => {
    await expectWholeExport(() => standby.crash());
    const late = await another(readUrl(standby));
    expect((await late.anyone.get('/health/ready')).status).toBe(200);
    const { round } = await player.at(late.url).play(session);
    const lastRound = async () =>
      (await late.auditor.lines(`/v1/rounds/export?playerId=${player.id}`)).at(-1).id;
    expect(await lastRound()).toBe(round.id);
    expect(await answered('standby', late.auditor)).toBe(0);

    standby.start();
    await usable(1, late.auditor);
    expect(await lastRound()).toBe(round.id);
    expect(await answered('standby', late.auditor)).toBeGreaterThan(0);
    await late.run.prints(/reading history from the standby/);
    expect(warnings(late.run, 'away')).toHaveLength(1);
    for (const { stdout, stderr } of [late.run, service]) expect(stdout + stderr).not.toContain(PASSWORD);
  });

  test('a stop does not wait for a standby that is frozen', async () => {
    const { run } = await another(`${readUrl(standby)}&application_name=stopping`);
    // Only this replica's connections have the name, and they last until it ends.
    const backends = await onStandby(`SELECT pid FROM pg_stat_activity WHERE application_name = 'stopping'`);
    expect(backends).not.toEqual([]);
    const signal = (name) => backends.forEach(({ pid }) => process.kill(pid, name));
    signal('SIGSTOP');
    cleanUps.push(() => signal('SIGCONT'));
    const { code, stdout } = await run.kill('SIGTERM');
    expect(code).toBe(0);
    expect(stdout).not.toContain('stopped without waiting');
  });

  test('PgBouncer may stand in front of it, and one connection is enough', async () => {
    const bouncer = await privatePgBouncer(standby.port);
    cleanUps.push(bouncer.remove);
    const pooled = await another(readUrl(bouncer), { DATABASE_POOL_SIZE: '1' });
    await usable(1, pooled.auditor);
    const expected = await rounds(reference);
    expect(await times(3, () => rounds(pooled.auditor))).toEqual([expected, expected, expected]);
    expect(await answered('standby', pooled.auditor)).toBeGreaterThan(0);
  });

  test.each([
    ['the primary', 'not-a-standby', () => readUrl(primary)],
    ["another application's database", 'not-a-standby', () => standby.url],
    ['a database that is missing', 'away', () => `${readUrl(standby).split('?')[0]}_mistyped`],
    [
      'a standby without the TLS that it asks for',
      'away',
      () => readUrl(standby).replace('disable', 'require'),
    ],
    [
      "another installation's database",
      'behind',
      async () => {
        const { url } = await migratedDatabase(primary.url);
        await replayed(standby, primary);
        return urlAt(url, standby);
      },
    ],
  ])('a URL that leads to %s is not used', async (_, cause, url) => {
    const misled = await another(await url());
    expect(await rounds(misled.auditor)).toEqual(await rounds(reference));
    expect([await answered('standby', misled.auditor), await failures(cause, misled.auditor)]).toEqual([
      0, 1,
    ]);
    const { stdout, stderr } = await misled.run.kill('SIGTERM');
    expect(warnings({ stdout }, cause)).toHaveLength(1);
    expect(stdout + stderr).not.toContain(PASSWORD);
  });

  test.each([
    ['disable', 'yes', /DATABASE_READ_URL: sslmode must be one of/],
    [PASSWORD, `/${PASSWORD}`, /DATABASE_READ_URL: a \/ in its password must be written as %2F/],
  ])('a URL with %s mistyped stops the start', async (right, wrong, cause) => {
    const line = await refusal({
      ...database.env,
      DATABASE_READ_URL: readUrl(standby).replace(right, wrong),
    });
    expect(line).toMatch(cause);
    expect(line).not.toContain(PASSWORD);
  });
});
