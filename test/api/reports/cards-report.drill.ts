import { hash } from 'node:crypto';
import { jest } from '@jest/globals';
import { SECURE_CHANCE } from '../../../src/api/sessions/chance.js';
import { SeededWords } from '../../../src/core/engine/seeded-words.js';
import { ok, outcome } from '../../support/api.js';
import { useService } from '../../support/service.js';
import { copiesOfRound } from '../../support/tampering.js';

const world = useService();
const cards = (query) => world.auditor.read(`/v1/reports/cards?${query}`);

beforeEach(() => {
  let shoes = 0;
  jest.spyOn(SECURE_CHANCE, 'serverSeed').mockImplementation(() => hash('sha256', `shoe ${shoes++}`));
});
afterEach(() => jest.restoreAllMocks());

async function sitDown(rules = {}, signUp = () => world.livePlayer(10_000_000)) {
  const [table, player] = [await world.operator.table({ rules }), await signUp()];
  const open = () => player.open({ tableId: table.id });
  const session = await open();
  async function play(count, body) {
    const rounds = [];
    while (rounds.length < count) rounds.push((await player.play(session, body)).round);
    return rounds;
  }
  return { player, session, open, play, filter: `tableId=${table.id}` };
}

const counted = ({ counts }) =>
  counts.flatMap(({ position, card, observed }) => Array(observed).fill(`${position} ${card}`)).sort();
const dealt = (rounds) =>
  rounds
    .flatMap(({ seats: [{ hands }], dealer }) => [
      `player-first ${hands[0].cards[0]}`,
      `player-second ${hands[0].cards[1]}`,
      `dealer-first ${dealer.cards[0]}`,
      `dealer-second ${dealer.cards[1]}`,
    ])
    .sort();

test('the real shuffle passes', async () => {
  const { play, filter } = await sitDown();
  const rounds = await play(260);
  const report = await cards(filter);
  expect(report).toMatchObject({
    verdict: 'looks-fair',
    shoes: 260,
    degreesOfFreedom: 204,
    damagedRounds: 0,
  });
  expect(counted(report)).toEqual(dealt(rounds));
  expect(report.counts.map(({ expected }) => expected)).toEqual(Array(4 * 52).fill(5));
});

test('a Spanish 21 shoe is expected to hold no ten', async () => {
  const { play, filter } = await sitDown({ variant: 'spanish-21' });
  const rounds = await play(240);
  const report = await cards(filter);
  expect(report).toMatchObject({ verdict: 'looks-fair', shoes: 240, degreesOfFreedom: 4 * 47 });
  expect(counted(report)).toEqual(dealt(rounds));
  for (const { card, expected } of report.counts) expect(expected).toBe(card.startsWith('T') ? 0 : 5);
});

test.each(['free-bet', 'double-exposure'])('the same four cards count in %s', async (variant) => {
  const { play, filter } = await sitDown({ variant });
  const rounds = await play(5);
  expect(counted(await cards(filter))).toEqual(dealt(rounds));
});

test("in Switch the seat's first two cards are the first of each hand, which no switch moves", async () => {
  const { player, session, filter } = await sitDown({ variant: 'switch' });
  const switching = (actions) => actions.find((action) => /^(switch|decline-insurance|stand)$/.test(action));
  const rounds = [];
  while (rounds.length < 5) rounds.push((await player.play(session, undefined, switching)).round);
  const asDealt = rounds.map(({ seats: [{ hands }], dealer }) => ({
    seats: [{ hands: [{ cards: hands.map(({ cards: [first] }) => first) }] }],
    dealer,
  }));
  expect(counted(await cards(filter))).toEqual(dealt(asDealt));
});

test('a shuffle that skips one swap in eight fails', async () => {
  const { next } = SeededWords.prototype;
  jest.spyOn(SeededWords.prototype, 'next').mockImplementation(function () {
    const word = next.call(this);
    return word < 2 ** 29 ? 0 : word;
  });
  const { play, filter } = await sitDown();
  await play(260);
  expect(await cards(filter)).toMatchObject({ verdict: 'looks-biased', shoes: 260 });
});

