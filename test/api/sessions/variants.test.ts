import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { eventually, keyed, ok, outcome, sum } from '../../support/api.js';
import { passes, useAuditors } from '../../support/auditing.js';
import { blackjack } from '../../support/command.js';
import { openapi } from '../../support/contract.js';
import { ROOT } from '../../support/database.js';
import { wholeJournal } from '../../support/journal.js';
import { words } from '../../support/reference.js';
import { useService } from '../../support/service.js';

const NEW_GAMES = ['spanish-21', 'free-bet', 'double-exposure', 'switch'];
const hasPython = spawnSync('python3', ['--version']).status === 0;
const world = useService();
const newAuditor = useAuditors();
let player;

const dealAt = async (tableId, ...how) => player.deal(await player.open({ tableId }), ...how);
const moved = async () => (await player.ledger()).slice(1).map(({ type, amount }) => `${type} ${amount}`);

async function csvColumns(...names) {
  const { text } = await player.get('/v1/rounds/export?format=csv');
  const [header, ...rows] = text
    .trim()
    .split('\r\n')
    .map((line) => line.split(','));
  return rows.map((row) => names.map((name) => row[header.indexOf(name)]));
}

beforeEach(async () => {
  player = await world.signUp();
});

describe('tables', () => {
  const lessened = { dealerHitsSoft17: true, blackjackPays: '1:1', surrender: 'none', evenMoney: false };

  test.each([
    [
      'spanish-21',
      { doubleAnyCards: true, resplitAces: true, hitSplitAces: true, blackjackTie: 'win', evenMoney: false },
    ],
    ['free-bet', { dealerHitsSoft17: true, resplitAces: true, surrender: 'none' }],
    [
      'double-exposure',
      { ...lessened, doubleOn: '9-11', tieReturns: 'none', blackjackTie: 'win', insurance: false },
    ],
    ['switch', lessened],
  ])('%s alone is the usual game, as is its built-in table', async (variant, defaults) => {
    const usual = { ...(await world.anyone.read('/v1/tables/classic')).rules, ...defaults, variant };
    expect((await world.anyone.read(`/v1/tables/${variant}`)).rules).toEqual(usual);
    const rules = { variant, charlieCards: 0, maxDoubles: 1, dealerHitsSoft17: false };
    expect((await world.operator.table({ rules })).rules).toEqual({ ...usual, ...rules });
  });

  test('the request schema publishes no default for a rule', () => {
    const rules = Object.values(openapi.components.schemas.RuleChanges.properties);
    expect(rules.filter((rule) => 'default' in rule)).toEqual([]);
  });

  test.each([
    ...NEW_GAMES.flatMap((variant) => [
      [variant, 'holeCard', 'no-peek-all-bets'],
      [variant, 'surrender', 'early'],
    ]),
    ['double-exposure', 'insurance', true],
    ['double-exposure', 'evenMoney', true],
    ['double-exposure', 'surrender', 'late'],
    ['double-exposure', 'charlieCards', 5],
    ['switch', 'evenMoney', true],
    ['switch', 'surrender', 'late'],
    ['switch', 'charlieCards', 5],
    ['spanish-21', 'charlieCards', 5],
    ['spanish-21', 'maxDoubles', 4],
    ['free-bet', 'maxDoubles', 2],
    ['classic', 'maxDoubles', 2],
    ['classic', 'charlieCards', 4],
    ['pontoon', 'variant', 'pontoon'],
  ])('%s refuses %s: %s, and names the rule', async (variant, rule, value) => {
    const rules = { variant, [rule]: value };
    const { status, body } = await world.operator.post('/v1/tables', { id: 'refused', rules });
    expect([status, body.errors.map(({ pointer }) => pointer)]).toEqual([400, [`/rules/${rule}`]]);
  });

  test('Switch refuses side bets', async () => {
    const table = { id: 'refused', rules: { variant: 'switch' }, sideBets: ['luckyLucky'] };
    const { body } = await world.operator.post('/v1/tables', table);
    expect(body.errors).toEqual([{ pointer: '/sideBets', detail: 'must be empty in Switch' }]);
  });
});

