import { fork } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { createInterface } from 'node:readline';
import { HOST } from './program.js';

/** Runs `blackjack serve` beside the casino, which is at `origins`. */
export async function startService({ port, folder, origins, atEnd, stop }) {
  const child = fork(join(import.meta.dirname, 'serve.js'), ['serve'], {
    // Nothing is inherited, so that a DATABASE_URL in your shell cannot lead the example into real books.
    env: {
      PORT: String(port),
      DATA_DIR: folder,
      LOG_LEVEL: 'error',
      // The two settings that a casino needs: it may frame the table, and its wallet may be on this machine.
      FRAME_ANCESTORS: origins,
      WEBHOOK_ALLOWED_HOSTS: HOST,
    },
    stdio: ['ignore', 'pipe', 'inherit', 'ipc'],
  });
  const exited = once(child, 'exit');
  atEnd(() => {
    child.kill('SIGTERM');
    return exited;
  });

  const url = await new Promise((resolve, reject) => {
    createInterface(child.stdout).on('line', (line) => {
      const listening = /listening on (\S+)/.exec(line);
      if (listening) resolve(listening[1]);
      else if (line.startsWith('{')) console.error(line);
    });
    exited.then(() => reject(new Error('The blackjack service did not start.')), reject);
  });
  exited.then(([code]) => stop(code === 0 ? undefined : new Error('The blackjack service has stopped.')));

  const keyFile = join(folder, 'operator-key');
  return { url, key: readFileSync(keyFile, 'utf8').trim(), keyPlace: `in ${relative('.', keyFile)}` };
}
