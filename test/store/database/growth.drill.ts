import { randomUUID } from 'node:crypto';
import { keyed, ok } from '../../support/api.js';
import { useService } from '../../support/service.js';

// PostgreSQL keeps a plan for as long as the connection, and one made on small tables may scan them when they are large.
// This counts the pages read rather than time, on one connection that never sees fresh statistics.
const TABLES = [
  'players',
  'accounts',
  'sessions',
  'session_players',
  'tokens',
  'rounds',
  'round_seats',
  'open_stakes',
  'ledger',
  'idempotency_keys',
];

const IDS = '(SELECT md5(n::text)::uuid AS id FROM generate_series(1, 30000) n) ids';
const ANY_SESSION = '(SELECT id FROM sessions LIMIT 1)';
const FILLER = `
  INSERT INTO players (id, name, created_at) SELECT id, 'Filler', now() FROM ${IDS};
  INSERT INTO accounts SELECT id, id, 'sandbox' FROM ${IDS};
  INSERT INTO tokens SELECT id, id, id, now() FROM ${IDS};
  INSERT INTO session_players SELECT id, ${ANY_SESSION} FROM ${IDS};
  INSERT INTO rounds SELECT id, ${ANY_SESSION}, now(), now(), now(), 1, 1, 0, 1, true, false, 'classic', '{}', '', '', '', '', '', '' FROM ${IDS};
  INSERT INTO sessions SELECT id, 'classic', id, true, true, 'open', 0, id, now() + interval '1 day', '{}', now() FROM ${IDS};
  INSERT INTO round_seats SELECT now(), id, id, 1, 1, 1, 0, 1, false, false, true, false, 'classic' FROM ${IDS};
  INSERT INTO open_stakes SELECT id, id, id FROM ${IDS};
  INSERT INTO ledger SELECT id, 1, 'grant', 1, 1, NULL, NULL, now() FROM ${IDS};
  INSERT INTO idempotency_keys SELECT id, id, now() + interval '1 day' FROM ${IDS}`;

describe.each([
  ['empty', 0],
  ['known to hold a few rows', 1],
])('when plans were made on tables that were %s', (_, roundsBeforeAnalysis) => {
  const world = useService({ DATABASE_POOL_SIZE: '1' });

  async function playRounds(count) {
    for (let round = 0; round < count; round++) {
      const player = await world.signUp();
      const session = await ok(player.post('/v1/sessions', {}, keyed(randomUUID())));
      await ok(player.bet(session, { stackedCards: ['TS', '9D', 'QH', '9C'] }, keyed(randomUUID())));
      await ok(player.act(session, 'stand', {}, keyed(randomUUID())));
    }
  }

  async function pagesReadSoFar() {
    await world.sql('SELECT pg_stat_force_next_flush()');
    const { rows } = await world.sql(`
      SELECT relname, (heap_blks_read + heap_blks_hit + idx_blks_read + idx_blks_hit)::int AS pages
        FROM pg_statio_user_tables WHERE schemaname = 'public'`);
    return Object.fromEntries(rows.map(({ relname, pages }) => [relname, pages]));
  }

  test('a round reads only a few pages of each table, however large', async () => {
    for (const table of TABLES) await world.sql(`ALTER TABLE ${table} SET (autovacuum_enabled = false)`);
    await playRounds(roundsBeforeAnalysis);
    if (roundsBeforeAnalysis > 0) await world.sql('VACUUM ANALYZE');
    await playRounds(6);
    for (const statement of FILLER.split(';')) await world.sql(statement);
    await playRounds(1);

    const before = await pagesReadSoFar();
    await playRounds(10);
    const after = await pagesReadSoFar();
    const pagesPerRound = TABLES.map((table) => [table, (after[table] - before[table]) / 10]);
    // A look-up reads three or four pages. A scan of any index here reads over a hundred, for each request.
    expect(pagesPerRound.filter(([, pages]) => pages < 1 || pages > 150)).toEqual([]);
  });
});
