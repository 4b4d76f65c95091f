import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ok } from '../../support/api.js';
import { blackjack } from '../../support/command.js';
import { removeFolder, ROOT, temporaryFolder } from '../../support/database.js';
import { LOSING, WINNING } from '../../support/hands.js';
import { useService } from '../../support/service.js';
import { playSittingOut } from '../../support/sitting-out.js';
import { enter, tournamentsOf, untilUnderWay } from '../../support/tournaments.js';
import { connectWallet } from '../../support/wallet.js';

const world = useService({ WEBHOOK_ALLOWED_HOSTS: '127.0.0.1' });
const folder = temporaryFolder();
let host, guest, shared, open, own, ledger, moments;

afterAll(() => removeFolder(folder));

const filesOf = async (player, query = '') => [
  await player.lines(`/v1/rounds/export?${query}`),
  await player.lines(`/v1/ledger/export?${query}`),
];

// The guest's export: rounds 3 and 5 of the shared table, three of a private game, and a game of one lost round.
beforeAll(async () => {
  ({ host, guest, rounds: shared } = await playSittingOut(world));
  moments = [];
  const session = await guest.open();
  for (const cards of [LOSING, LOSING, WINNING]) {
    const view = await guest.deal(session, cards);
    moments.push(await world.nextMoment());
    await ok(guest.act(view, 'stand'));
    open ??= (await guest.deal(await guest.open(), LOSING)).round;
  }
  await guest.deal(await guest.open(), LOSING, 'stand');
  [own, ledger] = await filesOf(guest);
});

const verify = (rounds, ...flags) => blackjack(['verify', '-', ...flags], {}, JSON.stringify(rounds));
const verdict = (code, pattern) => ({ code, stdout: expect.stringMatching(pattern) });

function withLedger({ id }, rounds, entries, ...flags) {
  writeFileSync(join(folder, 'ledger'), JSON.stringify(entries));
  return verify(rounds, '--player', id, '--ledger', join(folder, 'ledger'), ...flags);
}

describe("with the player's ledger", () => {
  test('a latecomer, one who came back and one who only bet alone all pass', async () => {
    expect(await withLedger(guest, own, ledger)).toMatchObject(
      verdict(0, `sat out round 4\n[^]*6 rounds played, 3 sat out[^]*${open.id} was under way[^]*\nOK\n$`),
    );
    expect(await withLedger(host, ...(await filesOf(host)))).toMatchObject(verdict(0, 'sat out round 3\n'));
    for (const player of [guest, host])
      expect(await withLedger(player, ...(await filesOf(player, `to=${shared[4].startedAt}`)))).toMatchObject(
        verdict(0, /sat out[^]*\nOK\n$/),
      );
  });

  test('a period passes wherever it cuts a round', async () => {
    const [first, second, third] = moments;
    for (const period of [`to=${first}`, `from=${first}&to=${third}`, `from=${second}`])
      expect(await withLedger(guest, ...(await filesOf(guest, period)))).toMatchObject(verdict(0, /\nOK\n$/));
  });

  test('any removed round fails, won or lost, and so do all of them', async () => {
    for (const [index, { id }] of own.entries()) {
      const result = await withLedger(guest, own.toSpliced(index, 1), ledger);
      expect(result).toMatchObject(verdict(1, `round ${id} is missing`));
      expect(result.stdout).not.toMatch(/player sat out/);
    }
    expect(await withLedger(guest, [], ledger)).toMatchObject(verdict(1, '6 missing'));
    expect((await withLedger(guest, own.slice(2), ledger, '--allow-gaps')).code).toBe(0);
  });

  test('a round removed with its entries, or a changed entry, fails', async () => {
    const others = ledger.filter(({ roundId }) => roundId !== own[3].id);
    expect(await withLedger(guest, own.toSpliced(3, 1), others)).toMatchObject(verdict(1, 'sequence'));
    const changed = ledger.with(1, { ...ledger[1], type: 'double' });
    expect(await withLedger(guest, own, changed)).toMatchObject(verdict(1, 'does not match the ledger'));
  });

  test("another's ledger is refused, and everybody's cannot tell a lost round from one under way", async () => {
    expect(await withLedger(guest, own, await host.ledger())).toMatchObject({
      code: 2,
      stderr: expect.stringContaining(`no entry of player ${guest.id}`),
    });
    const all = await world.auditor.lines('/v1/ledger/export');
    expect(await withLedger(guest, own, all)).toMatchObject(verdict(2, `${open.id}.*playerId[^]*UNDECIDED`));
    expect((await withLedger(host, await host.lines('/v1/rounds/export'), all)).code).toBe(0);
  });

  test('only beside its own rounds is a ledger of 0.2.0 excused for marking none as under way', async () => {
    const unmarked = ledger.map(({ currency, brand, roundUnderWay, ...entry }) => entry);
    expect(await withLedger(guest, own, unmarked)).toMatchObject(verdict(1, `${open.id} is missing`));

    const [rounds, entries] = ['rounds', 'ledger'].map((name) =>
      readFileSync(join(ROOT, `test/release/0.2.0/${name}.ndjson`), 'utf8')
        .trim()
        .split('\n')
        .map((line) => JSON.parse(line)),
    );
    const { playerId: id } = entries.find(
      ({ roundId }) => roundId && !rounds.some((round) => round.id === roundId),
    );
    const isOwn = ({ playerId }) => playerId === id;
    expect(
      await withLedger(
        { id },
        rounds.filter(({ seats }) => seats.some(isOwn)),
        entries.filter(isOwn),
      ),
    ).toMatchObject(verdict(0, 'OK, but'));
  });

  test('a removed round that the ledger calls under way is not said to be sat out', async () => {
    const marked = ledger.map((entry) =>
      entry.roundId === own[3].id ? { ...entry, roundUnderWay: true } : entry,
    );
    const { stdout } = await withLedger(guest, own.toSpliced(3, 1), marked);
    expect(stdout).toMatch(`session ${own[3].sessionId}: the file lacks round 2: sat out, or removed`);
    expect(stdout).not.toMatch(/\nOK\n$/);
  });

  test("a wallet's player with several seats and a tournament passes, and not without a round", async () => {
    const wallet = await connectWallet(world.operator);
    try {
      const player = await wallet.newPlayer();
      const entry = await enter(player, await tournamentsOf(world).create());
      const session = await player.open();
      let from;
      for (let played = 0; played < 3; played++) {
        from = await world.nextMoment();
        await player.play(entry, { bets: [{ amount: 100 }] });
        await player.play(session, { bets: [{ amount: 100 }, { amount: 200 }] });
      }
      await untilUnderWay(player, session);
      const [rounds, entries] = await filesOf(player);
      expect(await withLedger(player, rounds, entries)).toMatchObject(verdict(0, /no ledger[^]*\nOK\n$/));
      expect((await withLedger(player, ...(await filesOf(player, `from=${from}`)))).code).toBe(0);
      for (const index of [0, 1, 2, 5])
        expect((await withLedger(player, rounds.toSpliced(index, 1), entries)).code).toBe(1);
    } finally {
      wallet.close();
    }
  });
});

