import { spawn } from 'node:child_process';
import { chmodSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { removeFolder, temporaryFolder } from './database.js';
import { freePort, unprivileged } from './private-postgres.js';

/** A throwaway PgBouncer in transaction mode, in front of a server on loopback. */
export async function privatePgBouncer(postgresPort, user = 'postgres') {
  const [folder, port] = [temporaryFolder(), await freePort()];
  const settings = join(folder, 'pgbouncer.ini');
  chmodSync(folder, 0o755);
  // Fewer server connections than a service's pool, so that its transactions really do change connection.
  writeFileSync(
    settings,
    `[databases]
* = host=127.0.0.1 port=${postgresPort} user=${user}
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = ${port}
unix_socket_dir =
auth_type = any
admin_users = ${user}
pool_mode = transaction
default_pool_size = 5
server_round_robin = 1
max_client_conn = 500
`,
  );
  const child = spawn('pgbouncer', [settings], { ...unprivileged(), cwd: folder });
  let log = '';
  await new Promise((resolve, reject) => {
    child.stderr.on('data', (text) => (log += text).includes('process up') && resolve());
    child.on('error', reject).on('close', () => reject(new Error(`PgBouncer ended: ${log}`)));
  });
  child.stderr.removeAllListeners('data').resume();
  return {
    url: `postgresql://${user}@127.0.0.1:${port}/postgres`,
    port,
    remove() {
      child.kill('SIGKILL');
      removeFolder(folder);
    },
  };
}
