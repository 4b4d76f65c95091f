import { randomUUID } from 'node:crypto';
import fc from 'fast-check';
import { LeaderboardStore } from '../../../src/api/leaderboard/leaderboard.store.js';
import { UnavailableError } from '../../../src/core/problems/unavailable-error.js';
import { Api, eventually, ok, outcome, sum, times } from '../../support/api.js';
import { jest } from '../../support/mocks.js';
import { useService } from '../../support/service.js';
import { connectWallet } from '../../support/wallet.js';

const world = useService({ WEBHOOK_ALLOWED_HOSTS: '127.0.0.1' });
const ask = (query) => world.auditor.get(`/v1/leaderboard?${query}`);
const board = (query) => ok(ask(query));
const values = async (query) =>
  Object.fromEntries((await board(query)).data.map(({ playerId, value }) => [playerId, value]));
const refusal = async (query) => {
  const { status, body } = await ask(query);
  return [status, ...body.errors.map(({ pointer, detail }) => `${pointer} ${detail}`)];
};

// So that a few rows already take several statements.
const rows = Object.getOwnPropertyDescriptor(LeaderboardStore.prototype, 'rows');
beforeAll(() => {
  Object.defineProperty(LeaderboardStore.prototype, 'rows', { get: () => ({ seats: 25, players: 4 }) });
});
afterAll(() => Object.defineProperty(LeaderboardStore.prototype, 'rows', rows));
afterEach(() => jest.restoreAllMocks());

async function member(fields, chips = 100_000) {
  const { token, id } = await ok(world.operator.post('/v1/players', { name: 'A member', ...fields }));
  if (chips > 0 && !fields.sandbox) await ok(world.operator.transfer({ id }, 'deposit', chips));
  return new Api(world.url, token, id);
}

const erase = ({ id }) => ok(world.operator.delete(`/v1/players/${id}`));

async function fromLedger(player) {
  const entries = (await player.ledger()).filter(({ roundId }) => roundId);
  const amounts = entries.map(({ amount }) => amount);
  return {
    net: sum(amounts),
    wagered: -sum(amounts.filter((amount) => amount < 0)),
    rounds: new Set(entries.map(({ roundId }) => roundId)).size,
    balance: await player.balance(),
  };
}

/** Play cannot reach such times, sums or numbers. */
function addSeats(seats) {
  const plain = {
    seat: 1,
    bet: 1,
    insurance: 0,
    split: false,
    doubled: false,
    sandbox: false,
    stacked: false,
  };
  const whole = seats.map((seat) => ({ ...plain, round_id: randomUUID(), table_id: 'classic', ...seat }));
  return world.sql('INSERT INTO round_seats SELECT * FROM json_populate_recordset(NULL::round_seats, $1)', [
    JSON.stringify(whole),
  ]);
}

