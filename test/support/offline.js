// Changes to a database that no service has open.
import { join } from 'node:path';
import { PGlite } from '@electric-sql/pglite';

/** SQL that sets the service's clock to `time`, from where it ticks on. */
export const clockFrom = (time) => `
  CREATE OR REPLACE FUNCTION public.service_now() RETURNS timestamptz LANGUAGE sql AS $$
    SELECT date_trunc('milliseconds', clock_timestamp() + interval '${(new Date(time) - Date.now()) / 1000} seconds')
  $$`;

/** Opens the embedded database in `dataDir` for as long as `use` takes. */
export async function withFolder(dataDir, use) {
  const lite = await PGlite.create({ dataDir: join(dataDir, 'postgres') });
  return use(lite).finally(() => lite.close());
}

/** Runs statements on it, and gives the rows of the first. */
export const queryFolder = (dataDir, statements) =>
  withFolder(dataDir, async (lite) => (await lite.exec(statements))[0].rows);
