import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { BIN, freshDatabase } from './database.js';

export const OPERATOR_KEY = 'operator-key-for-tests-only-0001';
export const AUDITOR_KEY = 'auditor-key-for-tests-only-00002';
export const SEED_KEY = 'seed-key-for-tests-only-00000003';

export const SIGNING_KEY =
  'PRIVATE+KEY+blackjack.test/journal+96ef11ad+AT7dprJt6wYVTiVBSkZn4gfqZby5cVWAmB1FxpU+dkGz';
export const VERIFIER_KEY = 'blackjack.test/journal+96ef11ad+ATy9b+mjj1aEOwVyfUSu560O7ZHFOqs0aeXbyaAv78R0';

export const TEST_SETTINGS = {
  PORT: '0',
  OPERATOR_KEY,
  AUDITOR_KEY,
  SEED_KEY,
  SIGNING_KEY,
  OPEN_SIGNUP: 'true',
  RATE_LIMIT_PER_SECOND: '0',
  LOG_LEVEL: 'error',
};

/** The silence is shorter than a heartbeat, so a recovery that is to notice a replica needs the real one. */
export const SHORT_WAITS = {
  closingGraceMs: 1,
  sealingPauseMs: 50,
  heartbeatMs: 1000,
  silenceMs: 250,
};

const OUTPUT_KEPT = 200_000;

// Optimising PGlite's WebAssembly costs more than a test's short life repays, so `npm run jest` turns it off.
// The benchmarks launch from here too, without the flag.
const INHERITED_FLAGS = process.execArgv.filter((flag) => flag === '--liftoff-only');

/** Gathers what a command prints. `exited` gives its exit code, once all of its output has come. */
export function gatherOutput(streams, exited) {
  const run = { stdout: '', stderr: '' };
  for (const stream of ['stdout', 'stderr']) {
    streams[stream].setEncoding('utf8').on('data', (text) => {
      if (run[stream].length < OUTPUT_KEPT) run[stream] += text;
    });
  }
  run.ended = exited.then((code) => ({ code, stdout: run.stdout, stderr: run.stderr }));
  run.prints = (pattern) =>
    new Promise((resolve, reject) => {
      const look = () => {
        const found = pattern.exec(run.stdout);
        if (!found) return;
        streams.stdout.off('data', look);
        resolve(found);
      };
      streams.stdout.on('data', look);
      run.ended.then(({ code }) => reject(new Error(`exited with ${code}: ${run.stderr}`)), reject);
      look();
    });
  return run;
}

/** Runs a script with only the given environment. */
export function launch(args, env = {}) {
  const child = spawn(process.execPath, [...INHERITED_FLAGS, ...args], {
    env: { PATH: process.env.PATH, ...env },
  });
  const run = gatherOutput(
    child,
    once(child, 'close').then(([code]) => code),
  );
  run.child = child;
  run.kill = (signal = 'SIGKILL') => {
    child.kill(signal);
    return run.ended;
  };
  return run;
}

/** Runs a `blackjack` command to its end, as a process. command.ts has a quicker way. */
export function blackjack(args, env, input = '') {
  const run = launch([BIN, ...args], env);
  run.child.stdin.on('error', () => {}).end(input);
  return run.ended;
}

/** The built service, on the database that `env` names. */
export async function serve(env, nodeArgs = []) {
  const run = launch([...nodeArgs, BIN, 'serve'], { ...TEST_SETTINGS, ...env });
  [, run.url] = await run.prints(/listening on (\S+)[^]*Operator key/);
  return run;
}

/** The built service, on a database of its own. */
export async function startProcess(env = {}) {
  const database = await freshDatabase();
  const service = await serve({ ...database.env, ...env });
  return Object.assign(service, {
    operatorKey: OPERATOR_KEY,
    auditorKey: AUDITOR_KEY,
    async stop() {
      await service.kill('SIGTERM');
      await database.drop();
    },
  });
}
