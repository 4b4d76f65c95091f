import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { passively } from '../../support/api.js';
import { blackjack } from '../../support/command.js';
import { removeFolder, temporaryFolder } from '../../support/database.js';
import { queryIn } from '../../support/duckdb.js';
import { AUDITOR_KEY, VERIFIER_KEY } from '../../support/process.js';
import { useService } from '../../support/service.js';

const world = useService();
const folder = temporaryFolder();
afterAll(() => removeFolder(folder));

const boldly = (actions) =>
  ['insurance', 'split', 'double'].find((one) => actions.includes(one)) ?? passively(actions);

async function playAt(terms, rounds, bets) {
  const [table, player] = [await world.operator.table(terms), await world.livePlayer(100_000_000)];
  const session = await player.open({ tableId: table.id });
  for (let round = 0; round < rounds; round++) await player.play(session, { bets }, boldly);
}

test('with every variant played at once, and enough shoes for a verdict, the files give the same reports', async () => {
  const one = [{ amount: 1000 }];
  const two = [
    { amount: 300, sideBets: { twentyOnePlusThree: 100 } },
    { amount: 700, sideBets: { perfectPairs: 100 } },
  ];
  const withSideBets = { seats: 2, sideBets: ['perfectPairs', 'twentyOnePlusThree'], maxSideBet: 100 };
  await Promise.all([
    playAt({ ...withSideBets, rules: { decks: 1 } }, 100, two),
    playAt({ rules: { decks: 8 } }, 100, one),
    playAt({ rules: { decks: 2, penetrationPercent: 50 } }, 40, one),
    playAt({ rules: { variant: 'spanish-21' } }, 240, one),
    ...['free-bet', 'double-exposure', 'switch'].map((variant) => playAt({ rules: { variant } }, 30, one)),
  ]);
  const [archive, file] = [join(folder, 'archive'), join(folder, 'reports.json')];
  expect(await blackjack(['archive', world.url, '--to', archive], { AUDITOR_KEY })).toMatchObject({
    code: 0,
  });
  const flags = ['--state', join(folder, 'state'), '--verifier-key', VERIFIER_KEY, '--reports', file];
  expect(await blackjack(['audit', archive, ...flags])).toMatchObject({ code: 0 });

  const { cards, returns } = JSON.parse(readFileSync(file, 'utf8')).live;
  expect(cards.degreesOfFreedom).toBe(4 * 51 + 4 * 47);
  expect(cards).toEqual(await world.auditor.read(`/v1/reports/cards?to=${returns.to}`));
  expect(returns).toEqual(await world.auditor.read(`/v1/reports/returns?to=${returns.to}`));
  expect(
    await queryIn(
      archive,
      `SELECT tableId, sum(initialBet) AS initialBets, sum(wagered) AS wagered, sum(payout) AS paid
         FROM 'parquet/hands/*/*.parquet' GROUP BY ALL ORDER BY ALL`,
    ),
  ).toEqual(
    returns.totals.map(({ tableId, initialBets, wagered, paid }) => ({
      tableId,
      initialBets: BigInt(initialBets),
      wagered: BigInt(wagered),
      paid: BigInt(paid),
    })),
  );
});