test("only a shoe's first round counts, whether or not the shoe is played out", async () => {
  const { play, filter } = await sitDown({ decks: 1, penetrationPercent: 75 });
  const rounds = await play(12, { bets: [{ amount: 1000 }, { amount: 1000 }] });
  const firsts = rounds.filter(({ shoe }, index) => shoe.number !== rounds[index - 1]?.shoe.number);
  const report = await cards(filter);
  expect(report).toMatchObject({ verdict: 'too-few-cards', shoes: rounds.at(-1).shoe.number, pValue: null });
  expect(counted(report)).toEqual(dealt(firsts));
});

test('sandbox rounds are apart, and stacked ones are left out', async () => {
  const { player, session, play, filter } = await sitDown({}, world.signUp);
  await player.deal(session, 'TS 9D QH 9C', 'stand');
  const rounds = await play(2);
  expect(counted(await cards(`${filter}&sandbox=true`))).toEqual(dealt(rounds));
  expect(await cards(filter)).toMatchObject({ verdict: 'too-few-cards', shoes: 0 });
});

test('a round under way shows no card and holds the report back, then counts where it began', async () => {
  const { player, open, play, filter } = await sitDown();
  const before = await play(2);
  let held;
  while (!held) {
    await world.nextMoment();
    const view = await ok(player.bet(await open()));
    if (view.round.settledAt) before.push(view.round);
    else held = view;
  }
  const from = await world.nextMoment();
  const after = await play(2);
  const to = await world.nextMoment();

  const early = await cards(`${filter}&to=${to}`);
  expect(early).toMatchObject({ to: held.round.startedAt, waitingForRoundId: held.round.id });
  expect(counted(early)).toEqual(dealt(before));
  for (const query of [`${filter}&from=${from}`, `${filter}&sandbox=true`, 'tableId=classic'])
    expect((await cards(query)).waitingForRoundId).toBeNull();

  const { round } = await player.finish(held);
  const rest = await cards(`${filter}&from=${early.to}&to=${to}`);
  expect(rest).toMatchObject({ to, waitingForRoundId: null });
  expect(counted(rest)).toEqual(dealt([round, ...after]));
  expect(await cards(`${filter}&to=${early.to}`)).toEqual({ ...early, waitingForRoundId: null });
});

/** Changes that give each copy of a round an id from the same millisecond. */
const newIds = ({ id }) => `jsonb_build_object('id', '${id.slice(0, -12)}' || lpad(n::text, 12, '0'))`;

test('a long history is read to its end, past a damaged round', async () => {
  const { play, filter } = await sitDown();
  const [repeated, damaged] = await play(2);
  await world.tamper(`${copiesOfRound(repeated.id, 2500, newIds(repeated))};
    UPDATE rounds SET events = 'damaged' WHERE id = '${damaged.id}'`);
  expect(await cards(filter)).toMatchObject({ verdict: 'looks-biased', shoes: 2501, damagedRounds: 1 });
});

test('periods and callers are checked as in the other reports', async () => {
  expect(await outcome(world.auditor.get('/v1/reports/cards?from=2999-01-01'))).toBe('400 invalid-request');
  expect(await outcome((await world.signUp()).get('/v1/reports/cards'))).toBe('403 forbidden');
  expect(await cards('from=1960-01-01&to=1961-01-01')).toMatchObject({ shoes: 0 });
});

test('the returns mark a table where one result repeats 1,000 times', async () => {
  const { play, filter } = await sitDown();
  const [round] = await play(1);
  const marks = async () => {
    const { data, totals } = await world.auditor.read(`/v1/reports/returns?${filter}`);
    return [...data, ...totals].map(({ outsideBand }) => outsideBand);
  };
  expect(await marks()).toEqual([false, false]);
  await world.tamper(`INSERT INTO round_seats SELECT copy.* FROM round_seats s, generate_series(1, 999) n,
    jsonb_populate_record(s, jsonb_build_object('round_id', md5(n::text))) copy WHERE s.round_id = '${round.id}'`);
  expect(await marks()).toEqual([true, true]);
});

test('a reconciliation counts secret seeds, whose revealing changes no digest', async () => {
  const from = await world.nextMoment();
  await (await sitDown()).play(1);
  const { player, session, play } = await sitDown({ penetrationPercent: 75 });
  await play(3);
  const period = `/v1/reports/reconciliation?from=${from}&to=${await world.nextMoment()}`;
  const before = await world.auditor.read(period);
  expect(before).toMatchObject({ rounds: 4, secretSeeds: 3 });
  await ok(player.delete(`/v1/sessions/${session.id}`));
  expect(await world.auditor.read(period)).toEqual({ ...before, secretSeeds: 0 });
});
