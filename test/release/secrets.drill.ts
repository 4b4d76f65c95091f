// The seeds and webhooks of 0.2.0, as it stored them with and without a SEED_KEY.
import { copyFileSync } from 'node:fs';
import { Webhook } from 'standardwebhooks';
import { eventually, ok } from '../support/api.js';
import { passes, useAuditors } from '../support/auditing.js';
import { serve } from '../support/command.js';
import { journalEnd } from '../support/journal.js';
import { SEED_KEY } from '../support/process.js';
import { startReceiver } from '../support/receiver.js';
import { release, RELEASED_SEED_KEY } from '../support/released.js';
import { describeOnEither, Upgraded } from './upgraded.js';

const released = release('0.2.0');
const { webhooks } = released.recorded;
const encrypted = released.unzipped('encrypted.sql.gz');
const newAuditor = useAuditors();
const now = new Upgraded(released);
let receivers;

beforeEach(async () => {
  receivers = {
    steady: await startReceiver(),
    failing: await startReceiver(),
    disabled: await startReceiver(),
  };
});
afterEach(async () => {
  await now.stop();
  for (const receiver of Object.values(receivers)) receiver.close();
});

/** The release's port is no longer ours, so its webhooks are turned to the test's own, with no wait for a retry. */
const toReceivers = () =>
  Object.entries(receivers)
    .map(
      ([name, { url }]) =>
        `UPDATE public.webhooks SET url = '${url}', due_at = created_at WHERE id = '${webhooks[name].id}';`,
    )
    .join('');

async function expectDeliveriesGoOn() {
  const { steady, failing, disabled } = webhooks;
  const end = await journalEnd(now.auditor);
  const entries = await receivers.steady.has(end - steady.next);
  expect(entries.map(({ index }) => index)).toEqual(entries.map((_, place) => steady.next + place));
  // The library's own check would refuse the time, which is the release's.
  const [{ id, body, headers }] = receivers.steady.accepted;
  const sentAt = new Date(headers['webhook-timestamp'] * 1000);
  for (const secret of [steady.secret, steady.oldSecret])
    expect(headers['webhook-signature'].split(' ')).toContain(new Webhook(secret).sign(id, sentAt, body));

  // A receiver that stored the delivery before it failed will drop a repeat by its id.
  const retry = await eventually(() => receivers.failing.accepted[0]);
  expect({ id: retry.id, indexes: retry.data.map(({ index }) => index) }).toEqual(failing.lastAttempt);

  expect(receivers.disabled.attempts).toEqual([]);
  await ok(now.operator.post(`/v1/webhooks/${disabled.id}/rewind`, {}));
  expect((await receivers.disabled.has(1))[0].index).toBe(disabled.next);
}

async function expectNoSecretInTheClear() {
  const rows = await now.database.query(`
    SELECT state::json->'shoe'->>'serverSeed' AS stored FROM public.sessions WHERE due_at IS NOT NULL
    UNION ALL SELECT concat(secret, old_secret) FROM public.webhooks`);
  expect(rows.length).toBeGreaterThan(Object.keys(released.recorded.openSessions).length);
  expect(rows.filter(({ stored }) => !stored || /^[0-9a-f]{64}$|whsec_/.test(stored))).toEqual([]);
}

/** The first start takes the keys in `first`, and a second one those in `second`. */
async function expectSecretsServe(database, first, second) {
  const allowed = { WEBHOOK_ALLOWED_HOSTS: '127.0.0.1' };
  await now.start(database, { ...allowed, ...first });
  await now.service.stop();
  await expectNoSecretInTheClear();

  await now.start(database, { ...allowed, ...second });
  await now.finishAll();
  await now.closeAndVerifyAll();
  await expectDeliveriesGoOn();
  const audit = newAuditor();
  copyFileSync(released.path('auditor.state'), audit.state);
  expect(await audit(now.url)).toMatchObject(passes());
}

describeOnEither('the secrets of 0.2.0', released, (load) => {
  test('that were in the clear are encrypted by the first start, and still deal and sign', async () => {
    const database = await load({ sql: toReceivers() });
    // A folder needs no setting: it has its signing key, and makes a seed key.
    const keys = database.folder ? { SEED_KEY: '', SIGNING_KEY: '' } : { SEED_KEY };
    await expectSecretsServe(database, keys, keys);
  });

  test('that it encrypted need its key, until a start has put them under a new one', async () => {
    const database = (now.database = await load({ sql: encrypted + toReceivers() }));
    const lacking = { ...database.env, SEED_KEY: database.folder ? '' : SEED_KEY };
    await expect(serve(lacking).then((service) => service.stop())).rejects.toThrow('SEED_KEY lacks the key');
    await expectSecretsServe(database, { SEED_KEY: `${SEED_KEY},${RELEASED_SEED_KEY}` }, { SEED_KEY });
  });
});
