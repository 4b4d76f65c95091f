import { copyFileSync } from 'node:fs';
import { expectChainedLedger, ok, outcome, sum } from '../support/api.js';
import { useArchives } from '../support/archives.js';
import { passes, useAuditors } from '../support/auditing.js';
import { blackjack } from '../support/command.js';
import { wholeJournal } from '../support/journal.js';
import { RELEASES } from '../support/released.js';
import { exportsOf } from './exports.js';
import { asReleased, comparable, jsonLines } from './replies.js';
import { describeOnEither, inGroups, Upgraded } from './upgraded.js';

const newAuditor = useAuditors();
const newArchive = useArchives();
const isDigest = ({ path }) => path.startsWith('/v1/reports/reconciliation');
/** A caller may have only a few of these under way. */
const isLong = ({ path }) => /\/(export|reports|statistics)\b/.test(path);

/** How the stacked rounds under way end, if the player stands. */
const ENDINGS = {
  // A doubled 21 and a 17 meet the dealer's 23.
  split: { wagered: 3000, payout: 6000 },
  // At Spanish 21, a doubled 13 meets the dealer's 26.
  doubled: { wagered: 2000, payout: 4000 },
  // At Switch, 15 and 16 meet the dealer's 18.
  beforeSwitch: { wagered: 2000, payout: 0 },
};

