import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { keyed, ok } from '../support/api.js';
import { useService } from '../support/service.js';

// An upgrade or a burst fills these tables, and they then empty but keep their pages. PostgreSQL may take reading
// all of those for the cheapest way to a few rows. This counts the pages read rather than time.
const FILLERS = {
  journal_pending: "nextval('journal_pending_id_seq'), now(), id, NULL, 'round', sha256('')",
  idempotency_keys: "id, id, now() + interval '1 day'",
};
const ROWS_AT_THE_PEAK = 200_000;
/** The slowest job, the purge, runs every 5 seconds. */
const EVERY_JOB_MS = 5500;

const world = useService({ DATABASE_POOL_SIZE: '1' });

function fill(table, count) {
  const ids = `(SELECT md5(n::text)::uuid AS id FROM generate_series(1, ${count}) n) ids`;
  return `INSERT INTO ${table} SELECT ${FILLERS[table]} FROM ${ids}`;
}

async function pagesReadSoFar(table) {
  await world.sql('SELECT pg_stat_force_next_flush()');
  const { rows } = await world.sql(
    'SELECT (heap_blks_read + heap_blks_hit)::int AS pages FROM pg_statio_user_tables WHERE relname = $1',
    [table],
  );
  return rows[0].pages;
}

test('play, the journal and the background jobs pass over the empty pages', async () => {
  const tables = Object.keys(FILLERS);
  const before = {};
  for (const table of tables) {
    await world.sql(`ALTER TABLE ${table} SET (autovacuum_enabled = false)`);
    await world.sql(`${fill(table, ROWS_AT_THE_PEAK)}; DELETE FROM ${table}`);
    await world.sql(`VACUUM (TRUNCATE false) ${table}`);
    await world.sql(`${fill(table, 50)}; ANALYZE ${table}; DELETE FROM ${table}`);
    before[table] = await pagesReadSoFar(table);
  }

  const player = await world.signUp();
  const session = await player.open();
  await ok(player.bet(session, { stackedCards: ['TS', '9D', 'QH', '9C'] }, keyed(randomUUID())));
  await ok(player.act(session, 'stand', {}, keyed(randomUUID())));
  await ok(world.auditor.get('/v1/journal/export'));
  await sleep(EVERY_JOB_MS);

  const pagesRead = [];
  for (const table of tables) pagesRead.push([table, (await pagesReadSoFar(table)) - before[table]]);
  // Each table has over 1,800 pages.
  expect(pagesRead.filter(([, pages]) => pages < 1 || pages > 1000)).toEqual([]);
});
