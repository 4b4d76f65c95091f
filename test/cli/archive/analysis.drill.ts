// What an archive gives an analyst and an auditor, held against the reports of the service that it was made from.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ok, passively, sum } from '../../support/api.js';
import { blackjack } from '../../support/command.js';
import { removeFolder, temporaryFolder } from '../../support/database.js';
import { queryIn } from '../../support/duckdb.js';
import { documented } from '../../support/manual.js';
import { AUDITOR_KEY, VERIFIER_KEY } from '../../support/process.js';
import { useService } from '../../support/service.js';
import { enter, tournamentsOf, untilUnderWay } from '../../support/tournaments.js';

const world = useService();
const tournaments = tournamentsOf(world);
const folder = temporaryFolder();
const archive = join(folder, 'archive');
afterAll(() => removeFolder(folder));

const DAY = 86_400;
const FILTERS = { EUR: 'currency=EUR', live: 'sandbox=false', sandbox: 'sandbox=true' };
const [TOTALS, DAYS, PLAYERS] = documented('Queries', 'parquet.md');
const query = (sql) => queryIn(archive, sql);
const report = (name, chips, period = '') =>
  world.auditor.read(`/v1/reports/${name}?${FILTERS[chips]}&${period}`);
const boldly = (actions) =>
  ['insurance', 'split', 'double'].find((one) => actions.includes(one)) ?? passively(actions);
let players, stacked, underWay;

async function playADay(sideBets) {
  for (const [chips, player] of Object.entries(players)) {
    const session = await player.open({ tableId: chips === 'EUR' ? 'euros' : 'plain' });
    await player.play(session, { bets: [{ amount: 1000, sideBets }, { amount: 500 }] }, boldly);
    await player.play(session, undefined, boldly);
  }
}

async function keep() {
  const run = await blackjack(['archive', world.url, '--to', archive], { AUDITOR_KEY });
  expect(run).toMatchObject({ code: 0, stderr: '' });
}

beforeAll(async () => {
  const { operator } = world;
  await ok(operator.post('/v1/currencies', { code: 'EUR', decimals: 2 }));
  const terms = { seats: 3, sideBets: ['perfectPairs', 'twentyOnePlusThree'], maxSideBet: 100 };
  await operator.table({ id: 'plain', ...terms, rules: { decks: 1, maxHands: 2 } });
  await operator.table({
    id: 'euros',
    currency: 'EUR',
    ...terms,
    rules: { decks: 1, maxHands: 2, penetrationPercent: 50 },
  });
  const euros = { name: 'Zelda', externalId: 'crm-17', currency: 'EUR', brand: 'north' };
  const { id } = await ok(operator.post('/v1/players', euros));
  await ok(operator.transfer({ id }, 'deposit', 1_000_000));
  players = {
    EUR: operator.actingFor({ id }),
    live: await world.livePlayer(1_000_000),
    sandbox: await world.signUp(),
  };
  const { live, sandbox } = players;

  await playADay({ twentyOnePlusThree: 100 });
  const bets = [{ amount: 1000, sideBets: { perfectPairs: 100 } }];
  const session = await sandbox.open({ tableId: 'plain' });
  ({ round: stacked } = await sandbox.deal(session, '8S AH 8D 7C 3S TD TS', 'insurance split double stand', {
    bets,
  }));
  await keep();

  const tournament = await tournaments.create({ tableId: 'plain' });
  for (const entrant of [live, await world.livePlayer()])
    await entrant.play(await enter(entrant, tournament));
  await tournaments.end(tournament);
  await world.passTime(DAY);
  await playADay({ perfectPairs: 100, twentyOnePlusThree: 100 });
  await world.passTime(DAY);
  ({ round: underWay } = await untilUnderWay(live, await live.open({ tableId: 'plain' })));
  await playADay({ perfectPairs: 100 });
  await keep();
});

describe('the queries of the manual', () => {
  test("the first gives the reconciliation's totals", async () => {
    const rows = await query(TOTALS);
    expect(rows.map(({ chips }) => chips).sort()).toEqual(Object.keys(FILTERS));
    for (const { chips, ...totals } of rows) {
      const books = await report('reconciliation', chips);
      for (const name of ['entries', 'closingBalances', 'deposits', 'stakes', 'payouts'])
        expect([chips, name, totals[name] ?? 0n]).toEqual([chips, name, BigInt(books[name])]);
    }
  });

  test("the second gives each day's reconciliation, and keeps a tournament's chips apart", async () => {
    const rows = await query(DAYS);
    const inTournaments = rows.filter(({ chips }) => chips === 'tournament');
    expect(sum(inTournaments.map(({ rounds }) => Number(rounds)))).toBe(2);
    for (const chips of Object.keys(FILTERS)) {
      const days = rows.filter((row) => row.chips === chips);
      expect(days.length).toBeGreaterThanOrEqual(3);
      expect(sum(days.map(({ rounds }) => Number(rounds)))).toBe(
        (await report('reconciliation', chips)).rounds,
      );
      for (const { day, rounds, wagered, payouts } of days) {
        const period = `from=${day.toISOString()}&to=${new Date(+day + DAY * 1000).toISOString()}`;
        const books = await report('reconciliation', chips, period);
        const settledStakes = books.stakes + books.openStakesAtStart - books.openStakesAtEnd;
        expect([rounds, wagered, payouts]).toEqual([books.rounds, settledStakes, books.payouts].map(BigInt));
      }
    }
  });

  test("the third gives the reconciliation's stakes and payouts, less the round under way", async () => {
    const rows = (await query(PLAYERS)).filter(({ chips }) => chips !== 'tournament');
    expect(rows).toHaveLength(3);
    for (const [chips, { id }] of Object.entries(players)) {
      const { stakes, payouts, openStakesAtEnd } = await report('reconciliation', chips);
      expect(openStakesAtEnd).toBe(chips === 'live' ? 100 : 0);
      const wagered = BigInt(stakes - openStakesAtEnd);
      expect(rows).toContainEqual({ playerId: id, chips, wagered, net: BigInt(payouts) - wagered });
    }
  });
});

