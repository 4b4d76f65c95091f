// Runs a command with TEST_DATABASE_URL set to a private PostgreSQL server, which is removed afterwards.
// Usage: node scripts/with-postgres.js [--pgbouncer] command...
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { privatePgBouncer } from '../test/support/private-pgbouncer.js';
import { privatePostgres } from '../test/support/private-postgres.js';

const pooled = process.argv[2] === '--pgbouncer';
const [command, ...args] = process.argv.slice(pooled ? 3 : 2);

// The tests of durability crash servers of their own.
const postgres = await privatePostgres({ fsync: 'off', full_page_writes: 'off', max_connections: 300 });
process.once('SIGINT', () => process.exit(130)).once('exit', postgres.remove);
const pooler = pooled ? await privatePgBouncer(postgres.port) : undefined;
if (pooler) process.once('exit', pooler.remove);

const env = { ...process.env, TEST_DATABASE_URL: (pooler ?? postgres).url };
const [code] = await once(spawn(command, args, { env, stdio: 'inherit' }), 'exit');
process.exit(code ?? 1);
