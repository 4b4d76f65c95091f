import { hash } from 'node:crypto';
import { jest } from '@jest/globals';
import { SECURE_CHANCE } from '../../../src/api/sessions/chance.js';
import { betsAt, cardsOf, rowOf, valueOf } from '../../support/advantage.js';
import { sum } from '../../support/api.js';
import { COUNTERS, INNOCENTS } from '../../support/bettors.js';
import { useService } from '../../support/service.js';
import { copiesOfRound } from '../../support/tampering.js';

const world = useService();
const report = (tableId) => world.auditor.read(`/v1/reports/advantage?tableId=${tableId}`);
const hiLo = (card) => [-1, 1, 1, 1, 1, 1, 0, 0, 0, -1][valueOf(card) - 1];

beforeEach(() => {
  let shoes = 0;
  jest.spyOn(SECURE_CHANCE, 'serverSeed').mockImplementation(() => hash('sha256', `shoe ${shoes++}`));
});
afterEach(() => jest.restoreAllMocks());

async function playAs(choose, table, rounds) {
  const player = await world.livePlayer(10_000_000);
  const session = await player.open({ tableId: table.id });
  let [bet, lastNet, shown] = [100, 0, []];
  for (let played = 0; played < rounds; played++) {
    const trueCount = Math.floor((sum(shown.map(hiLo)) * 52) / (312 - shown.length));
    bet = choose(bet, { trueCount, lastNet }, () => hash('sha256', `${played}`, 'buffer')[0] / 256);
    const { round } = await player.play(session, { bets: [{ amount: bet }] });
    lastNet = round.seats[0].net;
    shown = round.shoe.serverSeed ? [] : [...shown, ...cardsOf(round)];
  }
  return player.id;
}

test('1,000 rounds flag a counter, and neither random bets nor a martingale', async () => {
  const table = await world.operator.table({ rules: { penetrationPercent: 75 }, maxBet: 10_000 });
  const random = await playAs(INNOCENTS.random, table, 1000);
  const counter = await playAs(COUNTERS.counter, table, 1000);
  const martingale = await playAs(INNOCENTS.martingale, table, 1000);
  const bets = await betsAt(world.auditor, table);

  const { data } = await report(table.id);
  expect(data[0]).toMatchObject({ ...rowOf(counter, bets), rounds: 1000, flagged: true });
  expect(data[0].expectedNet).toBeGreaterThan(0);
  for (const id of [random, martingale])
    expect(data.find(({ playerId }) => playerId === id)).toMatchObject({
      ...rowOf(id, bets),
      flagged: false,
    });
}, 300_000);

test.each(['spanish-21', 'double-exposure', 'free-bet', 'switch'])(
  '%s is judged by its own cards',
  async (variant) => {
    const table = await world.operator.table({ rules: { variant, penetrationPercent: 30 } });
    const id = await playAs((bet) => (bet % 500) + 100, table, 25);
    expect((await report(table.id)).data).toMatchObject([rowOf(id, await betsAt(world.auditor, table))]);
  },
  300_000,
);

test('it lists 1,000 players, and judges 50,000', async () => {
  const table = await world.operator.table({ rules: { penetrationPercent: 75 } });
  const player = await world.livePlayer();
  const { round } = await player.play(await player.open({ tableId: table.id }));
  const addPlayers = (count) =>
    world.tamper(
      copiesOfRound(
        round.id,
        count,
        `json_build_object('id', gen_random_uuid(), 'player_ids', ARRAY[gen_random_uuid()], 'n', n)`,
      ),
    );
  await addPlayers(49_999);
  const { data, players } = await report(table.id);
  expect([data.length, players]).toEqual([1000, 50_000]);
  await addPlayers(1);
  const { status, body } = await world.auditor.get(`/v1/reports/advantage?tableId=${table.id}`);
  expect([status, body.detail]).toEqual([400, expect.stringContaining('at most 50000 players')]);
}, 300_000);