test('a split with a double, insurance and a side bet has each amount once', async () => {
  const ofRound = {
    variant: 'classic',
    stacked: true,
    dealerCards: 'AH 7C',
    settledAt: new Date(stacked.settledAt),
  };
  // Against 18, the doubled 21 wins and the 18 pushes. The insurance loses, and a mixed pair pays 6 to 1.
  expect(
    await query(`FROM 'parquet/hands/*/*.parquet' WHERE roundId = '${stacked.id}' ORDER BY hand`),
  ).toMatchObject([
    {
      ...{
        ...ofRound,
        cards: '8S 3S TD',
        decisions: 'insurance split double',
        outcome: 'win',
        initialBet: 1000n,
      },
      ...{ bet: 2000n, insurance: 500n, sideBets: 100n, sideBetPayout: 700n, wagered: 2600n, payout: 4700n },
    },
    {
      ...{ ...ofRound, cards: '8D TS', decisions: 'stand', outcome: 'push', initialBet: 0n },
      ...{ bet: 1000n, insurance: 0n, sideBets: 0n, sideBetPayout: 0n, wagered: 1000n, payout: 1000n },
    },
  ]);
});

const OF_A_ROUND = {
  VARCHAR: 'roundId sessionId tableId variant chips currency brand tournamentId dealerCards',
  BIGINT: 'roundNumber dealerTotal',
  BOOLEAN: 'sandbox stacked',
  'TIMESTAMP WITH TIME ZONE': 'startedAt settledAt',
  DATE: 'day',
};

test.each(
  Object.entries({
    rounds: {
      ...OF_A_ROUND,
      VARCHAR: `${OF_A_ROUND.VARCHAR} hash`,
      BIGINT: `${OF_A_ROUND.BIGINT} seats hands wagered payout net shoeNumber firstCard journalIndex`,
    },
    hands: {
      ...OF_A_ROUND,
      VARCHAR: `${OF_A_ROUND.VARCHAR} playerId cards decisions outcome bonus`,
      BIGINT: `${OF_A_ROUND.BIGINT} seat hand total initialBet bet freeBet handPayout insurance insurancePayout sideBets sideBetPayout wagered payout net`,
      BOOLEAN: `${OF_A_ROUND.BOOLEAN} automatic`,
    },
    ledger: {
      VARCHAR: 'playerId type roundId reference chips currency brand',
      BIGINT: 'sequence amount balanceAfter',
      BOOLEAN: 'sandbox',
      'TIMESTAMP WITH TIME ZONE': 'createdAt',
      DATE: 'day',
    },
  }),
)('%s has its columns and types in all files, and names nobody', async (table, byType) => {
  const files = `read_parquet('parquet/${table}/*/*.parquet', union_by_name = true)`;
  const columns = await query(`DESCRIBE FROM ${files}`);
  expect(columns.map(({ column_name, column_type }) => `${column_name} ${column_type}`).sort()).toEqual(
    Object.entries(byType)
      .flatMap(([type, names]) => names.split(' ').map((name) => `${name} ${type}`))
      .sort(),
  );
  const inEuros = await query(`FROM ${files} WHERE chips = 'EUR'`);
  expect(inEuros[0]).toMatchObject({ sandbox: false, currency: 'EUR', brand: 'north' });
  expect(inEuros.flatMap(Object.values).join()).not.toMatch(/Zelda|crm-17/);
});

test("the audit of the files works out the service's cards report and returns", async () => {
  const file = join(folder, 'reports.json');
  const flags = ['--state', join(folder, 'state'), '--verifier-key', VERIFIER_KEY, '--reports', file];
  const { code, stdout } = await blackjack(['audit', archive, ...flags]);
  expect([code, stdout]).toEqual([
    0,
    expect.stringMatching(/Cards, EUR: too-few-cards in \d shoes\nReturn at euros, EUR: .* in 6 rounds/),
  ]);

  const reports = JSON.parse(readFileSync(file, 'utf8'));
  expect(Object.keys(reports)).toEqual(Object.keys(FILTERS));
  expect(reports.live.cards.waitingForRoundId).toBe(underWay.id);
  for (const [chips, { cards, returns }] of Object.entries(reports)) {
    expect(returns).toEqual(await report('returns', chips, `to=${returns.to}`));
    expect(returns.totals).toEqual((await report('returns', chips)).totals);
    expect(cards).toEqual(await report('cards', chips, `to=${returns.to}`));
  }
});
