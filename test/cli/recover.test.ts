import { Api, callersOf, expectChainedLedger, ok, outcome } from '../support/api.js';
import { passes, useAuditors } from '../support/auditing.js';
import { serve } from '../support/command.js';
import { freshDatabase, queryOnce } from '../support/database.js';
import { journalEnd } from '../support/journal.js';
import { queryFolder } from '../support/offline.js';
import { startReceiver } from '../support/receiver.js';
import { newSigningKey, recover } from '../support/recovering.js';

const newAuditor = useAuditors();
let database, service, ann, bob, sessions, ticketPath, lastEntry, runs, after, receiver, before;
const start = (env) => serve({ ...database.env, WEBHOOK_ALLOWED_HOSTS: '127.0.0.1', ...env });

beforeAll(async () => {
  database = await freshDatabase();
  service = await start();
  receiver = await startReceiver();
  const { signUp, operator } = callersOf(service.url);
  await ok(operator.post('/v1/webhooks', { url: receiver.url }));
  [ann, bob] = [await signUp('Ann'), await signUp('Bob')];
  const table = await operator.table({ betSeconds: 600 });
  const shared = await ann.open({ tableId: table.id, shared: true });
  await ok(bob.sit(shared));
  sessions = {
    secretShoe: await ann.play(await ann.open({ tableId: 'atlantic-city' })),
    bettingWindow: await ok(ann.bet(shared)),
    eleven: await bob.deal(await bob.open(), '5S 6D 6H TC 9S 2C'),
  };
  const damaged = await bob.open();
  ticketPath = (await ok(ann.post(`/v1/sessions/${shared.id}/tickets`))).url.slice(service.url.length);
  lastEntry = (await bob.ledger()).at(-1);
  await receiver.has(await journalEnd(operator));
  before = await operator.read('/v1/journal');
  await service.stop();

  const sql = (text) => (database.url ? queryOnce(database.url, text) : queryFolder(database.folder, text));
  await sql(`UPDATE sessions SET state = '!' || state WHERE id = '${damaged.id}'`);
  // As if the webhooks' table were from a later backup than the journal's.
  await sql('UPDATE webhooks SET next_index = next_index + 1000');
  runs = { damaged, first: await recover(database.env) };
  await sql(`UPDATE sessions SET state = substr(state, 2) WHERE id = '${damaged.id}'`);
  runs.second = await recover(database.env);
  service = await start(newSigningKey());
  after = callersOf(service.url);
});

afterAll(async () => {
  await service?.stop();
  receiver?.close();
  await database?.drop();
});

test('it says what it did, from when, and what the operator must apply again', () => {
  const { stdout } = runs.first;
  expect(stdout).toContain('Rounds played out: 2\nSessions closed: 3\nTokens ended: 2\n');
  expect(stdout).toContain(`after ${lastEntry.createdAt}`);
  expect(stdout).toMatch(/apply again[^]*deposits and withdrawals[^]*exclusions/);
  expect(stdout).not.toMatch(/wallet/i);
});

test('a damaged session is named and fails the run, and a second run does only what is left', () => {
  const { damaged, first, second } = runs;
  expect([first.code, first.stderr]).toEqual([1, expect.stringContaining(damaged.id)]);
  expect([second.code, second.stderr]).toEqual([0, '']);
  expect(second.stdout).toContain('Rounds played out: 0\nSessions closed: 1\nTokens ended: 0\n');
});

test('a new audit passes what the recovery left', async () => {
  expect(await newAuditor()(service.url)).toMatchObject(passes());
});

test('each run is in the operator log', async () => {
  const entries = (await after.auditor.all('/v1/operator-log')).filter(
    ({ action }) => action === 'database-recovered',
  );
  expect(entries.map(({ details }) => details.sessionsClosed)).toEqual([1, 3]);
});

test('the journal has a new id, and the operator is told to change its key', async () => {
  const { journalId, data } = await after.auditor.read('/v1/journal');
  expect(journalId).not.toBe(before.journalId);
  expect(data.slice(0, before.next).map(({ hash }) => hash)).toEqual(before.data.map(({ hash }) => hash));
  expect(runs.second.stdout).toMatch(new RegExp(`New journalId: ${journalId}[^]*(SIGNING_KEY|signing-key)`));
});

test("a webhook is disabled, and once rewound goes on from the restored journal's end, under the new id", async () => {
  expect(runs.first.stdout).toContain('Webhooks disabled: 1\n');
  const [webhook] = await after.operator.all('/v1/webhooks');
  expect(webhook.disabledAt).toEqual(expect.any(String));
  await journalEnd(after.auditor);
  expect(receiver.attempts.filter(({ journalId }) => journalId !== before.journalId)).toEqual([]);

  await ok(after.operator.post(`/v1/webhooks/${webhook.id}/rewind`));
  const size = await journalEnd(after.auditor);
  expect((await receiver.has(size)).map(({ index }) => index)).toEqual([...Array(size).keys()]);
  const { journalId } = await after.auditor.read('/v1/journal');
  expect(receiver.accepted.at(-1)).toMatchObject({ journalId, id: expect.stringContaining(journalId) });
});

test('no token or ticket works', async () => {
  for (const player of [ann, bob])
    expect(await outcome(player.at(after.url).get('/v1/players/me'))).toBe('401 unauthorized');
  expect(await outcome(after.anyone.get(ticketPath))).toBe('401 unauthorized');
});

test('open rounds are played out well, with no further stake', async () => {
  // Doubling 11 would be best, but stakes more. A hit makes 20, against the dealer's 18.
  const { round } = await after.auditor.session(sessions.eleven);
  expect(round.seats).toMatchObject([{ wagered: 1000, payout: 2000 }]);
  expect(round.events.filter(({ type }) => type === 'action')).toMatchObject([
    { action: 'hit', automatic: true },
    { action: 'stand', automatic: true },
  ]);
  for (const { round } of [sessions.bettingWindow, sessions.secretShoe])
    expect((await after.auditor.verification(round)).status).toBe('verified');
  const books = await after.auditor.read('/v1/reports/reconciliation?sandbox=true');
  expect(books).toMatchObject({ ok: true, rounds: 3, stakes: 3000, openStakesAtEnd: 0 });
});

test('with a new token a player plays on, but from no old shoe', async () => {
  const { token } = await ok(after.operator.post(`/v1/players/${ann.id}/tokens`));
  const player = new Api(after.url, token, ann.id);
  expect(await after.auditor.all('/v1/sessions?status=open')).toEqual([]);
  expect(await outcome(player.bet(sessions.secretShoe))).toBe('409 session-closed');
  await player.play(await player.open());
  await expectChainedLedger(player);
});
