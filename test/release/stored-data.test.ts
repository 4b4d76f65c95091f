import { readFileSync } from 'node:fs';
import { Api, callersOf, expectChainedLedger, ok, outcome, passively } from '../support/api.js';
import { passes, useAuditors } from '../support/auditing.js';
import { SERVER_URL } from '../support/database.js';
import { wholeJournal } from '../support/journal.js';
import { blackjack, serve } from '../support/process.js';
import {
  recorded,
  releasedEmbeddedDatabase,
  releasedPath,
  releasedServerDatabase,
  resend,
} from '../support/released.js';

const newAuditor = useAuditors();
const isDigest = ({ path }) => path.startsWith('/v1/reports/reconciliation');
const lines = (text) => text.split(/\r?\n/).filter(Boolean);
const cells = (line) =>
  [...line.matchAll(/(?:^|,)(?:"((?:[^"]|"")*)"|([^,]*))/g)].map(
    ([, quoted, bare]) => bare ?? quoted.replaceAll('""', '"'),
  );

/** A reply in a form where `toMatchObject` allows new fields, and new columns at the end. */
function comparable(type, text) {
  if (type.includes('csv')) return lines(text).map((line) => ({ ...cells(line) }));
  if (type.includes('ndjson')) return lines(text).map((line) => JSON.parse(line));
  // The last digits of a computed edge depend on the order of its sums.
  const body = JSON.parse(text, (name, value) => (name === 'theoreticalReturn' ? value?.toFixed(12) : value));
  if (type.includes('problem')) return { code: body.code };
  // A cursor is opaque. That the release's cursors still work is shown by the reads that use them.
  return body.nextCursor ? { ...body, nextCursor: true } : body;
}

/** A session's reply without the fields that sessions have gained. */
function asReleased(text) {
  const { ownerId, closedAt, closedBecause, costs, ...released } = JSON.parse(text);
  delete released.shoe?.cardsLeft;
  return JSON.stringify(released);
}

test("the release's export verifies", async () => {
  const rounds = lines(readFileSync(releasedPath('rounds.ndjson'), 'utf8')).map((line) => JSON.parse(line));
  const stacked = rounds.filter((round) => round.stacked).length;
  const pending = rounds.filter((round) => !round.stacked && !round.shoe.serverSeed).length;
  const { code, stdout } = await blackjack(['verify', releasedPath('rounds.ndjson')]);
  expect(stdout).toContain(
    `(${rounds.length - stacked - pending} verified, ${pending} pending, ${stacked} stacked, 0 failed)`,
  );
  expect(code).toBe(0);
});

