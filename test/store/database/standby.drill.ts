import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { blackjack } from '../../support/command.js';
import { queryOnce, serverDatabase } from '../../support/database.js';
import { describeOnOwnServer, refusal } from '../../support/own-server.js';
import { privatePostgres } from '../../support/private-postgres.js';

describeOnOwnServer('a database that takes no writes', () => {
  let postgres, database;

  beforeEach(async () => {
    postgres = await privatePostgres();
    database = await serverDatabase(postgres.url);
    expect((await blackjack(['migrate'], database.env)).code).toBe(0);
  });
  afterEach(() => postgres.remove());

  test('a standby is refused in one line', async () => {
    postgres.crash();
    writeFileSync(join(postgres.dataFolder, 'standby.signal'), '');
    postgres.start();
    expect(await refusal(database.env)).toMatch(/read-only standby.*primary/);
  });

  test('so is a role that may only read', async () => {
    await queryOnce(database.url, 'ALTER ROLE postgres SET default_transaction_read_only = on');
    expect(await refusal(database.env)).toContain('default_transaction_read_only');
  });
});
