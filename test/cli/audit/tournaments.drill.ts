import { copyFileSync, readFileSync } from 'node:fs';
import { ok, times } from '../../support/api.js';
import { useAuditors } from '../../support/auditing.js';
import { useService } from '../../support/service.js';
import { auditFaults, playTournaments } from '../../support/tournament-books.js';
import { enter, tournamentsOf, untilUnderWay } from '../../support/tournaments.js';
import { connectWallet } from '../../support/wallet.js';

const world = useService({ WEBHOOK_ALLOWED_HOSTS: '127.0.0.1' }, { tournamentLookMs: 50 });
const newAuditor = useAuditors();
const { create, end } = tournamentsOf(world);
const honest = newAuditor();
const TABLES =
  'tournaments tournament_entries rounds round_seats ledger accounts operator_log wallet_transactions';
let wallet, ann, players, played, cancelled, rounds, standings, beforeEnd;

async function booksFaults(query = 'currency=EUR') {
  const { ok: holds, faults } = await world.auditor.read(`/v1/reports/reconciliation?${query}`);
  expect(holds).toBe(faults.length === 0);
  return faults.map(({ detail }) => detail);
}

async function expectClean(state = honest.state, leastShare = 1) {
  expect([...(await auditFaults(world, state, leastShare)), ...(await booksFaults())]).toEqual([]);
}

beforeAll(async () => {
  wallet = await connectWallet(world.operator);
  ({ ann, players, played, cancelled, rounds, standings, beforeEnd } = await playTournaments(
    world,
    wallet,
    expectClean,
  ));
});
afterAll(() => wallet.close());

test('laps that stop all over the history raise no alarm, also after an erasure, and keep nothing', async () => {
  await ok(world.operator.delete(`/v1/players/${players[1].id}`));
  for (let runs = 0; runs < 40; runs++) await expectClean();
  const { progress } = JSON.parse(readFileSync(honest.state, 'utf8')).state;
  expect([progress.tournaments, progress.wallets]).toEqual([[], []]);
});

describe('a row that is changed after a clean run', () => {
  const each = (statement) => world.tamper(TABLES.split(' ').map(statement).join(';'));
  beforeAll(() => each((name) => `CREATE TABLE saved_${name} AS TABLE ${name}`));
  afterEach(() => each((name) => `DELETE FROM ${name}; INSERT INTO ${name} TABLE saved_${name}`));

  const entry = (set) =>
    `UPDATE tournament_entries SET ${set} WHERE tournament_id = '${played.id}' AND player_id = '${standings[0].playerId}'`;
  const terms = (set) => `UPDATE tournaments SET ${set} WHERE id = '${played.id}'`;
  const transaction = (type) =>
    `type = '${type}' AND round = 'tournament:${played.id}' AND player_id = '${players[2].id}'`;
  const booked = (type, reference, roundId = 'NULL') => `
    WITH a AS (UPDATE accounts SET balance = balance + 7, last_sequence = last_sequence + 1 WHERE id = '${ann.id}' RETURNING *)
    INSERT INTO ledger SELECT id, last_sequence, '${type}', 7, balance, ${roundId}, ${reference}, last_entry_at FROM a`;

  // The change, what the audit says, and what the reconciliation says, if it can know.
  test.each(
    Object.entries({
      'a prize': () => [
        entry('prize = prize + 1'),
        `${played.id} .*standings.prize`,
        'ledger entries: expected',
      ],
      'a final score': () => [
        entry('final_chips = final_chips + 1'),
        `${played.id} .*standings.chips`,
        'entry.finalChips',
      ],
      'the rounds left': () => [entry('rounds_left = 0'), 'standings.roundsLeft', 'entry.roundsLeft'],
      'the shares': () => [
        terms("prize_percents = '{1,1,98}'"),
        `${played.id} .*prizePercents`,
        standings[2].rank > 1 && 'entry.prize',
      ],
      'the name': () => [terms("name = 'Another'"), `${played.id} .*tournament.name`],
      'a removed entry': () => [
        `DELETE FROM tournament_entries WHERE player_id = '${ann.id}'`,
        `${played.id} .*its standings`,
        'a tournament that the player entered',
      ],
      'a removed tournament': () => [
        `DELETE FROM tournaments WHERE id = '${cancelled.id}'`,
        `${cancelled.id} .*has been removed`,
        'a tournament that the player entered',
      ],
      'a removed round': () => [
        `DELETE FROM rounds WHERE id = '${rounds[0].id}'`,
        `tournament ${played.id}: line`,
        'the rounds of its stored seats',
      ],
      'a changed round': () => [
        `UPDATE rounds SET client_seed = 'other' WHERE id = '${rounds[0].id}'`,
        `round ${rounds[0].id} failed`,
        'hash: expected',
      ],
      'a round taken out of its tournament': () => [
        `UPDATE rounds SET tournament_id = NULL WHERE id = '${rounds[0].id}'`,
        `round ${rounds[0].id} has changed|round ${rounds[0].id} failed`,
        'the rounds of its stored seats',
      ],
      'a payout for a round': () => [
        booked('payout', 'NULL', `'${rounds[0].id}'`),
        `round ${rounds[0].id} .*payout 7`,
        "which is a tournament's",
      ],
      'a further prize': () => [booked('prize', `'tournament:${played.id}'`), 'prize 7', 'prize 7'],
      'a prize of no tournament': () => [
        booked('prize', "'tournament:none'"),
        'prize 7',
        'found "tournament:none"',
      ],
      'a removed credit': () => [
        `DELETE FROM wallet_transactions WHERE ${transaction('credit')}`,
        `${played.id} does not match its wallet's`,
        'expected credit',
      ],
      'a larger credit': () => [
        `UPDATE wallet_transactions SET amount = amount + 1 WHERE ${transaction('credit')}`,
        `${played.id} does not match its wallet's`,
        'transaction.amount',
      ],
      'a debit for another tournament': () => [
        `UPDATE wallet_transactions SET round = 'tournament:${cancelled.id}' WHERE ${transaction('debit')}`,
        `${played.id} does not match its wallet's`,
        'expected a fee of',
      ],
    }),
  )('%s', async (_, make) => {
    const [statement, byAudit, byBooks] = make();
    await world.tamper(statement);
    const { state } = newAuditor();
    copyFileSync(honest.state, state);
    const faults = [];
    // The lap that is under way may have passed the row.
    for (let runs = 0; runs < 2; runs++) faults.push(...(await auditFaults(world, state)));
    expect(faults.join('\n')).toMatch(new RegExp(byAudit));
    if (byBooks) expect((await booksFaults()).join('\n')).toContain(byBooks);
  });

  test('a changed score is a fault of its own chips, and of a period in which the tournament was open', async () => {
    await world.tamper(entry('chips = chips + 1'));
    expect(await booksFaults(`currency=EUR&from=${beforeEnd}`)).toEqual([
      expect.stringContaining('entry.chips'),
    ]);
    expect(await booksFaults(`currency=EUR&from=${await world.nextMoment()}`)).toEqual([]);
    expect(await booksFaults('')).toEqual([]);
  });
});

