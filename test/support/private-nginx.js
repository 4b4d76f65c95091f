import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { removeFolder, temporaryFolder } from './database.js';
import { freePort } from './private-postgres.js';

const TEMPORARY_PATHS = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi']
  .map((kind) => `${kind}_temp_path ${kind};`)
  .join(' ');

/** A throwaway nginx. `configure` is given its folder, and gives a whole configuration. */
export async function privateNginx(configure) {
  const folder = temporaryFolder();
  const file = join(folder, 'nginx.conf');
  chmodSync(folder, 0o755);
  // The paths that nginx is built with belong to root.
  writeFileSync(file, configure(folder).replace('http {', `http { ${TEMPORARY_PATHS}`));
  const globals = 'daemon off; pid nginx.pid; error_log stderr notice;';
  const child = spawn('nginx', ['-p', folder, '-c', file, '-e', 'stderr', '-g', globals], {
    env: { PATH: `${process.env.PATH}:/usr/sbin` },
  });
  let log = '';
  await new Promise((resolve, reject) => {
    child.stderr.on('data', (text) => (log += text).includes('start worker process') && resolve());
    child.on('error', reject).on('close', () => reject(new Error(`nginx ended: ${log}`)));
  });
  return {
    folder,
    read: (name) => readFileSync(join(folder, name), 'utf8'),
    async stop() {
      // Unlike SIGKILL, this ends the workers too.
      child.kill('SIGTERM');
      await once(child, 'close');
      removeFolder(folder);
    },
  };
}

/** nginx with only `proxy_pass`. The version is spelled out, since 1.0 is the default of older releases alone. */
export async function defaultNginx(upstreamUrl) {
  const port = await freePort();
  const nginx = await privateNginx(
    () => `events {}
http {
  access_log off;
  server {
    listen 127.0.0.1:${port};
    location / { proxy_pass ${upstreamUrl}; proxy_http_version 1.0; }
  }
}`,
  );
  return { ...nginx, url: `http://127.0.0.1:${port}` };
}
