import { removeFolder, temporaryFolder } from '../../support/database.js';
import { blackjack } from '../../support/process.js';

test('where the lock has no binary, as on Alpine, one line says so and what to do', async () => {
  const folder = temporaryFolder();
  const unknownProcessor = `Object.defineProperty(process, 'arch', { value: 'unknown' })`;
  const NODE_OPTIONS = `--import=data:text/javascript,${encodeURIComponent(unknownProcessor)}`;
  const run = await blackjack(['migrate'], { DATA_DIR: folder, NODE_OPTIONS }).finally(() =>
    removeFolder(folder),
  );
  expect(run).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/^blackjack: .*Alpine.*DATABASE_URL.*\n$/),
  });
});
