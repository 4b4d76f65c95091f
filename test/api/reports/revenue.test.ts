import { ok, sum } from '../../support/api.js';
import { useService } from '../../support/service.js';

const world = useService();
const REVENUE = '/v1/reports/revenue';
const revenue = (query) => world.auditor.read(`${REVENUE}?${query}`);
const rows = async (query) => (await revenue(query)).data;
const plus = (time, ms) => new Date(Date.parse(time) + ms).toISOString();

/** Writes a seat for each `n` below `count`, from SQL expressions. Play cannot reach such times, sums or numbers. */
function addSeats(count, columns) {
  const seat = {
    round_id: 'gen_random_uuid()',
    player_id: "md5('one')::uuid",
    seat: 1,
    wagered: 10,
    payout: 0,
    bet: 10,
    insurance: 0,
    split: false,
    doubled: false,
    sandbox: false,
    stacked: false,
    table_id: "'classic'",
    ...columns,
  };
  return world.sql(`INSERT INTO round_seats (${Object.keys(seat)})
                    SELECT ${Object.values(seat)} FROM generate_series(0, ${count - 1}) n`);
}

/** One round at each time, staking 1, 10, 100 and so on. */
const addRoundsAt = (...times) =>
  addSeats(times.length, { settled_at: `('{${times}}'::timestamptz[])[n + 1]`, wagered: '10 ^ n' });

const staked = async (query) => (await rows(query)).map(({ period, wagered }) => [period, wagered]);

describe('of real play', () => {
  let players;

  async function player(currency, brand) {
    const { token, id } = await ok(world.operator.post('/v1/players', { name: 'A player', currency, brand }));
    await ok(world.operator.transfer({ id }, 'deposit', 10_000_000));
    return Object.assign(world.anyone.at(world.url), { token, id, currency });
  }

  beforeAll(async () => {
    for (const code of ['EUR', 'JPY']) await ok(world.operator.post('/v1/currencies', { code, decimals: 0 }));
    const terms = { seats: 5, sideBets: ['perfectPairs'], maxSideBet: 100 };
    await world.operator.table({ id: 'euros', currency: 'EUR', ...terms });
    await world.operator.table({ id: 'yen', currency: 'JPY', ...terms });
    await world.operator.table({ id: 'plain', ...terms });
    const seating = [
      ['euros', 'EUR', 'north'],
      ['euros', 'EUR', 'north'],
      ['euros', 'EUR'],
      ['yen', 'JPY', 'north'],
      ['plain'],
    ];
    const bets = [{ amount: 1000, sideBets: { perfectPairs: 100 } }, { amount: 500 }];
    const boldly = (actions) =>
      ['insurance', 'split', 'double', 'stand'].find((one) => actions.includes(one));
    players = await Promise.all(
      seating.map(async ([tableId, currency, brand]) => {
        const one = await player(currency, brand);
        const session = await one.open({ tableId });
        for (let round = 0; round < 3; round++) await one.play(session, { bets }, boldly);
        return one;
      }),
    );
    const guest = await world.signUp();
    await guest.play(await guest.open({ tableId: 'plain' }));
  });

  async function fromLedgers(...indexes) {
    const entries = (await Promise.all(indexes.map((index) => players[index].ledger()))).flat();
    const amounts = entries.filter(({ roundId }) => roundId).map(({ amount }) => amount);
    const wagered = -sum(amounts.filter((amount) => amount < 0));
    const paid = sum(amounts.filter((amount) => amount > 0));
    const sums = { wagered, paid, revenue: wagered - paid, entryFees: 0, prizes: 0, refunds: 0 };
    return { rounds: 3 * indexes.length, players: indexes.length, ...sums };
  }

  /** A zone in which it is about noon, so that no day ends during the test. */
  function atNoon() {
    const hours = new Date().getUTCHours() - 12;
    return `timeZone=Etc/GMT${hours < 0 ? '' : '%2B'}${hours}`;
  }

  test('each currency, brand and table has the sums of its ledgers, and play chips have none', async () => {
    const period = new Date().toISOString().slice(0, 10);
    expect(await rows(atNoon())).toEqual([
      { period, currency: null, brand: null, tableId: 'plain', ...(await fromLedgers(4)) },
      { period, currency: 'EUR', brand: null, tableId: 'euros', ...(await fromLedgers(2)) },
      { period, currency: 'EUR', brand: 'north', tableId: 'euros', ...(await fromLedgers(0, 1)) },
      { period, currency: 'JPY', brand: 'north', tableId: 'yen', ...(await fromLedgers(3)) },
    ]);
  });

  test.each([
    ['currency=eur', ['euros', 'euros']],
    ['brand=North', ['euros', 'yen']],
    ['tableId=plain', ['plain']],
    ['currency=JPY&tableId=euros', []],
  ])('%s leaves %j', async (filter, tables) => {
    expect((await rows(`${filter}&${atNoon()}`)).map(({ tableId }) => tableId)).toEqual(tables);
  });

  test('it agrees with the reconciliation while a round is open, and a closed period stays as it was', async () => {
    const one = players[4];
    let view = await one.open({ tableId: 'plain' });
    while (view.legalActions.length === 0) view = await ok(one.bet(view));
    const report = await revenue('tableId=plain');
    const books = await world.auditor.read(`/v1/reports/reconciliation?to=${report.to}`);
    const total = (field) => sum(report.data.map((row) => row[field]));
    expect(books).toMatchObject({
      rounds: total('rounds'),
      stakes: total('wagered') + 1000,
      openStakesAtEnd: 1000,
      payouts: total('paid'),
    });
    await one.finish(view);
    expect(await revenue(`tableId=plain&to=${report.to}`)).toEqual(report);
  });
});

