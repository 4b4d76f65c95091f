import { DEFAULT_RULES } from '../../../src/core/engine/rules.js';
import { expectChainedLedger, keyed, ok, outcome } from '../../support/api.js';
import { useService } from '../../support/service.js';

const world = useService();

describe('tables', () => {
  test('anyone can read the presets, page by page', async () => {
    const ids = (await world.anyone.all('/v1/tables?limit=2')).map(({ id }) => id);
    expect(ids).toEqual([
      'atlantic-city',
      'classic',
      'double-exposure',
      'european',
      'free-bet',
      'las-vegas',
      'single-deck',
      'spanish-21',
      'switch',
    ]);
  });

  test('a new table has every default filled in, and its id is never reused', async () => {
    expect(await world.operator.table({ id: 'Plain', rules: { decks: null } })).toMatchObject({
      ...{
        id: 'plain',
        rules: DEFAULT_RULES,
        minBet: 100,
        maxBet: 50_000,
        betStep: 10,
        seats: 7,
        sideBets: [],
      },
      ...{ maxSideBet: 5000, advice: true, betSeconds: 10, turnSeconds: 20, retiredAt: null },
    });
    expect((await world.operator.table({ rules: { penetrationPercent: 50 } })).advice).toBe(false);
    expect(await outcome(world.operator.post('/v1/tables', { id: 'plain' }))).toBe('409 already-exists');
  });

  const nothingHalved = { surrender: 'none', insurance: false };
  test.each([
    [{ betStep: 5 }, '400'],
    [{ betStep: 2 }, '201'],
    [{ betStep: 2, rules: { blackjackPays: '6:5' } }, '400'],
    [{ betStep: 5, rules: { blackjackPays: '6:5' } }, '400'],
    [{ betStep: 5, rules: { blackjackPays: '6:5', ...nothingHalved } }, '201'],
    [{ betStep: 1, rules: { blackjackPays: '1:1', ...nothingHalved, tieReturns: 'half' } }, '400'],
    [{ minBet: 200, maxBet: 100 }, '400'],
    [{ minBet: 105 }, '400'],
    [{ sideBets: ['luckyLucky'], maxSideBet: 5 }, '400'],
    [{ rules: { decks: 9 } }, '400'],
    [{ rules: { burnCard: true } }, '400'],
    [{ turnSeconds: 0 }, '400'],
  ])('%j gets %s', async (body, status) => {
    const id = JSON.stringify(body).replace(/\W/g, '').slice(0, 64);
    expect(String((await world.operator.post('/v1/tables', { id, ...body })).status)).toBe(status);
  });
});

describe('transfers', () => {
  test('they move chips, never overdraw, and are replayed under their key', async () => {
    const player = await world.livePlayer(0);
    const first = await ok(world.operator.transfer(player, 'deposit', 500, keyed('order-1')));
    expect(first).toMatchObject({ sequence: 1, amount: 500, balanceAfter: 500, roundId: null });
    expect(await outcome(world.operator.transfer(player, 'withdrawal', 501))).toBe('422 insufficient-funds');
    expect(await ok(world.operator.transfer(player, 'withdrawal', 500))).toMatchObject({
      sequence: 2,
      amount: -500,
      balanceAfter: 0,
    });
    expect(await ok(world.operator.transfer(player, 'deposit', 500, keyed('order-1')))).toEqual(first);
    expect((await expectChainedLedger(player))[0]).toEqual(first);
  });

  test('a deposit cannot take a balance near the largest safe integer', async () => {
    const player = await world.livePlayer(0);
    await world.sql('UPDATE accounts SET balance = 1e15 WHERE id = $1', [player.id]);
    expect(await outcome(world.operator.transfer(player, 'deposit', 1))).toBe('422 balance-limit');
  });
});

