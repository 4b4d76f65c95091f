import { ok } from '../../support/api.js';
import { useService } from '../../support/service.js';

// After an upgrade `journal_pending` empties but keeps its pages, and PostgreSQL may take reading all of those for
// the cheapest way to a few rows. This counts the pages read rather than time.
const BACKLOG = 100_000;
/** Few enough for a statement's time-out on a slow machine. */
const ROWS_A_STEP = 10_000;

const world = useService({ DATABASE_POOL_SIZE: '1' });

/** In one transaction, so that the sealer never sees the rows. */
function whileWaiting(count, statement = '') {
  return world.sql(`
    INSERT INTO journal_pending (at, subject_id, type, hash)
    SELECT now(), gen_random_uuid(), 'round', sha256('') FROM generate_series(1, ${count});
    ${statement};
    DELETE FROM journal_pending`);
}

async function pages() {
  await world.sql('SELECT pg_stat_force_next_flush()');
  const { rows } = await world.sql(`
    SELECT (heap_blks_read + heap_blks_hit)::int AS read, (pg_relation_size(relid) / 8192)::int AS kept
      FROM pg_statio_user_tables WHERE relname = 'journal_pending'`);
  return rows[0];
}

test('sealing and exporting the journal pass over the empty pages of an old backlog', async () => {
  await world.sql('ALTER TABLE journal_pending SET (autovacuum_enabled = false)');
  for (let rows = 0; rows < BACKLOG; rows += ROWS_A_STEP) await whileWaiting(ROWS_A_STEP);
  await world.sql('VACUUM journal_pending');
  await whileWaiting(50, 'ANALYZE journal_pending');
  const before = await pages();

  const player = await world.signUp();
  const session = await player.open();
  await ok(player.bet(session, { stackedCards: ['TS', '9D', 'QH', '9C'] }));
  const { round } = await ok(player.act(session, 'stand'));
  // An export waits until all that has committed is sealed.
  expect((await world.auditor.get('/v1/journal/export')).text).toContain(round.hash);

  const read = (await pages()).read - before.read;
  expect(read).toBeGreaterThan(0);
  expect(read).toBeLessThan(before.kept / 2);
});
