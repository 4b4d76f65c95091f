import { jest } from '@jest/globals';
import { expectChainedLedger, outcome } from '../../support/api.js';
import { metric } from '../../support/metrics.js';
import { useService } from '../../support/service.js';

const world = useService({ LOG_LEVEL: 'silent' });

afterEach(() => jest.restoreAllMocks());

/** Counts the statements that match, and has each fail with `error` if there is one. */
function watchStatements(pattern, error) {
  const { pool } = world.database.connection;
  const query = pool.query.bind(pool);
  const seen = { count: 0 };
  jest.spyOn(pool, 'query').mockImplementation((config, values) => {
    if (!pattern.test(config.text)) return query(config, values);
    seen.count++;
    return error ? Promise.reject(error) : query(config, values);
  });
  return seen;
}

test.each([
  ['check', 'CHECK (amount <> 7)'],
  ['uniqueness', 'UNIQUE (player_id, type)'],
])('an unexpected %s constraint is a 500, and is not taken for a race', async (_, constraint) => {
  const player = await world.livePlayer();
  await world.sql(`ALTER TABLE ledger ADD CONSTRAINT surprise ${constraint}`);
  const commits = watchStatements(/commit_changes/);
  const { status, body, headers } = await world.operator.transfer(player, 'deposit', 7);
  await world.sql('ALTER TABLE ledger DROP CONSTRAINT surprise');

  expect([status, body.code, headers['retry-after']]).toEqual([500, 'internal-error', undefined]);
  // Once in a batch, and once alone to learn whose fault it was.
  expect(commits.count).toBe(2);
  expect(await metric(world.auditor, 'command_retries_total')).toBe(0);
  expect(await expectChainedLedger(player)).toHaveLength(1);
});

test.each([
  ['a commit', /commit_changes/, (player) => world.operator.transfer(player, 'deposit', 7)],
  ['a load', /load_snapshots/, (player) => player.get('/v1/players/me')],
  // The sealer reads this table too, at any moment, but never in this order.
  ['a listing', /operator_log.*ORDER BY id DESC/s, () => world.auditor.get('/v1/operator-log')],
])(
  'a TypeError in %s is a 500 and a lost connection a 503, and neither is tried again',
  async (_, sql, send) => {
    const player = await world.livePlayer();
    for (const [error, expected] of [
      [new TypeError('a bug'), '500 internal-error'],
      [new Error('Connection terminated unexpectedly'), '503 unavailable'],
    ]) {
      const statements = watchStatements(sql, error);
      expect([await outcome(send(player)), statements.count]).toEqual([expected, 1]);
      jest.restoreAllMocks();
    }
    expect(await player.balance()).toBe(100_000);
  },
);

test.each([
  ['an open', 'SELECT 1'],
  ['a failed', 'SELECT 1 / 0'],
])('a connection that comes back inside %s transaction is dropped', async (_, lastStatement) => {
  const player = await world.livePlayer(1000, 'Committed');
  const client = await world.database.connection.pool.connect();
  await client.query(`BEGIN; UPDATE players SET name = 'Uncommitted' WHERE id = '${player.id}'`);
  await client.query(lastStatement).catch(() => {});
  client.release();

  await expect(client.query('COMMIT')).rejects.toThrow('not queryable');
  expect(await outcome(world.operator.transfer(player, 'deposit', 5))).toBe('201');
  expect(await player.read('/v1/players/me')).toMatchObject({ name: 'Committed', balance: 1005 });
});
