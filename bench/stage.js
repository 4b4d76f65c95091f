import { privatePostgres } from '../test/support/private-postgres.js';
import { serve } from '../test/support/process.js';

/** Runs a benchmark beside a private PostgreSQL server with stock settings, and stops all that it started. */
export async function withPostgres(benchmark) {
  const postgres = await privatePostgres();
  const started = [];
  const stopLater = (process) => (started.push(process), process);
  process.once('SIGINT', () => process.exit(130)).once('exit', postgres.remove);
  try {
    // The default log level, as in production: writing a line for each request is part of the cost.
    await benchmark({
      postgres,
      stopLater,
      serve: async (env) => stopLater(await serve({ LOG_LEVEL: 'info', ...env })),
    });
  } finally {
    await Promise.all(started.map((process) => process.kill()));
  }
}