test("the operator log holds each of the operator's changes, once", async () => {
  const before = (await world.auditor.all('/v1/operator-log')).length;
  const player = await world.livePlayer(700);
  const session = await player.open();
  const table = await world.operator.table();
  await ok(world.operator.delete(`/v1/sessions/${session.id}`));
  await ok(world.operator.post(`/v1/players/${player.id}/tokens`));
  await ok(world.operator.delete(`/v1/tables/${table.id}`));
  await ok(world.operator.delete(`/v1/tables/${table.id}`));
  await world.signUp();
  const added = (await world.auditor.all('/v1/operator-log?limit=3')).reverse().slice(before);
  expect(added.map(({ action, subjectId }) => [action, subjectId])).toEqual([
    ['player-created', player.id],
    ['transfer', player.id],
    ['table-created', table.id],
    ['session-closed', session.id],
    ['token-replaced', player.id],
    ['table-retired', table.id],
  ]);
  expect(added[1].details).toEqual({ type: 'deposit', amount: 700 });
});

describe('lists of rounds', () => {
  let player, rounds;
  const numbers = async (query) =>
    (await player.all(`/v1/rounds?limit=2&${query}`)).map(({ number }) => number);

  beforeAll(async () => {
    player = await world.signUp();
    const session = await player.open();
    rounds = [];
    for (const [cards, actions] of [
      ['TS 9D QH 9C', 'stand'],
      ['AS 6D KH 9C'],
      ['TS TD 6H 9C', 'surrender'],
      ['TS 9D QH 9C', 'stand'],
      ['TS 9D QH 9C'],
    ]) {
      rounds.push((await player.deal(session, cards, actions)).round);
    }
  });

  test('filters look at settled rounds only', async () => {
    expect(await numbers('tableId=classic&sandbox=true')).toEqual([5, 4, 3, 2, 1]);
    expect(await numbers('outcome=WIN')).toEqual([4, 1]);
    expect(await numbers('from=2000-01-01')).toEqual([4, 3, 2, 1]);
    expect([await numbers('sandbox=false'), await numbers('tableId=european')]).toEqual([[], []]);
  });

  test('from is inclusive and to is not, with any offset', async () => {
    const inIndia = (time) => new Date(Date.parse(time) + 19_800_000).toISOString().replace('Z', '+05:30');
    expect(await numbers(`from=${inIndia(rounds[1].settledAt)}&to=${rounds[3].settledAt}`)).toEqual([3, 2]);
    const { data } = await player.read(
      `/v1/players/me/ledger?from=${rounds[1].settledAt}&to=${rounds[2].startedAt}`,
    );
    expect(data.map(({ type }) => type)).toEqual(['payout', 'bet']);
  });

  test("times are UTC, whatever the database's zone", async () => {
    const { createdAt } = await player.read('/v1/players/me');
    const times = [
      createdAt,
      rounds[0].settledAt,
      (await player.ledger())[1].createdAt,
      (await world.operator.table()).createdAt,
    ];
    for (const time of times) expect(Math.abs(Date.parse(time) - Date.now())).toBeLessThan(600_000);
    const { rows } = await world.sql('SELECT epoch_ms(created_at) AS ms FROM players WHERE id = $1', [
      player.id,
    ]);
    expect(rows[0].ms).toBe(Date.parse(createdAt));
  });

  test('writes between pages neither repeat nor skip a row', async () => {
    const first = await player.read('/v1/rounds?limit=2');
    await player.finish(await player.session({ id: rounds[0].sessionId }));
    await player.play(await player.open());
    const rest = await player.read(`/v1/rounds?cursor=${first.nextCursor}`);
    expect([...first.data, ...rest.data].map(({ id }) => id)).toEqual(rounds.map(({ id }) => id).reverse());
  });
});

test.each([
  'UPDATE accounts SET balance = -1',
  'UPDATE ledger SET amount = amount',
  'DELETE FROM ledger',
  'TRUNCATE ledger',
  "UPDATE rounds SET events = ''",
  'UPDATE round_seats SET payout = 0',
  'DELETE FROM round_seats',
  'DELETE FROM rounds',
  'TRUNCATE rounds CASCADE',
  'DELETE FROM operator_log',
  'UPDATE tables SET min_bet = 10',
])('the database itself refuses %s', async (statement) => {
  const player = await world.livePlayer();
  await player.play(await player.open());
  await expect(world.sql(statement)).rejects.toThrow(/append-only|check constraint/);
});
