import pg from 'pg';
import { eventually, ok } from '../../support/api.js';
import { describeOnServer, useReplicas } from '../../support/replicas.js';

describeOnServer('a round that is committing at T', () => {
  const world = useReplicas();
  const holds = async (query, values) => (await world.sql(query, values)).length > 0;

  // The first lock stops a commit before it looks at the books, and the second after.
  test.each([
    ['waiting for its account', 'SELECT FROM accounts FOR NO KEY UPDATE', 'from'],
    ['already being written', 'SELECT pg_advisory_xact_lock(7)', 'to'],
  ])('%s is in just one of the exports to=T and from=T', async (_, lock, side) => {
    // Unlike a wait for a lock, this one does not time out and have the command decided again.
    await world.sql(`
      CREATE OR REPLACE FUNCTION stall() RETURNS trigger LANGUAGE plpgsql SET lock_timeout = 0
        AS 'BEGIN PERFORM pg_advisory_xact_lock_shared(7); RETURN NULL; END';
      CREATE OR REPLACE TRIGGER stall AFTER INSERT ON rounds EXECUTE FUNCTION stall()`);
    const player = await world.signUp();
    const session = await player.deal(await player.open(), 'TS 9D QH 9C');
    const exported = async (period) => {
      const lines = (name) => world.on(1, player).lines(`/v1/${name}/export?${period}`);
      const [rounds, entries] = await Promise.all([lines('rounds'), lines('ledger')]);
      return [rounds.length, entries.filter(({ type }) => type === 'payout').length];
    };

    const blocker = new pg.Client(world.databaseUrl);
    await blocker.connect();
    await blocker.query(`BEGIN; ${lock}`);
    const standing = ok(player.act(session, 'stand'));
    await eventually(() =>
      holds(`SELECT FROM pg_stat_activity WHERE wait_event_type = 'Lock' AND datname = current_database()`),
    );
    const [{ now }] = await world.sql('SELECT service_now() AS now');
    const moment = now.toISOString();
    const before = exported(`to=${moment}`);
    await eventually(() => holds('SELECT FROM books WHERE closed_until >= $1', [moment]));
    await blocker.query('COMMIT');
    await blocker.end();
    await standing;

    expect({ to: await before, from: await exported(`from=${moment}`) }).toEqual({
      ...{ to: [0, 0], from: [0, 0] },
      [side]: [1, 1],
    });
    expect(await exported(`to=${moment}`)).toEqual(await before);
  });
});

describeOnServer('a player who plays on two replicas as a minute ends', () => {
  const world = useReplicas();

  test('has a round and its payout on the same side of that minute', async () => {
    const minute = Math.ceil(Date.now() / 60_000 + 1) * 60_000;
    const stopClockAt = (time) =>
      world.sql(`CREATE OR REPLACE FUNCTION service_now() RETURNS timestamptz LANGUAGE sql AS
        $$ SELECT '${new Date(time).toISOString()}'::timestamptz $$`);
    await stopClockAt(minute - 2000);
    const player = await world.signUp();
    const elsewhere = world.on(1, player);
    const session = await player.deal(await player.open(), 'TS 9D QH 9C');
    await stopClockAt(minute + 100);
    await elsewhere.deal(await elsewhere.open(), 'TS 9D 7H 9C');

    // The first replica remembers the session, and a time before the minute.
    const { round } = await ok(player.act(session, 'stand'));
    const [payout] = await world.sql(`SELECT created_at FROM ledger WHERE type = 'payout'`);
    expect([Date.parse(round.settledAt), +payout.created_at]).toEqual([minute + 100, minute + 100]);
  });
});
