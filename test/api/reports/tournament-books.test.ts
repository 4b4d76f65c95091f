import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { sum } from '../../support/api.js';
import { passes, useAuditors } from '../../support/auditing.js';
import { blackjack } from '../../support/command.js';
import { removeFolder, temporaryFolder } from '../../support/database.js';
import { wholeJournal } from '../../support/journal.js';
import { useService } from '../../support/service.js';
import { playTournaments } from '../../support/tournament-books.js';
import { connectWallet } from '../../support/wallet.js';

// test/cli/audit/tournaments.drill.ts has the rows that are changed, and the audits in mid-play.
const world = useService({ WEBHOOK_ALLOWED_HOSTS: '127.0.0.1' }, { tournamentLookMs: 50 });
const newAuditor = useAuditors();
const folder = temporaryFolder();
let wallet, ann, played, cancelled, rounds, standings, beforeEnd, annsPrize;

afterAll(() => {
  wallet.close();
  removeFolder(folder);
});

beforeAll(async () => {
  wallet = await connectWallet(world.operator);
  ({ ann, played, cancelled, rounds, standings, beforeEnd } = await playTournaments(world, wallet));
  annsPrize = standings.find(({ playerId }) => playerId === ann.id).prize;
});

const read = (path) => world.auditor.read(path);
const idsOf = (rows) => rows.map(({ id }) => id);

test('the audit works both out again', async () => {
  const summary = 'Tournaments: 1 newly finished, 1 newly cancelled, 0 unsettled';
  expect(await newAuditor()(world.url)).toMatchObject(passes(summary));
});

test('the reconciliation has fees, prizes and refunds, and none of the rounds', async () => {
  const books = (query) => read(`/v1/reports/reconciliation?${query}`);
  expect(await books('currency=EUR')).toMatchObject({
    ...{ ok: true, faults: [], rounds: 0, stakes: 0, payouts: 0, deposits: 2000 },
    ...{ entryFees: 3000, refunds: 1500, prizes: 1600, closingBalances: 1500 + annsPrize },
    ...{ walletDebits: 2000, walletCredits: 1000 + 1600 - annsPrize },
  });
  expect(await books(`currency=EUR&from=${beforeEnd}`)).toMatchObject({
    ok: true,
    entryFees: 0,
    prizes: 1600,
  });
  expect(await books('')).toMatchObject({ ok: true, entries: 0, rounds: 0, secretSeeds: 0 });
});

test("revenue has them on their own days, under each entrant's brand", async () => {
  const [first, last] = [beforeEnd, await world.now()].map((time) => time.slice(0, 10));
  const row = (brand, players, entryFees, prizes, refunds) => ({
    ...{ currency: 'EUR', brand, tableId: 'classic', rounds: 0, wagered: 0, paid: 0, players },
    ...{ entryFees, prizes, refunds, revenue: entryFees - prizes - refunds },
  });
  expect((await read(`/v1/reports/revenue?to=${beforeEnd}`)).data).toEqual([
    { period: first, ...row(null, 2, 2000, 0, 1000) },
    { period: first, ...row('north', 1, 1000, 0, 500) },
  ]);
  const { data } = await read('/v1/reports/revenue');
  expect(sum(data.map(({ revenue }) => revenue))).toBe(-100);
  expect(sum(data.map(({ period, prizes }) => (period === last ? prizes : 0)))).toBe(1600);
  for (const other of ['currency=none', 'brand=south', 'tableId=las-vegas'])
    expect((await read(`/v1/reports/revenue?${other}`)).data).toEqual([]);
  const { text } = await world.auditor.get(`/v1/reports/revenue?to=${beforeEnd}&brand=north&format=csv`);
  expect(text.trim().split(/\r?\n/)).toEqual([
    'period,currency,brand,tableId,rounds,players,wagered,paid,revenue,entryFees,prizes,refunds',
    `${first},EUR,north,classic,0,1,0,0,500,1000,0,500`,
  ]);
});

test('returns, statistics and the cards report have none of the rounds', async () => {
  for (const query of ['', 'currency=EUR']) {
    expect((await read(`/v1/reports/returns?${query}`)).totals).toEqual([]);
    const { counts } = await read(`/v1/reports/cards?${query}`);
    expect(sum(counts.map(({ observed }) => observed))).toBe(0);
  }
  expect(await read(`/v1/players/${ann.id}/statistics`)).toMatchObject({ rounds: 0, wagered: 0, paid: 0 });
});

test("lists and exports find a tournament's rounds, and the CSV names it", async () => {
  const filter = `tournamentId=${played.id}`;
  const newestFirst = idsOf(rounds).reverse();
  expect(idsOf(await world.auditor.all(`/v1/rounds?${filter}&limit=2`))).toEqual(newestFirst);
  expect(idsOf(await world.auditor.all(`/v1/rounds?${filter}&limit=2&to=${beforeEnd}`))).toEqual(newestFirst);
  expect(idsOf(await ann.all(`/v1/rounds?${filter}`))).toEqual([rounds[0].id]);
  expect(idsOf(await world.auditor.lines(`/v1/rounds/export?${filter}`))).toEqual(idsOf(rounds));
  for (const other of [`tournamentId=${cancelled.id}`, `tournamentId=${ann.id}`, 'sandbox=false'])
    expect(await world.auditor.all(`/v1/rounds?${other}`)).toEqual([]);
  const [head, line] = (await ann.get('/v1/rounds/export?format=csv')).text.split(/\r?\n/);
  expect([head, line].map((text) => text.split(',').at(-1))).toEqual(['tournamentId', played.id]);
});

test("the journal gives an entry its player's chips and brand", async () => {
  const entries = (await wholeJournal(world.auditor)).filter(
    ({ data }) => data.action === 'tournament-entered',
  );
  expect(entries[0]).toMatchObject({ sandbox: false, currency: 'EUR', brand: 'north' });
});

test('the rounds verify, but not with a ledger entry', async () => {
  expect(await ann.verification(rounds[0])).toMatchObject({ status: 'verified' });
  const [exported, ledger] = [await world.auditor.lines('/v1/rounds/export'), await ann.ledger()];
  const ndjson = (rows) => rows.map((row) => `${JSON.stringify(row)}\n`).join('');
  const verify = (entries, ...flags) => {
    writeFileSync(join(folder, 'ledger'), ndjson(entries));
    return blackjack(['verify', '-', '--ledger', join(folder, 'ledger'), ...flags], {}, ndjson(exported));
  };
  const whole = await world.auditor.lines('/v1/ledger/export');
  const { digest } = await read('/v1/reports/reconciliation?currency=EUR');
  const { digest: ofPlainChips } = await read('/v1/reports/reconciliation');
  for (const each of [digest, ofPlainChips])
    expect(await verify(whole, '--digest', each)).toMatchObject(passes());
  expect(await verify(ledger, '--player', ann.id)).toMatchObject(passes());
  expect(await verify([])).toMatchObject(passes());

  const { id, startedAt } = rounds[0];
  for (const createdAt of [startedAt, await world.now()]) {
    const stake = {
      ...ledger[0],
      sequence: 9,
      type: 'bet',
      amount: -200,
      balanceAfter: 0,
      roundId: id,
      createdAt,
    };
    const stdout = expect.stringMatching(`round ${id} .*bet -200`);
    expect(await verify([stake])).toMatchObject({ code: 1, stdout });
  }
});
