import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { ok, times } from '../../support/api.js';
import { removeFolder, ROOT, temporaryFolder } from '../../support/database.js';
import { GOPATH, HAS_GO } from '../../support/go.js';
import { checkpointOf, journalEnd, treeOf, wholeJournal } from '../../support/journal.js';
import { SIGNING_KEY, VERIFIER_KEY } from '../../support/process.js';
import { useService } from '../../support/service.js';

(HAS_GO ? describe : describe.skip)("Go's sumdb/note and sumdb/tlog", () => {
  const world = useService();
  let folder, honest, entries, proved;

  async function judge(changes) {
    const run = promisify(execFile)(join(folder, 'judge'));
    run.child.stdin.end(JSON.stringify({ ...honest, ...changes }));
    return (await run).stdout;
  }

  beforeAll(async () => {
    folder = temporaryFolder();
    const built = promisify(execFile)('go', ['build', '-o', folder, '.'], {
      cwd: join(ROOT, 'test/api/journal/judge'),
      env: { ...process.env, GO111MODULE: 'off', CGO_ENABLED: '0', GOPATH },
    });
    const player = await world.livePlayer();
    const { round } = await player.play(await player.open());
    await journalEnd(world.auditor);
    const earlier = await checkpointOf(world.anyone);
    await times(6, async () => {
      const other = await world.signUp();
      for (let made = 0; made < 45; made++) await ok(world.operator.transfer(other, 'deposit', 1));
    });
    entries = await wholeJournal(world.auditor);
    proved = entries.find(({ hash }) => hash === round.hash);
    honest = {
      prefix: `${world.url}/v1/journal`,
      signingKey: SIGNING_KEY,
      verifierKey: VERIFIER_KEY,
      earlier,
      later: await checkpointOf(world.anyone),
      proof: (await player.get(`/v1/rounds/${round.id}/proof`)).text,
      leaf: `round:${round.hash}`,
    };
    await built;
  }, 300_000);

  afterAll(() => removeFolder(folder));

  test("accept the checkpoints, the tree's growth, its tiles and a round's proof", async () => {
    expect(entries.length).toBeGreaterThan(512);
    expect(await judge()).toBe(
      `grew from ${treeOf(honest.earlier).size} to ${entries.length}\nentries ${entries.length}\nproved ${proved.index}\n`,
    );
  });

  test('refuse another leaf and a changed checkpoint', async () => {
    await expect(judge({ leaf: `round:${'0'.repeat(64)}` })).rejects.toThrow('invalid transparency proof');
    await expect(judge({ later: honest.later.replace(/\n\d+\n/, '\n300\n') })).rejects.toThrow(
      'invalid signature',
    );
  });

  test('a whole tile may be cached for good', async () => {
    const { headers } = await world.anyone.get('/v1/journal/tile/0/000');
    expect(headers['cache-control']).toContain('immutable');
  });
});