describe('of real play', () => {
  let north, south, euro;

  beforeAll(async () => {
    await ok(world.operator.post('/v1/currencies', { code: 'EUR', decimals: 2 }));
    await world.operator.table({ id: 'plain', seats: 3 });
    await world.operator.table({ id: 'euros', seats: 3, currency: 'EUR' });
    north = await member({ brand: 'north' });
    south = await member({ brand: 'south' });
    euro = await member({ brand: 'north', currency: 'EUR' });
    const bets = [{ amount: 1000 }, { amount: 500 }];
    await Promise.all([
      north.play(await north.open({ tableId: 'plain' }), { bets }),
      north.play(await north.open()),
      south.play(await south.open({ tableId: 'plain' }), { bets }),
      euro.play(await euro.open({ tableId: 'euros' }), { bets }),
    ]);
  });

  test.each(['net', 'wagered', 'rounds', 'balance'])(
    '%s is that of the ledger, in one kind of chips',
    async (by) => {
      const of = async (player) => ({ [player.id]: (await fromLedger(player))[by] });
      expect(await values(`by=${by}`)).toEqual({ ...(await of(north)), ...(await of(south)) });
      expect(await values(`by=${by}&brand=North`)).toEqual(await of(north));
      expect(await values(`by=${by}&currency=eur`)).toEqual(await of(euro));
      expect(await values(`by=${by}&sandbox=true`)).toEqual({});
    },
  );

  test("a table's board has its rounds alone, and by default its currency", async () => {
    expect(await values('by=rounds&tableId=plain')).toEqual({ [north.id]: 1, [south.id]: 1 });
    expect(await values('by=rounds&tableId=euros')).toEqual({ [euro.id]: 1 });
    expect(await values('by=rounds&tableId=euros&currency=none')).toEqual({});
  });

  test('a round shows the moment that it is settled, and once, as the books close behind it', async () => {
    const player = await member({ brand: 'quick' });
    const session = await player.open();
    for (let rounds = 1; rounds <= 4; rounds++) {
      const view = await ok(player.bet(session));
      const settled = view.round.phase === 'settled' ? rounds : rounds - 1;
      expect(await values('by=rounds&brand=quick')).toEqual(settled ? { [player.id]: settled } : {});
      await player.finish(view);
      expect(await values('by=rounds&brand=quick')).toEqual({ [player.id]: rounds });
      await world.passTime(4);
    }
  });

  test('play chips have their own board, without stacked rounds', async () => {
    const [honest, stacker] = await times(2, () => member({ sandbox: true }));
    await honest.play(await honest.open());
    await stacker.deal(await stacker.open(), 'AS 9H KD 7C');
    expect(await values('sandbox=true')).toEqual({ [honest.id]: (await fromLedger(honest)).net });
  });

  test("a tournament's rounds and chips count nowhere", async () => {
    const entrant = await member({ brand: 'cup' }, 5000);
    const endsAt = new Date(Date.parse(await world.now()) + 3_600_000).toISOString();
    const terms = { tableId: 'classic', endsAt, rounds: 2, startingChips: 900_000, prizePercents: [100] };
    const { id } = await ok(
      world.operator.post('/v1/tournaments', { name: 'A cup', brand: 'cup', ...terms }),
    );
    const { sessionId } = await ok(entrant.post(`/v1/tournaments/${id}/entries`));
    expect((await entrant.play({ id: sessionId })).round.phase).toBe('settled');
    expect(await values('by=rounds&brand=cup')).toEqual({});
    expect(await values('by=balance&brand=cup')).toEqual({ [entrant.id]: 5000 });
  });

  test("a wallet's player is ranked by its play, but not by a balance that only the wallet knows", async () => {
    const wallet = await connectWallet(world.operator);
    try {
      const player = await wallet.newPlayer(5000, { brand: 'casino' });
      await player.play(await player.open());
      expect(await values('by=wagered&brand=casino')).toEqual({ [player.id]: 1000 });
      expect(await refusal('by=balance')).toEqual([400, expect.stringContaining(`wallet ${wallet.id}`)]);
      expect(await outcome(ask('by=balance&brand=north'))).toBe('200');
      await eventually(async () => (await world.operator.delete(`/v1/players/${player.id}`)).ok);
      expect(await board('by=balance&brand=casino')).toEqual({ data: [] });
    } finally {
      wallet.close();
    }
  });
});

test('equal values share a rank, the player asked about has its own, and the erased take up none', async () => {
  const players = [];
  for (const [index, chips] of [700, 900, 0, 900, 700].entries())
    players.push(
      await member({ brand: 'ties', name: `No. ${index}`, externalId: `Chat/${index} +é` }, chips),
    );
  const rowOf = (index, rank, value) => ({
    rank,
    playerId: players[index].id,
    name: `No. ${index}`,
    externalId: `Chat/${index} +é`,
    value,
  });
  const about = (name) => board(`by=balance&brand=ties&limit=1&playerId=${encodeURIComponent(name)}`);
  expect(await board('by=balance&brand=ties')).toEqual({
    data: [rowOf(1, 1, 900), rowOf(3, 1, 900), rowOf(0, 3, 700), rowOf(4, 3, 700), rowOf(2, 5, 0)],
  });
  expect(await about('external:Chat/4 +é')).toEqual({ data: [rowOf(1, 1, 900)], player: rowOf(4, 3, 700) });

  await ok(world.operator.cashOut(players[1]));
  await erase(players[1]);
  expect(await about(players[2].id.toUpperCase())).toEqual({
    data: [rowOf(3, 1, 900)],
    player: rowOf(2, 4, 0),
  });
  for (const nobody of [players[1].id, randomUUID(), 'external:chat/4 +é'])
    expect((await about(nobody)).player).toBeNull();
});

