import { createHash, hash, randomUUID } from 'node:crypto';
import { jest } from '@jest/globals';
import canonicalize from 'canonicalize';
import { writeEvents } from '../../../src/core/history/notation.js';
import { freshKey, ok, sum, times } from '../../support/api.js';
import { useService } from '../../support/service.js';
import { copiesOfRound, EDITS, playHistory } from '../../support/tampering.js';

const world = useService();
const reconcile = (query = '') => world.auditor.read(`/v1/reports/reconciliation?${query}`);
const failedChecks = async (round) =>
  (await world.auditor.verification(round)).checks.filter(({ ok }) => !ok).map(({ name }) => name);

test('a stake taken before midnight and paid after it reconciles on both days', async () => {
  const [midnight, day] = [new Date().setUTCHours(48, 0, 0, 0), 86_400_000];
  const date = (time) => new Date(time).toISOString().slice(0, 10);
  await world.passTime((midnight - Date.now()) / 1000 - 600);
  const player = await world.signUp();
  const session = await player.deal(await player.open(), 'TS 9D QH 9C');
  await world.passTime(1200);
  const firstDay = `sandbox=true&from=${date(midnight - day)}&to=${date(midnight)}`;
  const before = await reconcile(firstDay);
  await ok(player.act(session, 'stand'));
  await ok(world.operator.transfer(player, 'withdrawal', 300));

  expect(before).toMatchObject({
    ok: true,
    openingBalances: 0,
    grants: 100_000,
    stakes: 1000,
    payouts: 0,
    closingBalances: 99_000,
    openStakesAtEnd: 1000,
  });
  expect(await reconcile(firstDay)).toEqual(before);
  expect(await reconcile(`sandbox=true&from=${date(midnight)}`)).toMatchObject({
    ...{
      ok: true,
      openingBalances: 99_000,
      openStakesAtStart: 1000,
      stakes: 0,
      payouts: 2000,
      withdrawals: 300,
    },
    ...{ closingBalances: 100_700, openStakesAtEnd: 0, rounds: 1 },
  });
  expect(await reconcile()).toMatchObject({ ok: true, entries: 0, closingBalances: 0 });
});

test('a digest taken in the middle of play never changes, and can be recomputed from the exports', async () => {
  let playing = true;
  const players = times(4, async () => {
    const player = await world.livePlayer(10_000_000);
    for (const session = await player.open(); playing;) await player.play(session);
  });
  const reports = [];
  while (reports.length < 8 || reports.at(-1).rounds < 10) reports.push(await reconcile());
  playing = false;
  await players;
  for (const report of reports.slice(-8))
    expect(await reconcile(`to=${report.to}`)).toEqual({ ...report, ok: true });

  const { to, digest } = reports.at(-1);
  const expected = createHash('sha256');
  const covered = 'playerId sequence type amount balanceAfter roundId reference createdAt'.split(' ');
  for (const entry of await world.auditor.lines(`/v1/ledger/export?sandbox=false&to=${to}`))
    expected.update(`${JSON.stringify(covered.map((field) => entry[field]))}\n`);
  for (const round of await world.auditor.lines(`/v1/rounds/export?sandbox=false&to=${to}`))
    expected.update(`${round.hash}\n`);
  expect(digest).toBe(expected.digest('hex'));
});

