import { hash } from 'node:crypto';
import canonicalize from 'canonicalize';
import { eventually, keyed, ok, outcome, times } from '../../support/api.js';
import { checkpointOf, journalEnd, rootsOver, treeOf, wholeJournal } from '../../support/journal.js';
import { metric } from '../../support/metrics.js';
import { VERIFIER_KEY } from '../../support/process.js';
import { useService } from '../../support/service.js';

const world = useService();
const sha256 = (text) => hash('sha256', text);

/** The entries of whatever `act` does. */
async function entriesOf(act) {
  const from = await journalEnd(world.auditor);
  await act();
  return world.auditor.lines(`/v1/journal/export?from=${from}`);
}

test('a round is its line of the export, with its receipt for a hash', async () => {
  const player = await world.signUp();
  const session = await player.open();
  const entries = await entriesOf(() => player.play(session));
  const [line] = await player.lines('/v1/rounds/export');
  expect(entries).toEqual([
    {
      index: expect.any(Number),
      type: 'round',
      at: line.settledAt,
      hash: line.hash,
      data: line,
      sandbox: true,
      currency: null,
      brand: null,
    },
  ]);
});

test("a round's seed appears once it is out, and its hash stays", async () => {
  const player = await world.signUp();
  const session = await player.open({ tableId: 'las-vegas' });
  const [before] = await entriesOf(() => player.play(session));
  expect(before.data.shoe.serverSeed).toBeNull();
  await ok(player.delete(`/v1/sessions/${session.id}`));
  const [after] = (await world.auditor.read(`/v1/journal?from=${before.index}`)).data;
  expect([after.hash, after.data.shoe.serverSeed]).toEqual([before.hash, expect.stringMatching(/^\w{64}$/)]);
});

test('a deposit is a salted transfer and a salted action, each once however often it is sent', async () => {
  const player = await world.livePlayer(0);
  const entries = await entriesOf(() =>
    times(3, () => world.operator.transfer(player, 'deposit', 700, keyed('once'))),
  );
  expect(entries.map(({ type }) => type)).toEqual(['transfer', 'action']);

  const [entry] = await player.ledger();
  const [{ salt, ...transfer }, { salt: otherSalt, ...action }] = entries.map(({ data }) => data);
  expect(transfer).toEqual(entry);
  expect(action).toEqual((await world.auditor.read('/v1/operator-log')).data[0]);
  expect(`${salt} ${otherSalt}`).toMatch(/^([0-9a-f]{32}) (?!\1)[0-9a-f]{32}$/);
  expect(entries.map((each) => each.hash)).toEqual([
    sha256(`${salt}["${player.id}",1,"deposit",700,700,null,null,"${entry.createdAt}"]\n`),
    sha256(otherSalt + canonicalize(action)),
  ]);
});

test('a grant is a transfer; a stake, a refusal and a round under way are nothing', async () => {
  const entries = await entriesOf(async () => {
    const player = await world.signUp();
    await player.deal(await player.open(), 'TS 9D QH 9C');
    expect(await outcome(world.operator.transfer(player, 'withdrawal', 10 ** 6))).toBe(
      '422 insufficient-funds',
    );
  });
  expect(entries).toMatchObject([{ type: 'transfer', data: { type: 'grant', amount: 100_000 } }]);
});

test('an erasure takes the name out of the journal and changes no hash', async () => {
  const player = await world.livePlayer(0, 'Erica Erased');
  const before = await wholeJournal(world.auditor);
  expect(JSON.stringify(before)).toContain('Erica');
  await ok(world.operator.delete(`/v1/players/${player.id}`));
  const after = (await wholeJournal(world.auditor)).slice(0, before.length);
  expect(JSON.stringify(after)).not.toContain('Erica');
  expect(after.map((entry) => entry.hash)).toEqual(before.map((entry) => entry.hash));
});

test("a follower of busy play gets each entry once, with a session's rounds and a player's transfers in order", async () => {
  let from = await journalEnd(world.auditor);
  const start = from;
  const players = await times(6, () => world.signUp());
  const played = times(6, async (index) => {
    const session = await players[index].open();
    const ids = [];
    while (ids.length < 8) {
      const [{ round }] = await Promise.all([
        players[index].play(session),
        ok(world.operator.transfer(players[index], 'deposit', 1)),
      ]);
      ids.push(round.id);
    }
    return ids;
  });

  const seen = [];
  while (seen.length < 6 * (1 + 8 * 3)) {
    const page = await world.auditor.read(`/v1/journal?from=${from}&limit=7&wait=20`);
    seen.push(...page.data);
    from = page.next;
  }
  expect(seen.map(({ index }) => index)).toEqual(seen.map((_, place) => start + place));
  const dataOf = (kind) => seen.filter(({ type }) => type === kind).map(({ data }) => data);
  for (const [index, ids] of (await played).entries()) {
    expect(
      dataOf('round')
        .map(({ id }) => id)
        .filter((id) => ids.includes(id)),
    ).toEqual(ids);
    const transfers = (await players[index].ledger()).filter(({ roundId }) => !roundId);
    expect(dataOf('transfer').filter(({ playerId }) => playerId === players[index].id)).toMatchObject(
      transfers,
    );
  }
  expect(await metric(world.auditor, 'journal_entries')).toBe(from);
});

