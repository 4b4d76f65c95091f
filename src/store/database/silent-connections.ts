import type pg from 'pg';

const LOOK_EVERY_MS = 1000;

/**
 * Each of our transactions holds this advisory lock, shared. Its second key is the age in seconds at which a
 * statement that waits for its client has been given up. Nobody else's connection is ever ended.
 */
export const MARK_LOCK = 2122;

// It has no parameter, so it is one message and cannot itself be left half sent. A commit that waits for a standby
// is left alone, as ending it would show a write that no standby has.
const END_SILENT = `
  SELECT pg_terminate_backend(pid) FROM pg_stat_activity a
   WHERE datname = current_database() AND pg_has_role(usesysid, 'USAGE')
     AND state = 'active' AND wait_event IN ('ClientRead', 'ClientWrite')
     AND query_start < now() - interval '1 second' * (
           SELECT max(objid::integer) FROM pg_locks l
            WHERE l.pid = a.pid AND locktype = 'advisory' AND classid = ${MARK_LOCK} AND objsubid = 2)`;

/**
 * Ends the transactions of any replica whose connection went dark in the middle of a statement, and gives the way to
 * stop. Before PostgreSQL 17 no time-out runs there, so they would keep their locks for hours.
 */
export function endSilentConnections(pool: pg.Pool): () => void {
  let looking = false;
  const timer = setInterval(() => {
    if (looking) return;
    looking = true;
    // Requests and readiness report a database that is away.
    void pool
      .query(END_SILENT)
      .catch(() => {})
      .finally(() => (looking = false));
  }, LOOK_EVERY_MS).unref();
  return () => clearInterval(timer);
}