describe('a history with splits, insurance and side bets', () => {
  let player, table;

  beforeAll(async () => {
    table = await world.operator.table({ sideBets: ['perfectPairs', 'twentyOnePlusThree', 'luckyLucky'] });
    player = await world.signUp('=1+1');
    const session = await player.open({ tableId: table.id });
    const bets = [{ amount: 1000, sideBets: { perfectPairs: 100, twentyOnePlusThree: 10, luckyLucky: 10 } }];
    await player.deal(session, '8S AD 8C 7C 3D TS 9H', 'insurance split double stand', { bets });
    await player.deal(session, 'TS AD 9H KC', 'insurance');
    for (let played = 0; played < 12; played++)
      await player.play(
        session,
        { bets: [...bets, { amount: 100 + 100 * played }] },
        (actions) => actions[0],
      );
    await world.operator.post(
      `/v1/players/${player.id}/transfers`,
      {
        type: 'deposit',
        amount: 5,
        reference: '@a,"b"',
      },
      freshKey(),
    );
  });

  test('each hash is the SHA-256 of the RFC 8785 form of its line, and links to the one before', async () => {
    const lines = await player.lines('/v1/rounds/export');
    expect(lines).toHaveLength(14);
    lines.forEach(({ hash: receipt, shoe, ...round }, index) => {
      expect(receipt).toBe(
        hash('sha256', canonicalize({ ...round, shoe: { ...shoe, serverSeed: undefined } })),
      );
      expect(round.previousHash).toBe(lines[index - 1]?.hash ?? null);
    });
  });

  test('the CSV has a row for each hand, adds up to the ledger, and keeps a formula as text', async () => {
    const { text } = await player.get('/v1/rounds/export?format=csv');
    expect(text[0]).toBe('\ufeff');
    const [header, ...rows] = text
      .trim()
      .split('\r\n')
      .map((line) => line.split(','));
    const column = (name) => rows.map((row) => row[header.indexOf(name)]);
    const total = (name) => sum(column(name).map(Number));
    const entries = await player.ledger();
    const moved = (...types) =>
      sum(entries.filter(({ type }) => types.includes(type)).map(({ amount }) => Math.abs(amount)));

    expect(rows).toHaveLength(2 + 1 + 12 * 2);
    expect(['bet', 'insurance', 'sideBets', 'payout'].map(total)).toEqual([
      moved('bet', 'double', 'split'),
      moved('insurance'),
      moved('side-bet'),
      moved('payout'),
    ]);
    expect(total('net')).toBe((await player.balance()) - 100_005);
    expect(column('insurancePayout').slice(0, 3)).toEqual(['0', '0', '1500']);
    expect(new Set(column('playerName'))).toEqual(new Set(["'=1+1"]));
    expect((await player.get('/v1/ledger/export?format=csv')).text).toContain(`,"'@a,""b""",`);
  });

  test('the returns leave out stacked rounds, and keep side bets apart', async () => {
    const rounds = (await player.lines('/v1/rounds/export')).slice(2);
    const perRound = (amountOf) => rounds.map(({ seats }) => sum(seats.map(amountOf)));
    const bets = perRound((seat) => seat.bet);
    const nets = perRound(
      (seat) => seat.net - sum(seat.sideBets.map(({ payout, amount }) => payout - amount)),
    );
    const ratio = sum(nets) / sum(bets);
    const variance = sum(nets.map((net, index) => (net - ratio * bets[index]) ** 2)) / 11;

    const { data, totals } = await world.auditor.read(`/v1/reports/returns?sandbox=true&tableId=${table.id}`);
    expect(data).toEqual([{ ...totals[0], day: rounds[0].settledAt.slice(0, 10) }]);
    expect(totals[0]).toMatchObject({
      rounds: 12,
      initialBets: sum(bets),
      wagered: sum(perRound((seat) => seat.wagered)),
      paid: sum(perRound((seat) => seat.payout)),
      actualReturn: expect.closeTo(ratio, 12),
      standardError: expect.closeTo(Math.sqrt(variance / 12) / (sum(bets) / 12), 12),
      theoreticalReturn: expect.closeTo(-0.0033027, 6),
    });
    expect(totals[0].sideBets[0]).toMatchObject({
      type: 'perfectPairs',
      wagered: 1200,
      theoreticalReturn: expect.closeTo(-0.0610932476, 9),
    });
    expect((await world.auditor.read(`/v1/reports/returns?tableId=${table.id}`)).data).toEqual([]);
  });
});

