import { copyFileSync } from 'node:fs';
import { ok } from '../support/api.js';
import { passes, useAuditors } from '../support/auditing.js';
import { blackjack } from '../support/command.js';
import { queryOnce, serverDatabase } from '../support/database.js';
import { clockFrom } from '../support/offline.js';
import { release } from '../support/released.js';
import { describeOnServer } from '../support/replicas.js';
import { Upgraded } from './upgraded.js';

describeOnServer('a folder of 0.2.0 that is moved to PostgreSQL before its first start', () => {
  const released = release('0.2.0');
  const now = new Upgraded(released);
  const audit = useAuditors()();
  let folder;
  afterAll(() => Promise.all([now.stop(), folder?.drop()]));

  test('serves with no recovery, knows what each key made, and passes an audit from the old state file', async () => {
    [folder, now.database] = await Promise.all([released.embeddedDatabase(), serverDatabase()]);
    const { url } = now.database;
    expect(await blackjack(['move', '--to', url], folder.env)).toMatchObject({ code: 0, stderr: '' });
    await queryOnce(url, clockFrom(now.recorded.stoppedAt));
    await now.start(now.database);

    expect(await now.auditor.read('/v1/tables/las-vegas')).toMatchObject({ live: false });
    await now.finishAll();
    await now.closeAndVerifyAll();
    const { ended } = await ok(now.operator.delete(`/v1/keys/${now.recorded.callers.backEnd.keyId}`));
    expect(ended).toMatchObject({ keys: 2, tokens: 4, webhooks: 1 });
    copyFileSync(released.path('auditor.state'), audit.state);
    expect(await audit(now.url)).toMatchObject(passes());
  });
});
