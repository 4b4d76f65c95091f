import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { embeddedDatabase, ROOT } from '../../../support/database.js';
import { launch } from '../../../support/process.js';

test('the embedded database keeps no row that it has given out', async () => {
  const { folder, drop } = embeddedDatabase();
  // 400 MB of rows pass through a heap of 128 MB.
  const script = `
    import { openEmbedded } from '${pathToFileURL(join(ROOT, 'dist/store/database/embedded/open-embedded.js'))}';
    const { pool, close } = await openEmbedded(process.env.DATA_DIR, console.log);
    let characters = 0;
    for (let page = 0; page < 400; page++) {
      const { rows } = await pool.query("SELECT repeat('x', 10000) AS text FROM generate_series(1, 100)");
      for (const { text } of rows) characters += text.length;
    }
    await close();
    console.log(characters);`;
  const flags = ['--max-old-space-size=128', '--input-type=module', '--eval', script];
  const { code, stdout } = await launch(flags, { DATA_DIR: folder }).ended;
  drop();
  expect([code, stdout]).toEqual([0, '400000000\n']);
});
