import { WAITS } from '../../../src/runtime/waits.js';
import { ok, times } from '../../support/api.js';
import { linesOf, useArchives } from '../../support/archives.js';
import { passes, useAuditors } from '../../support/auditing.js';
import { sized } from '../../support/drill.js';
import { useService } from '../../support/service.js';

const world = useService({}, WAITS);
const newAuditor = useAuditors();
const newArchive = useArchives();

test('audits and archives during play raise no alarm, and between them read every round and ledger entry once', async () => {
  const [audit, archive, auditFiles] = [newAuditor(), newArchive(), newAuditor()];
  // Its shoe lasts for many rounds, so their seed stays secret.
  await ok(world.operator.patch('/v1/tables/las-vegas', { live: true }));
  let playing = true;
  const play = times(4, async (index) => {
    const player = await world.livePlayer(10_000_000);
    while (playing) {
      const session = await player.open({ tableId: index % 2 ? 'las-vegas' : 'classic' });
      for (let played = 0; played < 3 * index + 1; played++) await player.play(session);
      await ok(player.delete(`/v1/sessions/${session.id}`));
      await ok(world.operator.transfer(player, index % 2 ? 'grant' : 'deposit', 1));
      const newcomer = await (index % 2 ? world.signUp() : world.livePlayer());
      await ok(newcomer.bet(await newcomer.open()));
    }
  });
  const runs = [];
  const fromFiles = [];
  const runEach = async () => {
    runs.push(await audit(world.url));
    fromFiles.push(await archive(world.url), await auditFiles(archive.folder));
  };
  while (runs.length < sized(4, 8)) await runEach();
  playing = false;
  await play;
  await runEach();

  for (const run of [...runs, ...fromFiles]) expect(run).toMatchObject(passes());
  const total = (pattern) => runs.reduce((sum, { stdout }) => sum + Number(pattern.exec(stdout)[1]), 0);
  expect([total(/(\d+) rounds,/), total(/ledger entries: (\d+)/)]).toEqual([
    (await world.auditor.lines('/v1/rounds/export')).length,
    (await world.auditor.lines('/v1/ledger/export')).length,
  ]);
  expect(linesOf(archive.folder, 'ledger')).toEqual(await world.auditor.lines('/v1/ledger/export'));
}, 600_000);