describe('Spanish 21', () => {
  test('the shoe has 48 cards to a deck, and a ten cannot be stacked', async () => {
    const session = await player.open({ tableId: 'spanish-21' });
    expect(session.shoe.cardsLeft).toBe(288);
    const { status, body } = await player.bet(session, { stackedCards: ['KS', 'TD'] });
    expect([status, body.errors[0].pointer]).toEqual([400, '/stackedCards/1']);
  });

  test('a bonus is named in the hand, its payout, the CSV, the search and the statistics', async () => {
    const { round } = await dealAt('spanish-21', '8S KD 6S QC 7S', 'hit');
    const paid = { outcome: 'bonus', bonus: 'spades-678' };
    expect([round.seats[0].hands[0], round.events.at(-1)]).toMatchObject([paid, paid]);
    expect(await csvColumns('outcome', 'bonus', 'net')).toEqual([['bonus', 'spades-678', '3000']]);
    expect(await player.all('/v1/rounds?outcome=bonus')).toEqual([round]);
    expect((await player.read('/v1/players/me/statistics')).outcomes).toMatchObject({ bonus: 1, win: 0 });
  });

  test('each double costs the whole bet, and is held to the loss limits', async () => {
    const table = await world.operator.table({ rules: { variant: 'spanish-21', maxDoubles: 3 } });
    await world.operator.limit(player, { dailyLoss: 7000 });
    const view = await dealAt(table.id, '3S 9D 2H 9C 2D 4C', 'double double');
    expect(view.costs).toEqual({ stand: 0, rescue: 0 });
    expect((await player.act(view, 'double')).body).toMatchObject({ code: 'limit-reached', remaining: 3000 });
    await ok(player.act(view, 'rescue'));
    expect(await moved()).toEqual(['bet -1000', 'double -1000', 'double -2000', 'payout 2000']);
  });
});

test('a free split and a free double need no chips, and stay out of the ledger', async () => {
  await ok(world.operator.transfer(player, 'withdrawal', 99_000));
  const dealt = await dealAt('free-bet', '8S 6D 8H KC KS 3D 9H 9S');
  expect(dealt.costs).toEqual({ hit: 0, stand: 0, split: 0 });
  expect(dealt.round.seats[0].hands).toMatchObject([{ bet: 1000, freeBet: 0 }]);
  for (const action of words('split stand double')) await ok(player.act(dealt, action));

  expect(await moved()).toEqual(['withdrawal -99000', 'bet -1000', 'payout 4000']);
  expect(await csvColumns('bet', 'freeBet', 'payout')).toEqual([
    ['1000', '0', '2000'],
    ['0', '2000', '2000'],
  ]);
  const { rows } = await world.sql('SELECT split, doubled FROM round_seats WHERE round_id = $1', [
    dealt.round.id,
  ]);
  expect(rows).toEqual([{ split: true, doubled: true }]);
});

test("Double Exposure shows both of the dealer's cards", async () => {
  const { round } = await dealAt('double-exposure', 'KS AD 8H 6C');
  expect(round).toMatchObject({ phase: 'playing', dealer: { cards: ['AD', '6C'], total: 17, soft: true } });
});

describe('Switch', () => {
  test('one ledger entry stakes both hands, which is no split', async () => {
    const dealt = await dealAt('switch', 'KS 5H AD 6S QH 9C');
    expect(dealt.costs).toEqual({ insurance: 1000, 'decline-insurance': 0 });
    expect((await player.act(dealt, 'insurance', { amount: 1001 })).body.maxInsurance).toBe(1000);
    const { round } = await ok(player.act(dealt, 'insurance'));
    expect(round).toMatchObject({
      phase: 'switch',
      turn: { seat: 1, hand: 0 },
      seats: [{ bet: 1000, wagered: 3000 }],
    });
    await player.finish(await ok(player.act(dealt, 'switch')));
    expect(await moved()).toEqual(['bet -2000', 'insurance -1000', 'payout 1000']);
    expect(await player.all('/v1/rounds?split=true')).toEqual([]);
    expect(await player.all('/v1/rounds?action=switch')).toMatchObject([{ id: round.id }]);
    expect(await player.all('/v1/rounds?action=decline-switch')).toEqual([]);
  });

  test('maxStake, the balance and the returns count both hands', async () => {
    const live = await world.livePlayer(1500);
    const session = await live.open({ tableId: 'switch' });
    expect((await live.bet(session)).body).toMatchObject({ code: 'insufficient-funds', needed: 2000 });
    await world.operator.limit(live, { maxStake: 1000 });
    expect(await outcome(live.bet(session, { bets: [{ amount: 510 }] }))).toBe('422 limit-reached');
    await live.play(session, { bets: [{ amount: 500 }] });
    const { totals } = await world.auditor.read(`/v1/reports/returns?playerId=${live.id}`);
    expect(totals).toMatchObject([{ tableId: 'switch', initialBets: 1000, wagered: 1000 }]);
  });

  test('the largest bet can be stored, and a reply from before the switch is given again', async () => {
    const { id: tableId } = await world.operator.table({ rules: { variant: 'switch' }, maxBet: 1e9 });
    await ok(world.operator.transfer(player, 'deposit', 3e9));
    const session = await player.open({ tableId });
    const body = { bets: [{ amount: 1e9 }], stackedCards: words('KS 5H 9D 6S QH 9C 9H') };
    const first = await player.bet(session, body, keyed('bet'));
    for (const action of words('switch stand double')) await ok(player.act(session, action));
    expect(await player.balance()).toBe(100_000 + 6e9);
    expect((await player.bet(session, body, keyed('bet'))).text).toBe(first.text);
  });

  test("at a shared table, the timer decides a seat's switch as advised, and passes the turn on", async () => {
    const rules = { variant: 'switch', insurance: false };
    const table = await world.operator.table({ rules, betSeconds: 600, turnSeconds: 60 });
    const guest = await world.signUp();
    let view = await player.open({ tableId: table.id, shared: true });
    await ok(guest.sit(view));
    while (view.round?.phase !== 'switch') {
      expect((await ok(player.bet(view))).round.seats[0].wagered).toBe(2000);
      view = await ok(guest.bet(view));
    }
    // A timer stakes nothing, as this limit makes the advice assume.
    await world.operator.limit(player, { dailyLoss: 0 });
    const { best } = await player.read(`/v1/sessions/${view.id}/advice`);
    await world.operator.limit(player, { dailyLoss: null });
    await world.passTime(61);
    const { round } = await eventually(async () => {
      const now = await guest.session(view);
      return now.legalActions.includes('switch') && now;
    });
    expect(round.events.at(-1)).toMatchObject({ seat: 1, action: best, automatic: true });
    expect((await ok(world.operator.delete(`/v1/sessions/${view.id}`, { finish: true }))).round.phase).toBe(
      'settled',
    );
  });
});

