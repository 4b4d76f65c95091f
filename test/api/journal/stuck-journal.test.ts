import { jest } from '@jest/globals';
import { eventually } from '../../support/api.js';
import { metric } from '../../support/metrics.js';
import { useService } from '../../support/service.js';

const world = useService();
const readiness = async () => (await world.anyone.get('/health/ready')).status;
const stalledSeconds = () => metric(world.auditor, 'journal_stalled_seconds');
const count = async (table) => (await world.sql(`SELECT FROM ${table}`)).rowCount;

// A stall is timed by the replica's own clock, since the database's may be what cannot be read.
const realNow = performance.now.bind(performance);
let skippedMs = 0;
beforeAll(() => jest.spyOn(performance, 'now').mockImplementation(() => realNow() + skippedMs));

/** The journal takes entries only until it has `size` of them. */
const limitJournal = (size) =>
  world.sql(
    `ALTER TABLE journal DROP CONSTRAINT IF EXISTS full_up, ADD CONSTRAINT full_up CHECK (index < ${size})`,
  );

test('a journal that stands still shows in the metrics and in readiness, until it moves however far behind', async () => {
  const player = await world.livePlayer();
  await eventually(async () => (await count('journal_pending')) === 0);
  const size = await count('journal');
  await limitJournal(size);
  await world.sql(
    `INSERT INTO journal_pending (at, subject_id, type, hash)
     SELECT now() - interval '1 year', $1, 'action', sha256(n::text::bytea) FROM generate_series(1, 5000) n`,
    [player.id],
  );
  await eventually(async () => (await metric(world.auditor, 'journal_lag_seconds')) > 86_400);
  expect(await readiness()).toBe(200);

  skippedMs += 31_000;
  expect(await stalledSeconds()).toBeGreaterThanOrEqual(31);
  expect(await readiness()).toBe(503);
  expect((await world.anyone.get('/health/live')).status).toBe(200);

  await limitJournal(size + 2000);
  await eventually(async () => (await readiness()) === 200);
  expect(await stalledSeconds()).toBeLessThan(30);
  expect(await count('journal_pending')).toBe(3000);
});