test('a tournament that is marked as paid, and was not, is a fault', async () => {
  const { id } = await create({ currency: 'EUR' });
  const settle = (time) => world.tamper(`UPDATE tournaments SET settled_at = ${time} WHERE id = '${id}'`);
  await settle('now()');
  const faults = await auditFaults(world, newAuditor().state);
  await settle('NULL');
  expect(faults).toEqual([expect.stringMatching(`${id} .*expected an action tournament-finished`)]);
});

test('a guest that is erased in mid-round, a free entry and no entry at all raise no alarm', async () => {
  const tournament = await create({ sandbox: true, rounds: 50 });
  const free = await create({ currency: 'EUR', entryFee: 0, addedPrize: 1, tableId: 'las-vegas' });
  const empty = await create({ addedPrize: 1000 });
  const [leaver, stayer] = [await world.signUp(), await world.signUp()];
  await untilUnderWay(leaver, await enter(leaver, tournament));
  await untilUnderWay(stayer, await enter(stayer, tournament));
  for (const player of [players[2], await wallet.newPlayer(0, { currency: 'EUR' })])
    await enter(player, free);
  await ok(world.operator.delete(`/v1/players/${leaver.id}`));
  await expectClean();
  for (const each of [tournament, free, empty]) await end(each);
  await expectClean();
  expect([...(await booksFaults('sandbox=true')), ...(await booksFaults(''))]).toEqual([]);
});

test('audits and reconciliations during the entries, the play and the payout of 230 raise no alarm', async () => {
  const entrants = [];
  while (entrants.length < 230) entrants.push(await wallet.newPlayer(2000, { currency: 'EUR' }));
  const prizePercents = Array.from({ length: 200 }, () => 0.5);
  const tournament = await create({ currency: 'EUR', prizePercents });
  let isOver = false;
  const play = times(2, async () => {
    for (let player; (player = entrants.pop());) {
      const session = await enter(player, tournament);
      await player.play(session, { bets: [{ amount: 100 * (1 + (entrants.length % 9)) }] });
      await ok(player.bet(session));
    }
  })
    .then(() => end(tournament))
    .finally(() => (isOver = true));
  const watch = async (check) => {
    while (!isOver) expect(await check()).toEqual([]);
  };
  await Promise.all([play, watch(() => auditFaults(world, honest.state, 1)), watch(booksFaults)]);
  for (let runs = 0; runs < 20; runs++) expect(await auditFaults(world, honest.state, 1)).toEqual([]);
  await expectClean(newAuditor().state);
});
