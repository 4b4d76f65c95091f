import { setTimeout as sleep } from 'node:timers/promises';
import { queryOnce } from './database.js';

/** The URL of the same database on another server, or through a proxy. */
export const urlAt = (url, { port }) => Object.assign(new URL(url), { port }).href;

async function until(url, condition, values) {
  while (!(await queryOnce(url, `SELECT ${condition} AS holds`, values))[0].holds) await sleep(20);
}

/** Waits until the standby has all that the primary has committed. */
export async function replayed(standby, primary) {
  const [{ position }] = await queryOnce(primary.url, 'SELECT pg_current_wal_flush_lsn() AS position');
  await until(standby.url, 'pg_last_wal_replay_lsn() >= $1', [position]);
}

export async function pauseReplay({ url }) {
  await queryOnce(url, 'SELECT pg_wal_replay_pause()');
  await until(url, `pg_get_wal_replay_pause_state() = 'paused'`);
}

export const resumeReplay = ({ url }) => queryOnce(url, 'SELECT pg_wal_replay_resume()');