// The tests of one database run in order: first those that change nothing, then play.
function opensWhole(release, load) {
  const { recorded } = release;
  const now = new Upgraded(release);
  const audit = newAuditor();
  let releasedJournal;

  beforeAll(async () => {
    if (release.has('auditor.state')) copyFileSync(release.path('auditor.state'), audit.state);
    await now.start(await load());
  });
  afterAll(() => now.stop());

  async function expectSameReads(reads) {
    const expectSame = async (read) => {
      const { by, path, status, type, text } = read;
      const reply = await release.resend(now.url, read);
      expect([by, path, reply.status, reply.headers.get('content-type')]).toEqual([by, path, status, type]);
      const name = `${by} reads ${path}`;
      expect({ [name]: comparable(type, reply.text) }).toMatchObject({ [name]: comparable(type, text) });
    };
    await inGroups(
      reads.filter((read) => !isLong(read)),
      expectSame,
    );
    for (const read of reads.filter(isLong)) await expectSame(read);
  }

  async function expectSameReplies() {
    await inGroups(recorded.replies, async (request) => {
      const { key, path, status, text } = request;
      const reply = await release.resend(now.url, request);
      expect([key, path, reply.status, reply.headers.get('idempotent-replayed')]).toEqual([
        key,
        path,
        status,
        'true',
      ]);
      expect([key, path, asReleased(reply.text, text)]).toEqual([key, path, text]);
    });
  }

  test('every read gives what the release gave', () =>
    expectSameReads(recorded.reads.filter((read) => !isDigest(read))));

  test('every export has its lines as they were, and any new CSV column is at the end', async () => {
    for (const { file, format, path } of exportsOf(release.folder).filter(({ file }) => release.has(file))) {
      const { text } = await now.auditor.get(path);
      expect({ [file]: comparable(format, text) }).toMatchObject({
        [file]: comparable(format, release.text(file)),
      });
    }
  });

  test('the upgrade opens no new game, and changes none', async () => {
    const pages = recorded.reads.filter(({ path }) => path.startsWith('/v1/tables?'));
    const games = (tables) =>
      tables.map(({ id, rules }) => [id, rules.variant ?? 'classic', rules.charlieCards ?? 0]);
    expect(games(await now.auditor.all('/v1/tables'))).toEqual(
      games(pages.flatMap(({ text }) => JSON.parse(text).data)),
    );
  });

  test("the journal begins with all of the released history, and passes an audit from the release's state file if it left one", async () => {
    const { auditor } = now;
    releasedJournal = await wholeJournal(auditor);
    const dataOf = (kind) => releasedJournal.filter(({ type }) => type === kind).map(({ data }) => data);
    const receipts = (rounds) => rounds.map(({ hash }) => hash).sort();
    expect(receipts(dataOf('round'))).toEqual(receipts(await auditor.lines('/v1/rounds/export')));
    const transfers = (await auditor.lines('/v1/ledger/export')).filter(({ roundId }) => !roundId);
    expect(dataOf('transfer')).toHaveLength(transfers.length);
    expect(dataOf('action')).toHaveLength((await auditor.all('/v1/operator-log')).length);
    expect(await audit(now.url)).toMatchObject(passes('New rounds: [1-9]\\d* verified'));
  });

  test("a player's skill adds up the reviews of the rounds that the release stored", async () => {
    const { id } = now.callers.ann;
    const rounds = await now.auditor.all(`/v1/rounds?playerId=${id}&settled=true&limit=200`);
    const costs = [];
    await inGroups(rounds, async (round) => {
      const { decisions } = await now.auditor.read(`/v1/rounds/${round.id}/review`);
      const isOwn = ({ seat }) => round.seats.some((each) => each.seat === seat && each.playerId === id);
      costs.push(...decisions.filter(isOwn).map(({ cost }) => cost));
    });
    expect(costs.length).toBeGreaterThan(0);
    expect(await now.auditor.read(`/v1/players/${id}/skill`)).toMatchObject({
      rounds: rounds.length,
      decisions: costs.length,
      cost: expect.closeTo(sum(costs), 6),
    });
  });

  test('the books give the kept digests', () => expectSameReads(recorded.reads.filter(isDigest)));

  test('every key gives its stored reply, with each released field as it was', expectSameReplies);

  test('a stored key is still refused for another request', async () => {
    const transfer = recorded.replies.find(({ path }) => path.endsWith('/transfers'));
    const { text } = await release.resend(now.url, { ...transfer, body: { ...transfer.body, amount: 1 } });
    expect(JSON.parse(text).code).toBe('idempotency-key-reused');
  });

  test("a session that the release left open is its player's current one", async () => {
    const { sue } = now.callers;
    const open = await sue.all('/v1/sessions?status=open');
    expect(open.map(({ id }) => id)).toContain((await sue.session({ id: 'current' })).id);
  });

  test('the open rounds can be finished, and their shoes deal on', async () => {
    const { ann, bob, cat, sue } = now.callers;
    for (const [name, ending] of Object.entries(ENDINGS).filter(([name]) => name in recorded.openSessions))
      expect((await now.finish(now.session(name))).seats[0]).toMatchObject(ending);
    // The hole card is a king, so insurance wins back the bet.
    const insured = await ok(sue.act(now.session('insurance'), 'insurance'));
    expect(insured.round.seats[0]).toMatchObject({ wagered: 1500, payout: 1500 });
    await now.finishAll();

    const shared = now.session('sharedTurn');
    for (const player of [ann, bob]) await ok(player.bet(shared));
    expect((await now.finish(shared)).phase).toBe('settled');
    expect(await outcome(cat.bet(now.session('retiredTable')))).toBe('409 table-retired');
  });

  test('once the sessions are closed, every round verifies and the books reconcile', async () => {
    const rounds = await now.closeAndVerifyAll();
    const { text } = await now.auditor.get('/v1/rounds/export');
    // A round that the release began, settled or not, keeps the format that the release gave it.
    const isNew = ({ startedAt }) => new Date(startedAt) > new Date(recorded.stoppedAt);
    const isClassic = ({ table: { rules } }) =>
      (rules.variant ?? 'classic') === 'classic' && !rules.charlieCards;
    const exported = jsonLines(text);
    expect(exported).toHaveLength(rounds.length);
    expect(exported.map(({ formatVersion }) => formatVersion)).toEqual(
      exported.map((round) => (isNew(round) ? 3 : isClassic(round) ? 1 : 2)),
    );
    expect((await blackjack(['verify', '-'], {}, text)).stdout).toMatch(/ 0 pending[^]*OK/);
    for (const player of now.players) await expectChainedLedger(player);
    for (const sandbox of [false, true]) {
      const books = await now.auditor.read(`/v1/reports/reconciliation?sandbox=${sandbox}`);
      expect(books).toMatchObject({ ok: true, faults: [], openStakesAtEnd: 0 });
    }
  });

  test('later play follows the released history in the journal, and passes the next audit', async () => {
    const hashes = (entries) => entries.slice(0, releasedJournal.length).map(({ hash }) => hash);
    expect(hashes(await wholeJournal(now.auditor))).toEqual(hashes(releasedJournal));
    expect(await audit(now.url)).toMatchObject(passes());
  });

  test('its archive passes an audit with no server', async () => {
    const archive = newArchive();
    expect(await archive(now.url)).toMatchObject(passes());
    expect(await newAuditor()(archive.folder)).toMatchObject(passes('Archived rounds: [1-9]\\d* verified'));
  });

  if (release.has('auditor.state')) {
    test("an auditor who comes back only now passes from the release's state file, and so does a new one", async () => {
      const late = newAuditor();
      copyFileSync(release.path('auditor.state'), late.state);
      expect(await late(now.url)).toMatchObject(passes());
      expect(await newAuditor()(now.url)).toMatchObject(passes());
    });
  }

  test('later play has changed no digest and no stored reply', async () => {
    // The seeds that were secret have come out.
    const revealed = (read) => ({ ...read, text: read.text.replace(/"secretSeeds":\d+/, '"secretSeeds":0') });
    await expectSameReads(recorded.reads.filter(isDigest).map(revealed));
    await expectSameReplies();
  });
}

for (const release of RELEASES)
  describeOnEither(`the data of ${release.version}`, release, (load) => opensWhole(release, load));
