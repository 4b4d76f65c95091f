import { openEmbedded } from '../../../../src/store/database/embedded/open-embedded.js';
import { eventually } from '../../../support/api.js';
import { embeddedDatabase } from '../../../support/database.js';

test('heavy writing is followed by a vacuum, statistics and a checkpoint', async () => {
  const { folder, drop } = embeddedDatabase();
  const { pool, close } = await openEmbedded(folder, () => {});
  const one = async (text) => (await pool.query(text)).rows[0];
  try {
    const { lsn } = await one('SELECT pg_current_wal_insert_lsn() AS lsn');
    await pool.query(`
      INSERT INTO idempotency_keys SELECT md5(n::text)::uuid, md5('')::uuid, NULL, NULL, n, repeat('x', 1900) FROM generate_series(1, 40000) n;
      DELETE FROM idempotency_keys WHERE sequence > 100`);
    await eventually(() => one(`SELECT FROM pg_control_checkpoint() WHERE redo_lsn > '${lsn}'`), 60_000);

    // Four of these rows fill a page of 8 KB.
    expect(await one(`SELECT reltuples, relpages FROM pg_class WHERE relname = 'idempotency_keys'`)).toEqual({
      reltuples: 100,
      relpages: 25,
    });
    expect(
      await one(
        `SELECT n_distinct FROM pg_stats WHERE tablename = 'idempotency_keys' AND attname = 'fingerprint'`,
      ),
    ).toEqual({ n_distinct: 1 });
  } finally {
    await close();
    drop();
  }
});
