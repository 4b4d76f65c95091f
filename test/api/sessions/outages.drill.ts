import { callersOf, eventually, ok, outcome } from '../../support/api.js';
import { migratedDatabase, queryOnce, SERVER_URL } from '../../support/database.js';
import { clockFrom } from '../../support/offline.js';
import { serve } from '../../support/process.js';
import { describeOnServer } from '../../support/replicas.js';
import { serveHere } from '../../support/service.js';
import { sharedTurn } from '../../support/shared-turn.js';

describeOnServer('outages', () => {
  let database, first, others, player, table;

  async function start(env) {
    others.push(await serveHere({ ...database.env, ...env }));
    return callersOf(others.at(-1).url);
  }

  const moveClockPast = ({ round }) => queryOnce(database.url, clockFrom(Date.parse(round.deadline) + 1000));
  const decisions = ({ round }) => round.events.filter(({ type }) => type === 'action');
  const changed = (view) =>
    eventually(async () => {
      const now = await player.session(view);
      return now.version > view.version && now;
    });

  async function expectTurnAfresh(turn) {
    const { round } = await changed(turn);
    expect(round).toEqual({ ...turn.round, deadline: expect.any(String) });
    expect(Date.parse(round.deadline)).toBeGreaterThan(Date.parse(turn.round.deadline) + 60_000);
    const stood = await ok(player.act(turn, 'stand', { expectedVersion: turn.version }));
    expect(decisions(stood)).toMatchObject([{ automatic: false }]);
  }

  /** The setting binds new connections only, so this database's are ended. */
  async function setReadOnly(value) {
    const { name } = database;
    await queryOnce(SERVER_URL, `ALTER DATABASE ${name} SET default_transaction_read_only = ${value}`);
    await queryOnce(SERVER_URL, 'SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = $1', [
      name,
    ]);
  }

  beforeEach(async () => {
    [database, others] = [await migratedDatabase(), []];
    first = await serve(database.env);
    const { signUp, operator } = callersOf(first.url);
    [player, table] = [await signUp(), await operator.table({ turnSeconds: 60 })];
  });

  afterEach(async () => {
    await Promise.all([first.kill(), ...others.map((replica) => replica.stop())]);
    await database.drop();
  });

  test('a turn that ran out while no replica ran is given afresh, and a lowered ABANDON_SECONDS binds old sessions', async () => {
    const turn = await sharedTurn(player, table.id);
    const idle = await player.open();
    await first.kill();
    await moveClockPast(turn);
    player = player.at((await start({ ABANDON_SECONDS: '30' })).url);
    await expectTurnAfresh(turn);
    expect((await changed(idle)).status).toBe('closed');
  });

  test('one that ran out while another replica served is not', async () => {
    await start();
    const turn = await sharedTurn(player, table.id);
    await first.kill();
    await moveClockPast(turn);
    player = player.at((await start()).url);
    expect(decisions(await changed(turn))).toMatchObject([{ automatic: true }]);
  });

  test('while the database is read-only, readiness fails; a turn that ran out then is given afresh', async () => {
    const turn = await sharedTurn(player, table.id);
    const readiness = () => outcome(player.get('/health/ready'));
    expect(await readiness()).toBe('200');
    await setReadOnly('on');
    // Reads show that the connections are back, so what fails from here on fails as a write.
    await eventually(async () => (await outcome(player.get('/v1/players/me'))) === '200');
    await queryOnce(
      database.url,
      `BEGIN READ WRITE; ${clockFrom(Date.parse(turn.round.deadline) + 1000)}; COMMIT`,
    );
    expect([await readiness(), await readiness()]).toEqual(['503 unavailable', '503 unavailable']);
    expect(await outcome(player.act(turn, 'stand'))).toBe('503 unavailable');
    expect(await outcome(player.get('/health/live'))).toBe('200');
    await eventually(() => first.stdout.includes(turn.id));

    await setReadOnly('off');
    await eventually(async () => (await readiness()) === '200');
    await expectTurnAfresh(turn);
  });
});
