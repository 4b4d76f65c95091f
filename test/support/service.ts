import { Settings } from '../../src/runtime/settings.js';
import { startService } from '../../src/server/start-service.js';
import { callersOf } from './api.js';
import { freshDatabase } from './database.js';
import { SHORT_WAITS, TEST_SETTINGS } from './process.js';

const settingsOf = (env, waits) => new Settings({ ...TEST_SETTINGS, ...env }, { ...SHORT_WAITS, ...waits });

/** The service in this process, on the database that `env` names. It starts far sooner than a process does. */
export const serveHere = (env, tell = () => {}, waits = {}) => startService(settingsOf(env, waits), tell);

/** Runs the service in this process for a file's tests, on a database of its own. */
export function useService(env = {}, waits = {}) {
  const world = {};
  let database, service;

  beforeAll(async () => {
    database = await freshDatabase();
    const settings = settingsOf({ ...database.env, ...env }, waits);
    service = await startService(settings, () => {});
    const sql = (text, values) => service.database.connection.pool.query(text, values);
    let offset = 0;
    const setClock = (from = '') =>
      sql(`CREATE OR REPLACE FUNCTION service_now() RETURNS timestamptz LANGUAGE sql AS
        $$ SELECT date_trunc('milliseconds', clock_timestamp() + interval '${offset} seconds') ${from} $$`);
    Object.assign(world, callersOf(service.url), {
      sql,
      /** The service reads some of these at each use, so a test may change those. */
      waits: settings.waits,
      database: service.database,
      /** Runs statements as someone with full access would: with the triggers and foreign keys off. */
      tamper: (text) => sql(`BEGIN; SET LOCAL session_replication_role = replica; ${text}; COMMIT`),
      /** The service's time, in ISO 8601. */
      now: async () => new Date(await service.database.now()).toISOString(),
      /** Moves the service's clock, which is the database's. */
      passTime(seconds) {
        offset += seconds;
        return setClock();
      },
      /** Until the clock is next moved, no two readings of it are the same. */
      tickAtEachReading: () => setClock('FROM pg_sleep(0.002)'),
      /** A time after all that has happened, and before all that follows. */
      async nextMoment() {
        await world.passTime(1);
        const moment = await world.now();
        // Further than a replica's idea of the time may lag.
        await world.passTime(4);
        return moment;
      },
    });
  });

  afterAll(async () => {
    await service?.stop();
    await database?.drop();
    // A test file's variables outlive it, and an embedded database is hundreds of megabytes.
    service = world.database = undefined;
  });

  return world;
}
