import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, constants, openSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { callersOf, eventually, ok, times } from '../support/api.js';
import { BIN, freshDatabase, removeFolder, ROOT, temporaryFolder } from '../support/database.js';
import { describeOnLinux, limitFileSize } from '../support/full-disk.js';
import { freePort } from '../support/private-postgres.js';
import { TEST_SETTINGS } from '../support/process.js';

describeOnLinux('standard output', () => {
  let database, folder, child;

  beforeAll(async () => (database = await freshDatabase()));
  beforeEach(() => (folder = temporaryFolder()));
  afterEach(() => {
    child.kill('SIGKILL');
    removeFolder(folder);
  });
  afterAll(() => database.drop());

  function openPipe() {
    const path = join(folder, 'pipe');
    execFileSync('mkfifo', [path]);
    const reader = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
    return { reader, writer: openSync(path, 'w') };
  }

  /** Makes bursts of requests, plays a round and stops the service. Gives its standard error. */
  async function playAndStop(output, bursts = 3) {
    const port = await freePort();
    const env = { ...TEST_SETTINGS, ...database.env, PORT: port, LOG_LEVEL: 'info' };
    child = spawn(process.execPath, [BIN, 'serve'], { env, stdio: ['ignore', output, 'pipe'] });
    closeSync(output);
    const complaints = text(child.stderr);
    const url = `http://127.0.0.1:${port}`;
    const { anyone, signUp } = callersOf(url);
    await eventually(() => fetch(`${url}/health/ready`).catch(() => child.exitCode), 60_000);

    for (let burst = 0; burst < bursts; burst++) await times(20, () => ok(anyone.get('/v1/tables/classic')));
    const player = await signUp();
    expect((await player.deal(await player.open(), 'TS 9D QH 9C', 'stand')).balance).toBe(101_000);

    child.kill('SIGTERM');
    const patience = sleep(10_000, 'still running', { ref: false });
    expect(await Promise.race([once(child, 'exit'), patience])).toEqual([0, null]);
    return complaints;
  }

  test('on a full disk holds up neither play nor SIGTERM, and is reported once', async () => {
    expect(await playAndStop(openSync('/dev/full', 'w'))).toMatch(/^blackjack: .* log .*ENOSPC.*\n$/);
  });

  test('into a closed pipe holds up neither, and is reported once', async () => {
    const { reader, writer } = openPipe();
    closeSync(reader);
    expect(await playAndStop(writer)).toMatch(/^blackjack: .* log .*EPIPE.*\n$/);
  });

  test('into a pipe that nobody reads holds up neither', async () => {
    const { reader, writer } = openPipe();
    // Their lines are more than the 64 KB that a pipe holds.
    expect(await playAndStop(writer, 30)).toBe('');
    closeSync(reader);
  });

  test('gets the lines that waited, whole and in order, once its disk has room again', async () => {
    const script = `
      import { createLog } from '${pathToFileURL(join(ROOT, 'dist/runtime/log.js'))}';
      const log = createLog('info');
      process.stdin.once('data', () => { for (let line = 0; line < 1000; line++) log.info({ line }); });
      process.stdin.once('end', () => log.close());`;
    const file = join(folder, 'log');
    const output = openSync(file, 'w');
    child = spawn(process.execPath, ['--input-type=module', '--eval', script], {
      stdio: ['pipe', output, 'pipe'],
    });
    closeSync(output);
    limitFileSize(child, 1000);
    child.stdin.write('begin');
    expect(String(await once(child.stderr, 'data'))).toMatch(/^blackjack: .*EFBIG/);

    limitFileSize(child, 'unlimited');
    child.stdin.end();
    await once(child, 'exit');
    const lines = readFileSync(file, 'utf8').trim().split('\n');
    expect(lines.map((line) => JSON.parse(line).line)).toEqual([...Array(1000).keys()]);
  });
});
