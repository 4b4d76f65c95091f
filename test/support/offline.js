// Changes to a database that no service has open.
import { join } from 'node:path';
import { PGlite } from '@electric-sql/pglite';

/** SQL that sets the service's clock to `time`, from where it ticks on. */
export const clockFrom = (time) => `
  CREATE OR REPLACE FUNCTION public.service_now() RETURNS timestamptz LANGUAGE sql AS $$
    SELECT date_trunc('milliseconds', clock_timestamp() + interval '${(new Date(time) - Date.now()) / 1000} seconds')
  $$`;

/** Runs statements on the embedded database in `dataDir`, and gives the rows of the first. */
export async function queryFolder(dataDir, statements) {
  const lite = await PGlite.create({ dataDir: join(dataDir, 'postgres') });
  try {
    return (await lite.exec(statements))[0].rows;
  } finally {
    await lite.close();
  }
}