describe('of seats written for the purpose', () => {
  beforeEach(() => world.tamper('TRUNCATE round_seats'));

  // The times are from Python's zoneinfo, with tzdata 2025b.
  test.each([
    ['of 23 hours', 'Europe/Berlin', '2025-03-30', '2025-03-29T23:00Z', '2025-03-30T22:00Z'],
    ['of 25 hours', 'europe/BERLIN', '2025-10-26', '2025-10-25T22:00Z', '2025-10-26T23:00Z'],
    ['of 24½ hours', 'Australia/Lord_Howe', '2025-04-06', '2025-04-05T13:00Z', '2025-04-06T13:30Z'],
    ['of 23½ hours', 'Australia/Lord Howe', '2025-10-05', '2025-10-04T13:30Z', '2025-10-05T13:00Z'],
    ['with no midnight', 'America/Santiago', '2025-09-07', '2025-09-07T04:00Z', '2025-09-08T03:00Z'],
    ['whose last hour repeats', 'America/Santiago', '2025-04-05', '2025-04-05T03:00Z', '2025-04-06T04:00Z'],
    ['with two midnights', 'America/Havana', '2025-11-02', '2025-11-02T04:00Z', '2025-11-03T05:00Z'],
    ['at +05:45', 'Asia/Kathmandu', '2025-06-01', '2025-05-31T18:15Z', '2025-06-01T18:15Z'],
    ['from +12:45 to +13:45', 'Pacific/Chatham', '2025-09-28', '2025-09-27T11:15Z', '2025-09-28T10:15Z'],
    ['with an unescaped plus', 'Etc/GMT+5', '2025-06-01', '2025-06-01T05:00Z', '2025-06-02T05:00Z'],
    ['by default', '', '2024-02-29', '2024-02-29T00:00Z', '2024-03-01T00:00Z'],
  ])('a day %s: %s %s', async (_, name, day, start, end) => {
    await addRoundsAt(plus(start, -1), start, plus(end, -1), end);
    const zone = name && `timeZone=${name}`;
    const [before, next] = [-1, 1].map((days) => plus(day, days * 86_400_000).slice(0, 10));
    expect(await staked(zone)).toEqual([
      [before, 1],
      [day, 110],
      [next, 1000],
    ]);
    expect(await revenue(`from=${day}&to=${next}&${zone}`)).toMatchObject({
      from: plus(start, 0),
      to: plus(end, 0),
      data: [{ period: day, wagered: 110 }],
    });
  });

  test('a day that was skipped is empty', async () => {
    await addRoundsAt('2011-12-30T09:59:59.999Z', '2011-12-30T10:00Z');
    expect(await staked('timeZone=Pacific/Apia')).toEqual([
      ['2011-12-29', 1],
      ['2011-12-31', 10],
    ]);
    expect(await rows('timeZone=Pacific/Apia&from=2011-12-30&to=2011-12-31')).toEqual([]);
  });

  test('clocks that go back from 00:01 to 23:01 do not reopen the day before', async () => {
    await addRoundsAt('2010-11-07T02:29Z', '2010-11-07T03:00Z');
    expect(await staked('timeZone=America/St_Johns')).toEqual([
      ['2010-11-06', 1],
      ['2010-11-07', 10],
    ]);
  });

  test('a month may begin with no midnight', async () => {
    await addRoundsAt(
      '2023-08-31T12:00Z',
      '2023-10-01T03:59:59.999Z',
      '2023-10-01T04:00Z',
      '2024-01-01T02:59Z',
    );
    expect(await staked('timeZone=America/Asuncion&by=month')).toEqual([
      ['2023-08', 1],
      ['2023-09', 10],
      ['2023-10', 100],
      ['2023-12', 1000],
    ]);
  });

  test.each([
    ['2025-07-01T06:00', '04:00'],
    ['2025-07-01 06:00:00.000', '04:00'],
    ['2025-07-01T06:00Z', '06:00'],
    ['2025-07-01T06:00:00.000z', '06:00'],
    ['2025-07-01T06:00+01:00', '05:00'],
    ['2025-07-01T06:00:00-03', '09:00'],
  ])('in Berlin, %s is %s in UTC', async (from, inUtc) => {
    expect((await revenue(`timeZone=Europe/Berlin&from=${from}`)).from).toBe(`2025-07-01T${inUtc}:00.000Z`);
  });

  test('rounds and players count once, over several queries and days', async () => {
    await addSeats(12_000, {
      settled_at: "timestamptz '2025-01-01 00:00Z' + n / 3 * interval '30 seconds'",
      round_id: 'md5((n / 3)::text)::uuid',
      seat: 'n % 3 + 1',
      player_id: 'md5((n % 700)::text)::uuid',
    });
    expect(await rows('by=month')).toMatchObject([{ rounds: 4000, players: 700, wagered: 120_000 }]);
    expect(await rows('by=day')).toMatchObject([
      { rounds: 2880, players: 700 },
      { rounds: 1120, players: 700 },
    ]);
  });

  test('JSON and CSV are exact past 2^63, and in CSV a loss stays a number and text stays text', async () => {
    await addSeats(3, {
      settled_at: "'2025-01-01 00:00Z'",
      wagered: 2n ** 53n + 1n,
      payout: 2n ** 62n,
      table_id: "'-a1'",
    });
    const [wagered, paid, net] = ['27021597764222979', '13835058055282163712', '-13808036457517940733'];
    expect((await world.auditor.get(REVENUE)).text).toContain(
      `"wagered":${wagered},"paid":${paid},"revenue":${net},`,
    );
    const header =
      '\uFEFFperiod,currency,brand,tableId,rounds,players,wagered,paid,revenue,entryFees,prizes,refunds\r\n';
    expect(await world.auditor.get(`${REVENUE}?format=csv`)).toMatchObject({
      type: 'text/csv',
      headers: { 'content-disposition': 'attachment; filename="revenue.csv"' },
      text: `${header}2025-01-01,,,'-a1,3,1,${wagered},${paid},${net},0,0,0\r\n`,
    });
    expect((await world.auditor.get(`${REVENUE}?format=csv&to=2025-01-01`)).text).toBe(header);
  });

  async function refusal(query) {
    const { status, body } = await world.auditor.get(`${REVENUE}?${query}`);
    return `${status} ${body.errors?.map(({ pointer, detail }) => `${pointer} ${detail}`)}`;
  }

  test.each([
    ['timeZone=Mars/Olympus', '/timeZone must be the name of an IANA time zone'],
    ['timeZone=BST', '/timeZone must be'],
    ['timeZone=%2B02:00', '/timeZone must be'],
    ['timeZone=', '/timeZone must be'],
    ['timeZone=UTC&timeZone=UTC', '/timeZone must be'],
    ['by=week', '/by must be one of day, month'],
    ['to=2025-02-30', '/to must be an ISO 8601 date'],
    ['from=2025-02-02&to=2025-02-01', '/from must not be after to'],
    ['from=2999-01-01&format=csv', '/from must not be in the future'],
    ['sandbox=true', '/sandbox is not a known field'],
    ['currency=XYZ', '/currency is XYZ, which is not registered'],
  ])('%s is refused', async (query, cause) => {
    expect(await refusal(query)).toContain(`400 ${cause}`);
  });

  test('the span is limited by its play, not by its dates', async () => {
    await addRoundsAt('2010-01-01T00:00Z', '2021-01-01T00:00Z');
    expect(await refusal('')).toContain('400 /from must leave at most 10 years');
    expect(await staked('from=0001-01-01&to=2020-01-01')).toEqual([['2010-01-01', 1]]);
    expect(await staked('from=2011-01-01&to=9999-12-31&timeZone=America/Lima')).toEqual([['2020-12-31', 10]]);
  });

  test('too many rows are refused, and a filter helps', async () => {
    await addSeats(20_001, {
      settled_at: "timestamptz '2025-01-01 00:00Z' + n * interval '10 seconds'",
      brand: 'n::text',
    });
    expect(await refusal('')).toContain('400 /from must leave at most 20000 rows');
    expect(await rows('brand=20000')).toHaveLength(1);
  });
});
