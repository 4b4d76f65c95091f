import { join } from 'node:path';
import { ParquetTables } from '../../../src/cli/archive/parquet/tables.js';
import { removeFolder, temporaryFolder } from '../../support/database.js';
import { queryIn } from '../../support/duckdb.js';
import { documented } from '../../support/manual.js';
import { frozenReceipts } from '../../support/receipts.js';

const root = temporaryFolder();
afterAll(() => removeFolder(root));

const ROUNDS = [1, 2, 3].flatMap(frozenReceipts);
const LINE = {
  ...{ playerId: 'ann', sequence: 1, type: 'deposit', amount: 1, balanceAfter: 1 },
  ...{ roundId: null, reference: null, createdAt: '2030-01-01T23:59:59.999Z', currency: null, brand: null },
};

let made = 0;
async function written({ rounds = [], lines = [] }) {
  const folder = join(root, `${++made}`);
  const tables = new ParquetTables(folder, '000007');
  rounds.forEach((round, index) => tables.addRound(round, index));
  for (const line of lines) tables.addLedgerLine(line, false);
  return { paths: await tables.close(), query: (sql) => queryIn(folder, sql) };
}

test('every receipt format gives its rounds, and hands that add up to them', async () => {
  const { query } = await written({ rounds: ROUNDS });
  const sums = (table) => `SELECT roundId, sum(wagered) AS wagered, sum(payout) AS payout, sum(net) AS net
                             FROM 'parquet/${table}/*/*.parquet' GROUP BY ALL ORDER BY ALL`;
  const total = (seats, name) => BigInt(seats.reduce((sum, seat) => sum + seat[name], 0));
  const expected = ROUNDS.toSorted((a, b) => (a.id < b.id ? -1 : 1)).map(({ id, seats }) => ({
    roundId: id,
    ...Object.fromEntries(['wagered', 'payout', 'net'].map((name) => [name, total(seats, name)])),
  }));
  expect(await query(sums('rounds'))).toEqual(expected);
  expect(await query(sums('hands'))).toEqual(expected);
});

test('sums past 2^53 are exact, over days that alternate through several row groups', async () => {
  const lines = Array.from({ length: 10_003 }, (_, index) => ({
    ...LINE,
    amount: 999_999_999_999,
    createdAt: index % 2 ? '2030-01-02T00:00:00.000Z' : LINE.createdAt,
  }));
  const { paths, query } = await written({ lines });
  expect(paths).toEqual([1, 2].map((day) => `parquet/ledger/day=2030-01-0${day}/000007.parquet`));
  const [totals] = documented('Queries', 'parquet.md');
  expect(await query(totals)).toMatchObject([{ entries: 10_003n, deposits: 10_002_999_999_989_997n }]);
  expect(
    await query("SELECT createdAt, count(*) AS rows FROM 'parquet/ledger/*/*.parquet' GROUP BY 1 ORDER BY 1"),
  ).toEqual([
    { createdAt: new Date(LINE.createdAt), rows: 5002n },
    { createdAt: new Date('2030-01-02'), rows: 5001n },
  ]);
});

test('what is damaged gets no row, and the rest is readable', async () => {
  const [round] = ROUNDS;
  const [seat] = round.seats;
  const withHand = (changes) => ({
    ...round,
    seats: [{ ...seat, hands: [{ ...seat.hands[0], ...changes }] }],
  });
  const rounds = [
    null,
    { ...round, settledAt: '../../elsewhere' },
    { ...round, events: 'unreadable' },
    { ...round, seats: [{ ...seat, wagered: '100' }] },
    { ...round, seats: [{ ...seat, payout: null }] },
    withHand({ bet: 0.5 }),
    withHand({ cards: null }),
    round,
  ];
  const damage = [{ amount: 2 ** 63 }, { playerId: 7 }, { createdAt: null }, { type: 'x'.repeat(2000) }, {}];
  const { paths, query } = await written({
    rounds,
    lines: damage.map((changes) => ({ ...LINE, ...changes })),
  });
  expect(paths).toHaveLength(3);
  expect(await query("SELECT journalIndex FROM 'parquet/rounds/*/*.parquet'")).toEqual([
    { journalIndex: 7n },
  ]);
  expect(await query("FROM 'parquet/hands/*/*.parquet'")).toHaveLength(
    round.seats.flatMap(({ hands }) => hands).length,
  );
  expect(await query("FROM 'parquet/ledger/*/*.parquet'")).toMatchObject([{ playerId: 'ann', amount: 1n }]);
});