describe('a history of every game', () => {
  let live, file;
  const eagerly = (actions) => actions.find((action) => /^(split|double|switch)$/.test(action)) ?? actions[0];

  beforeAll(async () => {
    live = await world.livePlayer(10_000_000);
    // Seven seats run one deck dry.
    const bets = [1, 2, 3, 4, 5, 6, 7].map((seat) => ({ seat, amount: 100 }));
    for (const variant of ['classic', ...NEW_GAMES]) {
      const table = await world.operator.table({ rules: { variant, decks: 1, penetrationPercent: 90 } });
      const session = await live.open({ tableId: table.id });
      for (let played = 0; played < 3; played++) await live.play(session, { bets }, eagerly);
      await ok(live.delete(`/v1/sessions/${session.id}`));
    }
    file = (await live.get('/v1/rounds/export')).text;
  });

  test('it verifies offline, and the books reconcile', async () => {
    expect((await blackjack(['verify', '-'], {}, file)).stdout).toMatch(/15 verified[^]*OK/);
    expect(await world.auditor.read('/v1/reports/reconciliation')).toMatchObject({ ok: true, faults: [] });
    const nets = (await live.all('/v1/rounds')).flatMap(({ seats }) => seats.map(({ net }) => net));
    expect(await live.balance()).toBe(10_000_000 + sum(nets));
  });

  test('the journal seals each of its rounds, and an audit passes', async () => {
    const hashes = (await live.all('/v1/rounds')).map(({ hash }) => hash);
    expect(hashes).toHaveLength(15);
    const sealed = (await wholeJournal(world.auditor)).map(({ hash }) => hash);
    expect(sealed).toEqual(expect.arrayContaining(hashes));
    expect(await newAuditor()(world.url)).toMatchObject(passes());
  });

  (hasPython ? test : test.skip)('the Python verifier deals the same cards', () => {
    const run = spawnSync('python3', [join(ROOT, 'docs/verify_cards.py')], { input: file, encoding: 'utf8' });
    expect(run).toMatchObject({ status: 0, stdout: expect.stringContaining('15 rounds') });
  });

  test('the export no longer takes a receipt format', async () => {
    expect(await outcome(live.get('/v1/rounds/export?formatVersion=1'))).toBe('400 invalid-request');
  });

  test.each([
    ['the game', '"variant":"free-bet"', '"variant":"classic"'],
    ['a free bet', '"freeBet":0', '"freeBet":100'],
    ['the hands of a bet', '"hands":2', '"hands":1'],
    ['a bet in format 1', '"sideBets":{}', '"sideBets":{},"hands":2'],
  ])('a change to %s is found', async (_, before, after) => {
    const { code, stdout } = await blackjack(['verify', '-'], {}, file.replace(before, after));
    expect([code, stdout]).toEqual([1, expect.stringContaining('1 failed')]);
  });
});