describe('tampering in the database, with the triggers off', () => {
  let player, table, round, next, before;

  beforeEach(async () => {
    table = await world.operator.table();
    player = await world.livePlayer();
    const { rounds, index } = await playHistory(player, await player.open({ tableId: table.id }));
    [round, next] = rounds.slice(index);
    expect(await failedChecks(round)).toEqual([]);
    before = await reconcile(`from=${rounds[0].startedAt}`);
  });

  const after = () => reconcile(`from=${before.from}&to=${before.to}`);
  const newFaults = async () =>
    (await after()).faults.filter((fault) => !before.faults.some(({ detail }) => detail === fault.detail));
  const bytes = (hex) => (hex ? `'\\x${hex}'` : 'NULL');
  const store = (id, { events, shoe, number, previousHash, hash }) =>
    world.tamper(`UPDATE rounds SET events = '${events ? writeEvents(events) : 'damaged'}', number = ${number},
      committed_at = '${shoe.committedAt}', client_seed = '${shoe.clientSeed}', server_seed = ${bytes(shoe.serverSeed)},
      previous_hash = ${bytes(previousHash)}, hash = ${bytes(hash)} WHERE id = '${id}'`);

  test.each(Object.keys(EDITS))('a changed %s fails verification', async (name) => {
    const [check, edit] = EDITS[name];
    edit(round);
    await store(round.id, round);
    const { status, checks } = await world.auditor.verification(round);
    expect(status).toBe('failed');
    expect(checks.find((made) => made.name === check)).toMatchObject({
      ok: false,
      detail: expect.stringMatching(/expected.*found/),
    });
    expect(await newFaults()).toMatchObject([{ roundId: round.id }]);
  });

  test('a changed rule or settlement time fails the hash', async () => {
    await world.tamper(
      `UPDATE rounds SET settled_at = settled_at - interval '40 days' WHERE id = '${next.id}'`,
    );
    expect(await failedChecks(next)).toEqual(['hash']);
    await world.tamper(`UPDATE tables SET rules = rules || '{"maxHands": 2}' WHERE id = '${table.id}'`);
    expect(await failedChecks(round)).toEqual(['hash']);
  });

  test('a time that is no time fails verification', async () => {
    await world.tamper(`UPDATE rounds SET committed_at = 'infinity' WHERE id = '${round.id}'`);
    expect((await world.auditor.verification(round)).status).toBe('failed');
    expect(await newFaults()).toMatchObject([{ roundId: round.id }]);
  });

  test('a round that has lost its players is a fault', async () => {
    await world.tamper(`UPDATE rounds SET player_ids = '{NULL}' WHERE id = '${round.id}'`);
    expect(await newFaults()).toMatchObject([{ roundId: round.id }]);
  });

  test('a removed round breaks the link and orphans its entries', async () => {
    await world.tamper(`DELETE FROM rounds WHERE id = '${round.id}'`);
    expect(await failedChecks(next)).toEqual(['link']);
    expect(await newFaults()).toMatchObject([{ playerId: player.id }, { roundId: round.id }]);
  });

  test.each([
    'UPDATE round_seats SET payout = payout + 1',
    "UPDATE round_seats SET outcomes = '{even-money}'",
    "UPDATE round_seats SET outcomes = '{NULL}'",
    'UPDATE round_seats SET stacked = true',
    'DELETE FROM round_seats',
  ])('%s, which would mislead a report, is a fault', async (statement) => {
    await world.tamper(`${statement} WHERE round_id = '${round.id}'`);
    expect(await failedChecks(round)).toEqual(['hash']);
    expect(await newFaults()).toMatchObject([
      { roundId: round.id, detail: expect.stringMatching(/stored seats/) },
    ]);
  });

  test('an entry changed before a period is found without `from`, and at its edge with it', async () => {
    const from = (await reconcile()).to;
    await player.play(await player.open());
    const faultsOf = async (query) =>
      (await reconcile(query)).faults.filter(({ playerId }) => playerId === player.id);
    await world.tamper(
      `UPDATE ledger SET amount = amount + 1 WHERE player_id = '${player.id}' AND sequence = 1`,
    );
    expect([await faultsOf(`from=${from}`), await faultsOf('to=2001-01-01')]).toMatchObject([[], [{}]]);
    await world.tamper(
      `UPDATE ledger SET balance_after = balance_after + 1 WHERE player_id = '${player.id}' AND created_at < '${from}'`,
    );
    expect(await faultsOf(`from=${from}`)).toHaveLength(1);
    expect(await faultsOf(`from=${before.from}&to=${from}`)).toHaveLength(1);
  });

  test('a repeated round and reordered rounds are faults', async () => {
    const copy = `${round.id.slice(0, -12)}ffffffffffff`;
    await world.tamper(copiesOfRound(round.id, 1, `'{"id": "${copy}"}'`));
    expect(await newFaults()).toMatchObject([{ roundId: copy }]);
    await store(round.id, next);
    await store(next.id, round);
    expect(await failedChecks(round)).toEqual(expect.arrayContaining(['hash', 'link']));
  });

  test.each([
    ["UPDATE accounts SET balance = balance + 1 WHERE id = '$'", /^balance/],
    [
      "UPDATE ledger SET amount = amount - 10 WHERE player_id = '$' AND sequence = 2",
      /balanceAfter of entry 2/,
    ],
    ["DELETE FROM ledger WHERE player_id = '$' AND sequence = 2", /sequence: expected 2, found 3/],
  ])('%s names the player', async (statement, detail) => {
    await world.tamper(statement.replace('$', player.id));
    expect((await after()).faults).toContainEqual({
      playerId: player.id,
      roundId: null,
      detail: expect.stringMatching(detail),
    });
  });

  test('a player deleted whole changes the digest, and the operator log gives it away', async () => {
    await world.tamper(`DELETE FROM ledger WHERE player_id = '${player.id}'; DELETE FROM rounds WHERE table_id = '${table.id}';
      DELETE FROM round_seats WHERE table_id = '${table.id}';
      DELETE FROM sessions WHERE owner_id = '${player.id}'; DELETE FROM players WHERE id = '${player.id}';
      DELETE FROM accounts WHERE id = '${player.id}'`);
    expect((await after()).digest).not.toBe(before.digest);
    expect(await newFaults()).toMatchObject([{ playerId: player.id }]);
  });
});