describe('of seats written for the purpose', () => {
  const START = Date.parse('2020-01-01');
  const SLOT_MS = 1_200_000;
  const SLOTS = 60;
  const timeOf = (slot, ms = 0) => new Date(START + slot * SLOT_MS + ms).toISOString();
  const sample = (fields, seed, numRuns) => fc.sample(fc.noBias(fc.record(fields)), { seed, numRuns });
  const seldom = (value, otherwise) => fc.constantFrom(value, ...Array(7).fill(otherwise));

  /** The rules, said plainly. */
  function plainCount(seats, erased, { by, from, to, tableId }) {
    const counted = seats.filter(
      (seat) =>
        !(
          seat.stacked ||
          seat.sandbox ||
          seat.currency ||
          seat.tournament_id ||
          erased.has(seat.player_id)
        ) &&
        (!from || seat.settled_at >= from) &&
        (!to || seat.settled_at < to) &&
        (!tableId || seat.table_id === tableId),
    );
    const all = [...new Set(counted.map((seat) => seat.player_id))].sort().map((playerId) => {
      const own = counted.filter((seat) => seat.player_id === playerId);
      const value = {
        net: sum(own.map(({ payout, wagered }) => payout - wagered)),
        wagered: sum(own.map(({ wagered }) => wagered)),
        rounds: new Set(own.map((seat) => seat.round_id)).size,
      }[by];
      return { playerId, value };
    });
    return all
      .sort((one, other) => other.value - one.value)
      .map((row) => ({ ...row, rank: 1 + all.filter(({ value }) => value > row.value).length }));
  }

  test.each([
    [1, 'net'],
    [2, 'wagered'],
    [3, 'rounds'],
  ])('seed %i: one period after another by %s agrees with a plain count', async (seed, by) => {
    const brand = `seed-${seed}`;
    const players = await times(12, () => member({ brand }, 0));
    const player_id = fc.constantFrom(...players.map(({ id }) => id));
    const seat = fc.record({ player_id, wagered: fc.integer({ min: 1, max: 3 }), payout: fc.nat(4) });
    const round = {
      settled_at: fc.nat(SLOTS).map((slot) => timeOf(slot)),
      table_id: fc.constantFrom('classic', 'plain'),
      stacked: seldom(true, false),
      sandbox: seldom(true, false),
      currency: seldom('EUR', null),
      tournament_id: seldom(randomUUID(), null),
      seats: fc.array(seat, { minLength: 1, maxLength: 4 }),
    };
    const seats = sample(round, seed, 80).flatMap(({ seats, ...round }) => {
      const round_id = randomUUID();
      return seats.map((seat, index) => ({ ...round, ...seat, round_id, brand, seat: index + 1 }));
    });
    await addSeats(seats);

    const edge = fc.tuple(fc.nat(SLOTS), fc.nat(1)).map(([slot, ms]) => timeOf(slot, ms));
    const question = {
      edges: fc.tuple(edge, edge),
      open: fc.constantFrom('from', 'to', 'neither', 'neither'),
      tableId: seldom('plain', ''),
      limit: fc.integer({ min: 1, max: 13 }),
      playerId: player_id,
    };
    const erased = new Set();
    for (const [index, { edges, open, ...rest }] of sample(question, seed, 18).entries()) {
      if (index % 7 === 6) erased.add((await erase(players[erased.size])).id);
      const [from, to] = [...edges].sort();
      const given = Object.entries({ by, brand, from, to, ...rest }).filter(
        ([name, value]) => value && name !== open,
      );
      const expected = plainCount(seats, erased, Object.fromEntries(given));
      expect(await board(new URLSearchParams(given))).toMatchObject({
        data: expected.slice(0, rest.limit),
        player: expected.find(({ playerId }) => playerId === rest.playerId) ?? null,
      });
    }
  });

  test('a period that has moved on reads only the difference, and those who ask at once read it once', async () => {
    const { id } = await member({ brand: 'rolling' }, 0);
    const seat = { player_id: id, brand: 'rolling', wagered: 1, payout: 0 };
    await addSeats(Array.from({ length: 20 }, (_, slot) => ({ ...seat, settled_at: timeOf(100 + slot) })));
    const read = jest.spyOn(LeaderboardStore.prototype, 'scoresTowards');
    const between = (from, to) => values(`brand=rolling&from=${timeOf(from)}&to=${timeOf(to)}`);
    expect(await times(3, () => between(100, 110))).toEqual(Array(3).fill({ [id]: -10 }));
    expect(await between(101, 112)).toEqual({ [id]: -11 });
    expect(
      read.mock.calls.map(([, start, goal]) => [start, goal].map((time) => (time - START) / SLOT_MS)),
    ).toEqual([
      [100, 110],
      [100, 101],
      [110, 112],
    ]);
  });

  test('a statement that fails half-way spoils no later board', async () => {
    const { id } = await member({ brand: 'failing' }, 0);
    const seat = { player_id: id, brand: 'failing', wagered: 1, payout: 0 };
    await addSeats(Array.from({ length: 120 }, (_, ms) => ({ ...seat, settled_at: timeOf(200, ms) })));
    const { addUp } = LeaderboardStore.prototype;
    let calls = 0;
    jest.spyOn(LeaderboardStore.prototype, 'addUp').mockImplementation(function (...stretch) {
      return ++calls === 3 ? Promise.reject(new UnavailableError('cut')) : addUp.apply(this, stretch);
    });
    const query = `brand=failing&from=${timeOf(200)}`;
    expect(await outcome(ask(query))).toBe('503 unavailable');
    expect(await values(query)).toEqual({ [id]: -120 });
  });

  test('values beyond 2^53 are told apart, and written digit for digit', async () => {
    const [less, more] = await times(2, () => member({ brand: 'whales' }, 0));
    const seat = { brand: 'whales', settled_at: timeOf(300), payout: 0 };
    await addSeats([
      { ...seat, player_id: less.id, wagered: '9007199254740992' },
      { ...seat, player_id: more.id, wagered: '9007199254740992' },
      { ...seat, player_id: more.id, wagered: 1 },
    ]);
    expect((await ask(`by=wagered&brand=whales&from=${timeOf(300)}`)).text).toMatch(
      /"rank":1,.*"value":9007199254740993},{"rank":2,.*"value":9007199254740992}/,
    );
  });
});

