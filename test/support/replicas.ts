import { callersOf, times } from './api.js';
import { migratedDatabase, queryOnce, SERVER_URL } from './database.js';
import { describeIf } from './describe-if.js';
import { serve } from './process.js';
import { serveHere } from './service.js';

export const describeOnServer = describeIf(SERVER_URL);

function useTwo(start, stop) {
  const world = {};
  let database;

  beforeAll(async () => {
    database = await migratedDatabase();
    world.replicas = await times(2, () => start(database.env));
    const urls = world.replicas.map(({ url }) => url);
    Object.assign(world, callersOf(urls[0]), {
      databaseUrl: database.url,
      sql: (text, values) => queryOnce(database.url, text, values),
      /** The same caller, on one replica or the other. */
      on: (index, api) => api.at(urls[index % 2]),
    });
  });

  afterAll(async () => {
    await Promise.all(world.replicas.splice(0).map(stop));
    await database.drop();
  });

  return world;
}

/** Two services in this process, each with its own memory and connections, on one new PostgreSQL database. */
export const useReplicas = (env = {}) =>
  useTwo(
    (database) => serveHere({ ...database, ...env }),
    (service) => service.stop(),
  );

/** The same as two processes, for tests that kill one or read its output. */
export const useReplicaProcesses = (env = {}) =>
  useTwo(
    (database) => serve({ ...database, ...env }),
    (service) => service.kill('SIGTERM'),
  );