describe("tampering with a player's account", () => {
  let player, idle;

  beforeEach(async () => {
    [player, idle] = [await world.livePlayer(500), await world.livePlayer(0)];
  });

  /** By player, for the whole ledger or for a period in which nothing happened. */
  async function faultsOf(query, ids = [player.id, idle.id]) {
    const { faults } = await reconcile(query);
    const own = faults.filter(({ playerId }) => ids.includes(playerId));
    return Object.fromEntries(own.map(({ playerId, detail }) => [playerId, detail]));
  }
  const [WHOLE, EMPTY] = ['to=2001-01-01', 'from=2001-01-01&to=2001-01-01'];
  const NO_ACCOUNT = 'expected an account for this player, found none';
  const another = (id, balance) =>
    `expected only its own account, found account ${id} with a balance of ${balance}`;

  async function expectFaults(expected) {
    for (const query of [WHOLE, EMPTY]) expect(await faultsOf(query)).toEqual(expected);
  }

  test('a player that is removed without its account is named, even if no log has it', async () => {
    const guest = await world.signUp();
    await world.tamper(`DELETE FROM players WHERE id = '${guest.id}'`);
    expect(await faultsOf(`${EMPTY}&sandbox=true`, [guest.id])).toEqual({
      [guest.id]: `expected a player for account ${guest.id}, found none`,
    });
  });

  test('a removed account is named, with entries or without, and the CSV still comes', async () => {
    await world.tamper(`DELETE FROM accounts WHERE id IN ('${player.id}', '${idle.id}')`);
    expect(await faultsOf(WHOLE)).toEqual({
      [player.id]: 'expected an account for these ledger entries, found none',
      [idle.id]: NO_ACCOUNT,
    });
    expect(await faultsOf(EMPTY)).toEqual({ [player.id]: NO_ACCOUNT, [idle.id]: NO_ACCOUNT });
    const { text } = await world.auditor.get(`/v1/ledger/export?format=csv&playerId=${player.id}`);
    expect(text).toMatch(/,deposit,500,500,.*Z,,,,\r\n$/);
  });

  test('an account that is given to another player names both', async () => {
    await world.tamper(`UPDATE accounts SET player_id = '${idle.id}' WHERE id = '${player.id}'`);
    await expectFaults({ [player.id]: NO_ACCOUNT, [idle.id]: another(player.id, 500) });
  });

  test('a second account is named, though its own ledger adds up', async () => {
    const id = randomUUID();
    await world.tamper(`INSERT INTO accounts VALUES ('${id}', '${idle.id}', 'live', 70, 1, service_time());
      INSERT INTO ledger SELECT id, 1, 'deposit', 70, 70, NULL, NULL, last_entry_at FROM accounts WHERE id = '${id}'`);
    await expectFaults({ [idle.id]: another(id, 70) });
  });

  test('a balance below zero is a fault, though the entries add up', async () => {
    await ok(world.operator.transfer(player, 'withdrawal', 500));
    await ok(world.operator.transfer(player, 'deposit', 1));
    await world.tamper(`ALTER TABLE ledger DROP CONSTRAINT ledger_balance_after_check;
      UPDATE ledger SET amount = -501, balance_after = -1 WHERE player_id = '${player.id}' AND sequence = 2;
      UPDATE ledger SET amount = 2 WHERE player_id = '${player.id}' AND sequence = 3`);
    expect(await faultsOf(WHOLE)).toEqual({ [player.id]: 'entry 2 leaves a balance of -1' });
  });

  test('an entry dated before the one that it follows is a fault', async () => {
    await ok(world.operator.transfer(player, 'deposit', 1));
    await world.tamper(
      `UPDATE ledger SET created_at = '2002-01-01' WHERE player_id = '${player.id}' AND sequence = 2`,
    );
    expect(await faultsOf(WHOLE)).toEqual({
      [player.id]: 'entry 2: expected a time after the entry before, found an earlier one',
    });
  });
});

test('an export that breaks off does not look complete', async () => {
  const player = await world.livePlayer();
  const { round } = await player.play(await player.open());
  const earlier = `jsonb_build_object('id', overlay(gen_random_uuid()::text PLACING '00000000' FROM 1),
    'settled_at', settled_at - interval '1 second')`;
  await world.tamper(copiesOfRound(round.id, 600, earlier));
  const { pool } = world.database.connection;
  const query = pool.query.bind(pool);
  let pages = 0;
  const failing = jest
    .spyOn(pool, 'query')
    .mockImplementation((config, values) =>
      /revealedSeed/.test(config.text) && ++pages === 3 ? query('SELECT 1 / 0') : query(config, values),
    );
  const reply = await fetch(`${world.url}/v1/rounds/export?sessionId=${round.sessionId}`, {
    headers: { authorization: `Bearer ${player.token}` },
  });
  expect(reply.status).toBe(200);
  await expect(reply.text().finally(() => failing.mockRestore())).rejects.toThrow('terminated');
});
