import type { Pool } from 'pg';

const LOOK_MS = 1000;
/** Upkeep takes time in proportion to what was written since the last, so it must not be left to pile up. */
const MOST_WRITTEN_BYTES = 64 * 1024 * 1024;
const LONGEST_REST_MS = 300_000;
/** A checkpoint leaves a few records of its own in the log. */
const IDLE_BYTES = 8192;

async function writtenSinceCheckpoint(pool: Pool): Promise<number> {
  const { rows } = await pool.query<{ bytes: number }>(
    'SELECT (pg_current_wal_insert_lsn() - redo_lsn)::float8 AS bytes FROM pg_control_checkpoint()',
  );
  return rows[0].bytes;
}

/** Play waits for each statement, so it goes table by table. It spares those that autovacuum would. */
async function tidy(pool: Pool): Promise<void> {
  const { rows } = await pool.query<{ name: string }>(`
    SELECT oid::regclass::text AS name FROM pg_class
     WHERE relkind = 'r' AND ('autovacuum_enabled=false' = ANY (reloptions)) IS NOT TRUE`);
  for (const { name } of rows) await pool.query(`VACUUM (ANALYZE) ${name}`);
  await pool.query('CHECKPOINT');
}

/**
 * PGlite has no background workers, so nothing else would recycle its log, free dead rows or gather statistics.
 * Gives the function that stops it.
 */
export function startUpkeep(pool: Pool): () => void {
  let lastRun = performance.now();
  let running = false;
  const tidyIfDue = async (): Promise<void> => {
    const rested = performance.now() - lastRun > LONGEST_REST_MS;
    if ((await writtenSinceCheckpoint(pool)) < (rested ? IDLE_BYTES : MOST_WRITTEN_BYTES)) return;
    await tidy(pool);
    lastRun = performance.now();
  };
  const timer = setInterval(() => {
    if (running) return;
    running = true;
    // A failure here is one that requests meet and report too; the next look tries again.
    void tidyIfDue()
      .catch(() => {})
      .finally(() => (running = false));
  }, LOOK_MS).unref();
  return () => clearInterval(timer);
}
