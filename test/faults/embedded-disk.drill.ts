import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { callersOf, outcome } from '../support/api.js';
import { BIN, embeddedDatabase } from '../support/database.js';
import { describeOnLinux, limitFileSize } from '../support/full-disk.js';
import { journalEnd } from '../support/journal.js';
import { launch, serve } from '../support/process.js';

let database, service;

beforeEach(() => (database = embeddedDatabase()));
afterEach(async () => {
  await service.kill();
  database.drop();
});

/** Wins a round, breaks the disk, and expects the next bet to end the service with nothing lost. */
async function expectExitAndNoLoss(breakDisk, cause) {
  const player = await callersOf(service.url).signUp();
  const won = await player.deal(await player.open(), 'TS 9D QH 9C', 'stand');
  // Or the sealer would meet the disk first.
  await journalEnd(callersOf(service.url).auditor);

  breakDisk();
  // Not a blackjack, whose rows would fail at growing a table before they reach the log.
  const bet = player.bet(won, { stackedCards: ['TS', '9D', 'QH', '9C'] });
  expect(await outcome(bet).catch((error) => error.code)).toBe('ECONNRESET');
  const { code, stderr } = await service.ended;
  expect([code, stderr]).toEqual([1, expect.stringMatching(/^blackjack: The embedded database .*\n$/)]);
  for (const named of [database.folder, cause]) expect(stderr).toContain(named);

  service = await serve(database.env);
  const { auditor } = callersOf(service.url);
  expect((await auditor.read(`/v1/rounds/${won.round.id}`)).hash).toBe(won.round.hash);
  const returned = player.at(service.url);
  await returned.play(await returned.finish(await returned.session(won)));
  expect((await auditor.read('/v1/reports/reconciliation')).ok).toBe(true);
}

describeOnLinux('on a full disk', () => {
  test('a commit that cannot be written ends the service with one line, and loses nothing', async () => {
    service = await serve(database.env);
    await expectExitAndNoLoss(() => limitFileSize(service.child, 0), 'File too large');
  });

  test('a first start gives one line that points at the disk', async () => {
    service = launch([BIN, 'serve'], { DATA_DIR: join(database.folder, 'new'), PORT: '0' });
    limitFileSize(service.child, 1_000_000);
    expect(await service.ended).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(
        /^blackjack: Cannot open the embedded database .*(EFBIG|file too large).*\n$/,
      ),
    });
  });
});

// Network and copy-on-write file systems may accept a write, and report the lack of room only at fsync.
test('a commit whose fsync fails is not acknowledged', async () => {
  const [fault, sign] = [join(database.folder, 'fault.mjs'), join(database.folder, 'full')];
  writeFileSync(
    fault,
    `import fs from 'node:fs';
    const { fsyncSync } = fs;
    fs.fsyncSync = (fd) => {
      if (fs.existsSync(${JSON.stringify(sign)})) throw Object.assign(new Error('full'), { code: 'ENOSPC' });
      fsyncSync(fd);
    };`,
  );
  service = await serve(database.env, ['--import', pathToFileURL(fault).href]);
  await expectExitAndNoLoss(() => writeFileSync(sign, ''), 'No space left on device');
});