// The tests of one database run in order: first those that change nothing, then play.
function opensWhole(load) {
  let database, service, auditor, operator, players, releasedJournal;
  const audit = newAuditor();

  beforeAll(async () => {
    database = await load();
    service = await serve(database.env);
    ({ auditor, operator } = callersOf(service.url));
    const accounts = Object.entries(recorded.callers).filter(([, { id }]) => id);
    players = Object.fromEntries(
      accounts.map(([name, { token, id }]) => [name, new Api(service.url, token, id)]),
    );
  });

  afterAll(async () => {
    await service?.kill('SIGTERM');
    await database?.drop();
  });

  async function expectSameReads(reads) {
    for (const read of reads) {
      const { by, path, status, type, text } = read;
      const now = await resend(service.url, read);
      expect([by, path, now.status, now.headers.get('content-type')]).toEqual([by, path, status, type]);
      const name = `${by} reads ${path}`;
      expect({ [name]: comparable(type, now.text) }).toMatchObject({ [name]: comparable(type, text) });
    }
  }

  async function expectSameReplies() {
    for (const request of recorded.replies) {
      const { key, path, status, text } = request;
      const now = await resend(service.url, request);
      expect([key, path, now.status, now.headers.get('idempotent-replayed'), asReleased(now.text)]).toEqual([
        key,
        path,
        status,
        'true',
        text,
      ]);
    }
  }

  async function finish(id) {
    for (;;) {
      const { round } = await auditor.session({ id });
      if (!round.turn) return round;
      const { playerId } = round.seats.find(({ seat }) => seat === round.turn.seat);
      const player = Object.values(players).find((candidate) => candidate.id === playerId);
      const { legalActions, version } = await player.session({ id });
      await ok(player.act({ id }, passively(legalActions), { expectedVersion: version }));
    }
  }

  test('every read gives what the release gave', () =>
    expectSameReads(recorded.reads.filter((read) => !isDigest(read))));

  test('the upgrade opens no new game, and its tables are classic', async () => {
    const games = (await auditor.all('/v1/tables')).map(({ rules }) => [rules.variant, rules.charlieCards]);
    expect(games).toEqual(games.map(() => ['classic', 0]));
  });

  test('the journal begins with all of the released history, and passes an audit', async () => {
    releasedJournal = await wholeJournal(auditor);
    const dataOf = (kind) => releasedJournal.filter(({ type }) => type === kind).map(({ data }) => data);
    const receipts = (rounds) => rounds.map(({ hash }) => hash).sort();
    expect(receipts(dataOf('round'))).toEqual(receipts(await auditor.lines('/v1/rounds/export')));
    const transfers = (await auditor.lines('/v1/ledger/export')).filter(({ roundId }) => !roundId);
    expect(dataOf('transfer')).toHaveLength(transfers.length);
    expect(dataOf('action')).toHaveLength((await auditor.all('/v1/operator-log')).length);
    expect(await audit(service.url)).toMatchObject(passes());
  });

  test('the books give the kept digests', () => expectSameReads(recorded.reads.filter(isDigest)));

  test('every key gives its stored reply, with each released field as it was', expectSameReplies);

  test('a stored key is still refused for another request', async () => {
    const transfer = recorded.replies.find(({ path }) => path.endsWith('/transfers'));
    const { text } = await resend(service.url, { ...transfer, body: { ...transfer.body, amount: 1 } });
    expect(JSON.parse(text).code).toBe('idempotency-key-reused');
  });

  test('the open rounds can be finished, and their shoes deal on', async () => {
    const { split, insurance, bettingWindow, secretShoe, retiredTable } = recorded.openSessions;
    // A doubled 21 and a 17 meet the dealer's 23.
    expect((await finish(split)).seats[0]).toMatchObject({ wagered: 3000, payout: 6000 });
    // The hole card is a king, so insurance wins back the bet.
    const insured = await ok(players.sue.act({ id: insurance }, 'insurance'));
    expect(insured.round.seats[0]).toMatchObject({ wagered: 1500, payout: 1500 });
    const dealt = await ok(players.bob.bet({ id: bettingWindow }, { clientSeed: 'bob' }));
    expect(dealt.round.shoe.clientSeed).toBe('bob,cat');

    for (const id of Object.values(recorded.openSessions)) expect((await finish(id)).phase).toBe('settled');
    await players.ann.play({ id: secretShoe });
    expect(await outcome(players.cat.bet({ id: retiredTable }))).toBe('409 table-retired');
  });

  test('once the sessions are closed, every round verifies and the books reconcile', async () => {
    for (const { id } of await auditor.all('/v1/sessions?status=open'))
      await ok(operator.delete(`/v1/sessions/${id}`));
    const rounds = await auditor.all('/v1/rounds?limit=200');
    for (const round of rounds)
      expect([round.id, (await auditor.verification(round)).status]).toEqual([
        round.id,
        round.stacked ? 'stacked' : 'verified',
      ]);

    const { text } = await auditor.get('/v1/rounds/export');
    expect(lines(text).map((line) => JSON.parse(line).formatVersion)).toEqual(rounds.map(() => 1));
    expect((await blackjack(['verify', '-'], {}, text)).stdout).toMatch(/ 0 pending[^]*OK/);
    for (const player of Object.values(players)) await expectChainedLedger(player);
    for (const sandbox of [false, true]) {
      const books = await auditor.read(`/v1/reports/reconciliation?sandbox=${sandbox}`);
      expect(books).toMatchObject({ ok: true, faults: [], openStakesAtEnd: 0 });
    }
  });

  test('later play follows the released history in the journal, and passes the next audit', async () => {
    const hashes = (entries) => entries.slice(0, releasedJournal.length).map(({ hash }) => hash);
    expect(hashes(await wholeJournal(auditor))).toEqual(hashes(releasedJournal));
    expect(await audit(service.url)).toMatchObject(passes());
  });

  test('later play has changed no digest and no stored reply', async () => {
    await expectSameReads(recorded.reads.filter(isDigest));
    await expectSameReplies();
  });
}

describe("the release's embedded database", () => opensWhole(releasedEmbeddedDatabase));
(SERVER_URL ? describe : describe.skip)("the release's PostgreSQL database", () =>
  opensWhole(releasedServerDatabase),
);
