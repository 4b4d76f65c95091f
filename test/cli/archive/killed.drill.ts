import { setTimeout as sleep } from 'node:timers/promises';
import { ok, times } from '../../support/api.js';
import { filesIn, linesOf, manifestOf, useArchives } from '../../support/archives.js';
import { passes, useAuditors } from '../../support/auditing.js';
import { ROOT } from '../../support/database.js';
import { sized } from '../../support/drill.js';
import { wholeJournal } from '../../support/journal.js';
import { AUDITOR_KEY, launch } from '../../support/process.js';
import { useService } from '../../support/service.js';

const world = useService();
const newArchive = useArchives();
const newAuditor = useAuditors();
let players;

/** The command's own work in a process, in parts so small that a kill may come at any of its steps. */
const IN_SMALL_PARTS = `
  const [url, to] = process.argv.slice(1);
  const { runArchive } = await import('${ROOT}/dist/cli/archive/run.js');
  const { Service } = await import('${ROOT}/dist/cli/audit/service.js');
  const fault = (message) => { throw new Error(message) };
  const report = { progress() {}, say: console.log, fault, isClean: () => true };
  await runArchive(new Service(url, '${AUDITOR_KEY}'), { to, entriesAPart: 2 }, report);`;
const start = ({ folder }) => launch(['--input-type=module', '-e', IN_SMALL_PARTS, world.url, folder]);

const play = (rounds) =>
  Promise.all(
    players.map(async ([player, session]) => {
      for (let round = 0; round < rounds; round++) await player.play(session);
    }),
  );

beforeAll(async () => {
  await ok(world.operator.patch('/v1/tables/las-vegas', { live: true }));
  players = await times(4, async (index) => {
    const player = await world.livePlayer(10_000_000);
    return [player, await player.open({ tableId: index % 2 ? 'las-vegas' : 'classic' })];
  });
});

test('after each kill the archive passes its audit, and in the end it has everything once', async () => {
  const [archive, audit] = [newArchive(), newAuditor()];
  expect(await archive(world.url)).toEqual(passes());
  let killedEarly = 0;
  for (let kill = 0; kill < sized(12, 60); kill++) {
    await play(3);
    const run = start(archive);
    await run.prints(kill % 2 ? /Kept entries/ : /ledger entries/);
    await sleep((kill * 7) % 40);
    if ((await run.kill()).code === null) killedEarly++;
    expect(await audit(archive.folder)).toEqual(passes());
  }
  expect(killedEarly).toBeGreaterThan(5);

  expect(await start(archive).ended).toMatchObject({ code: 0 });
  const { stdout } = await audit(archive.folder);
  expect(stdout).toMatch(/\nOK\n$/);
  expect(stdout).not.toMatch('unfinished');
  const hashes = (entries) => entries.map(({ hash }) => hash);
  expect(hashes(linesOf(archive.folder, 'journal'))).toEqual(hashes(await wholeJournal(world.auditor)));
  expect(linesOf(archive.folder, 'ledger')).toEqual(await world.auditor.lines('/v1/ledger/export'));
  const named = manifestOf(archive.folder).parts.flatMap(({ files }) => files.map(({ path }) => path));
  expect(Object.keys(filesIn(archive.folder)).sort()).toEqual(['manifest.json', ...named].sort());
}, 600_000);

test('a first run keeps others out, and what it had kept when it was killed is not fetched again', async () => {
  await play(10);
  const archive = newArchive();
  const run = start(archive);
  await run.prints(/Kept entries/);
  run.child.kill('SIGSTOP');
  expect(await archive(world.url)).toMatchObject({ code: 2, stderr: expect.stringMatching('is locked') });
  await run.kill();
  expect(await newAuditor()(archive.folder)).toMatchObject({
    code: 2,
    stderr: expect.stringMatching('no run of blackjack archive has finished'),
  });
  const { size } = manifestOf(archive.folder).journal;
  expect(size).toBeGreaterThan(0);
  expect(await archive(world.url)).toEqual(passes(`^Kept entries ${size} to `));
  expect(await newAuditor()(archive.folder)).toEqual(passes());
}, 120_000);
