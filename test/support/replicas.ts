import { callersOf, times } from './api.js';
import { queryOnce, SERVER_URL, serverDatabase } from './database.js';
import { serve } from './process.js';

export const describeOnServer = SERVER_URL ? describe : describe.skip;

/** Two service processes, started at the same moment on one new PostgreSQL database. */
export function useReplicas(env = {}) {
  const world = {};
  let database;

  beforeAll(async () => {
    database = await serverDatabase();
    world.processes = await times(2, () => serve({ ...database.env, ...env }));
    const urls = world.processes.map(({ url }) => url);
    Object.assign(world, callersOf(urls[0]), {
      databaseUrl: database.url,
      sql: (text, values) => queryOnce(database.url, text, values),
      /** The same caller, on one replica or the other. */
      on: (index, api) => api.at(urls[index % 2]),
    });
  });

  afterAll(async () => {
    await Promise.all(world.processes.map((replica) => replica.kill('SIGTERM')));
    await database.drop();
  });

  return world;
}
