import { removeFolder, temporaryFolder } from '../../support/database.js';
import { refusal } from '../../support/own-server.js';

test('where the lock has no binary, as on Alpine, one line says so and what to do', async () => {
  const folder = temporaryFolder();
  const unknownProcessor = `Object.defineProperty(process, 'arch', { value: 'unknown' })`;
  const NODE_OPTIONS = `--import=data:text/javascript,${encodeURIComponent(unknownProcessor)}`;
  const line = await refusal({ DATA_DIR: folder, NODE_OPTIONS }).finally(() => removeFolder(folder));
  expect(line).toMatch(/Alpine.*DATABASE_URL/);
});