test.each([
  ['by=luck', '/by must be one of net, wagered, rounds, balance'],
  ['by=balance&from=2030-01-01', '/from must be left out when by is balance'],
  ['by=balance&to=2030-01-01', '/to must be left out when by is balance'],
  ['by=balance&tableId=classic', '/tableId must be left out when by is balance'],
  ['from=2030-01-02&to=2030-01-01', '/from must not be after to'],
  ['currency=GBP', '/currency is GBP, which is not registered'],
  ['currency=EUR&sandbox=true', '/currency must be left out when sandbox is true'],
  ['limit=201', '/limit must be a whole number from 1 to 200'],
  ['playerId=me', "/playerId must be a player's id, or external:"],
])('%s is refused with its cause', async (query, cause) => {
  expect(await refusal(query)).toEqual([400, expect.stringContaining(cause)]);
});

test('a key that acts for a player is refused, since a board shows external ids', async () => {
  const bot = await world.operator.newKey(['read', 'play']);
  const { id } = await member({}, 0);
  expect(await outcome(bot.get('/v1/leaderboard', { 'act-as': id }))).toBe('403 forbidden');
  expect(await outcome(bot.get('/v1/leaderboard'))).toBe('200');
});

test('a period that has not begun has nobody', async () => {
  expect(await board('from=9999-01-01')).toEqual({ data: [] });
});

test('a caller has 16 boards open at most, which take turns and leave play alone', async () => {
  let release;
  const held = new Promise((resolve) => (release = resolve));
  const history = jest
    .spyOn(LeaderboardStore.prototype, 'history')
    .mockImplementation(() => held.then(() => ({ from: 0, to: 0 })));
  const asked = Array.from({ length: 17 }, () => outcome(ask('by=net')));
  expect(await Promise.race(asked)).toBe('429 rate-limited');
  await eventually(() => history.mock.calls.length > 0);
  const player = await member({});
  await player.play(await player.open());
  expect(history).toHaveBeenCalledTimes(1);
  release();
  expect((await Promise.all(asked)).filter((status) => status === '200')).toHaveLength(16);
});