test('a wait ends with the next entry, or empty when its time is up', async () => {
  const from = await journalEnd(world.auditor);
  expect(await world.auditor.read(`/v1/journal?from=${from}&wait=1`)).toMatchObject({ data: [], next: from });
  const waiting = world.auditor.read(`/v1/journal?from=${from}&wait=25`);
  await world.signUp();
  expect(await waiting).toMatchObject({ data: [{ index: from }], next: from + 1 });
});

test('an export is the entries from `from` up to `to`', async () => {
  const all = await wholeJournal(world.auditor);
  expect(await world.auditor.lines('/v1/journal/export?from=2&to=5')).toEqual(all.slice(2, 5));
  expect(await world.auditor.lines(`/v1/journal/export?from=${all.length + 5}`)).toEqual([]);
});

test.each(['?from=-1', '?from=x', '?limit=0', '?limit=501', '?wait=26', '/export?from=5&to=4'])(
  '%s is refused',
  async (tail) => expect(await outcome(world.auditor.get(`/v1/journal${tail}`))).toBe('400 invalid-request'),
);

test('anyone may have the key and a checkpoint, whose root is that of RFC 6962', async () => {
  const entries = await wholeJournal(world.auditor);
  const origin = 'blackjack.test/journal';
  expect(await world.anyone.read('/v1/journal/key')).toEqual({ origin, verifierKey: VERIFIER_KEY });
  expect(treeOf(await checkpointOf(world.anyone))).toEqual({
    origin,
    size: entries.length,
    root: rootsOver(entries)(entries.length),
  });
});

test('a tile exists only as far as the tree does, and under one name', async () => {
  const size = await journalEnd(world.auditor);
  expect(size).toBeLessThan(255);
  const { body, headers } = await world.anyone.get(`/v1/journal/tile/0/000.p/${size}`);
  expect([body.length, headers['cache-control']]).toEqual([32 * size, 'no-store']);
  for (const path of [
    `0/000.p/${size + 1}`,
    '0/000',
    '1/000.p/1',
    '0/0.p/1',
    '0/x000/000.p/1',
    '0/000.p/01',
    '0/000.p/0',
  ])
    expect([path, await outcome(world.anyone.get(`/v1/journal/tile/${path}`))]).toEqual([
      path,
      '404 not-found',
    ]);
});

test('a round has no proof until it is sealed', async () => {
  const player = await world.signUp();
  const view = await player.deal(await player.open(), 'TS 9D QH 9C');
  const ask = () => player.get(`/v1/rounds/${view.round.id}/proof`);
  const { status, body, headers } = await ask();
  expect([status, body.code, headers['retry-after']]).toEqual([409, 'not-sealed', '1']);
  await player.finish(view);
  await eventually(async () => (await ask()).ok);
  expect((await ask()).text).toMatch(/^c2sp\.org\/tlog-proof@v1\nindex \d+\n/);
});

test('an entry whose row has gone keeps its place and its hash', async () => {
  const player = await world.signUp();
  const session = await player.open();
  const [entry] = await entriesOf(() => player.play(session));
  await world.tamper(`DELETE FROM rounds WHERE id = '${entry.data.id}'`);
  expect((await world.auditor.read(`/v1/journal?from=${entry.index}`)).data).toEqual([
    { ...entry, data: null, sandbox: null },
  ]);
});

test('the journal cannot be changed in passing, and a changed one is not signed', async () => {
  for (const statement of ['DELETE FROM journal', 'UPDATE journal SET salt = NULL', 'TRUNCATE journal_tree'])
    await expect(world.sql(statement)).rejects.toThrow('append-only');

  await checkpointOf(world.anyone);
  await world.tamper(`UPDATE journal SET hash = sha256('other') WHERE index = 0`);
  await entriesOf(() => world.signUp());
  expect(await outcome(world.anyone.get('/v1/journal/checkpoint'))).toBe('409 journal-forked');
});
