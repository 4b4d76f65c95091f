import { join } from 'node:path';
import { extract } from 'tar';
import { passes } from '../support/auditing.js';
import { blackjack } from '../support/command.js';
import { removeFolder, ROOT, temporaryFolder } from '../support/database.js';
import { VERIFIER_KEY } from '../support/process.js';

const folder = temporaryFolder();
afterAll(() => removeFolder(folder));

// Six rounds were settled: two from a shoe that was retired between the runs, and one in a tournament. One is under way.
test('an archive in format 1 passes, from the state file that was kept with it', async () => {
  await extract({ file: join(ROOT, 'test/release/archive-1.tar.gz'), cwd: folder });
  const flags = ['--state', join(folder, 'auditor.state'), '--verifier-key', VERIFIER_KEY];
  expect(await blackjack(['audit', join(folder, 'archive'), ...flags])).toEqual(
    passes(
      '\\(6 rounds,[^]*Pending rounds: 2 verified since, 0 still[^]*Conduct: 6 rounds judged, 0 breaches',
    ),
  );
});
