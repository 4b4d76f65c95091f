import { join } from 'node:path';
import { ROOT, serverDatabase } from '../../support/database.js';
import { freePort } from '../../support/private-postgres.js';
import { launch } from '../../support/process.js';
import { describeOnServer } from '../../support/replicas.js';

// Prisma is to send no usage report, and to download no schema engine, which Studio does not need.
const OFFLINE = { CHECKPOINT_DISABLE: '1', PRISMA_SCHEMA_ENGINE_BINARY: process.execPath };

describeOnServer("Prisma's own commands", () => {
  test('Studio finds the database of DATABASE_URL', async () => {
    const [database, port] = [await serverDatabase(), await freePort()];
    const prisma = join(ROOT, 'node_modules/prisma/build/index.js');
    const studio = launch([prisma, 'studio', '--browser', 'none', '--port', port], {
      ...database.env,
      ...OFFLINE,
    });
    try {
      const [url] = await studio.prints(new RegExp(`http://\\S+:${port}`));
      const query = { sql: 'SELECT current_database() AS name', parameters: [] };
      const reply = await fetch(`${url}/bff`, {
        method: 'POST',
        body: JSON.stringify({ procedure: 'query', query }),
      });
      expect(await reply.json()).toEqual([null, [{ name: new URL(database.url).pathname.slice(1) }]]);
    } finally {
      await studio.kill();
      await database.drop();
    }
  });
});