describe('without a ledger', () => {
  test("a shared table's gaps pass once the player is named, and are not said to be sat out", async () => {
    expect(await verify(own)).toMatchObject(verdict(1, /rounds 1 to 2 are missing[^]*--player ID/));
    for (const rounds of [own, own.slice(0, 1)]) {
      const result = await verify(rounds, '--player', ` ${guest.id.toUpperCase()}`);
      expect(result).toMatchObject(verdict(0, /rounds 1 to 2: sat out, or removed[^]*--ledger[^]*\nOK, but/));
      expect(result.stdout).not.toMatch(/missing|player sat out/);
    }
  });

  test('a gap in what may be a private game is neither passed nor blamed, whatever the file says', async () => {
    const claiming = own.toSpliced(3, 1).map((round) => ({ ...round, shared: true, satOut: [2] }));
    const [alone] = await filesOf(host, `to=${shared[4].startedAt}`);
    for (const [rounds, { id }] of [
      [claiming, guest],
      [alone, host],
    ])
      expect(await verify(rounds, '--player', id)).toMatchObject(verdict(2, /--ledger[^]*\nUNDECIDED/));
  });

  test("a file with another's rounds is not the player's export, so its gaps are not excused", async () => {
    const session = await guest.lines(`/v1/rounds/export?sessionId=${shared[0].sessionId}`);
    expect((await verify(session)).code).toBe(0);
    expect(await verify(session.toSpliced(2, 1), '--player', guest.id)).toMatchObject(
      verdict(1, 'round 3 is missing'),
    );
    expect((await verify(own, '--player', host.id)).code).toBe(1);
    expect(await verify(own, '--player', 'Guest')).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('UUID'),
    });
  });

  test("a period's export says why its first links are missing, and a removed first round gets no such reason", async () => {
    expect(await verify(own.slice(4))).toMatchObject(
      verdict(1, /1 to 2 are missing: the session began before[^]*export of one day[^]*--ledger/),
    );
    const { code, stdout } = await verify(own.toSpliced(2, 1));
    expect([code, stdout]).toEqual([1, expect.stringContaining('round 1 is missing\n')]);
  });
});
