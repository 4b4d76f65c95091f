import { outcome } from '../../support/api.js';
import { blackjack } from '../../support/command.js';
import { wholeJournal } from '../../support/journal.js';
import { useService } from '../../support/service.js';

const world = useService();
let player, table, session, rounds, id, from;

beforeAll(async () => {
  table = await world.operator.table({ sideBets: ['perfectPairs'] });
  player = await world.signUp();
  // The second round has a decision to grade, and is what each test damages.
  do {
    from = await world.nextMoment();
    session = await player.open({ tableId: table.id });
    rounds = [];
    const bets = [{ amount: 1000, sideBets: { perfectPairs: 100 } }];
    while (rounds.length < 3) rounds.push((await player.play(session, { bets })).round);
  } while (!rounds[1].events.some(({ action }) => action === 'stand'));
  id = rounds[1].id;
  await wholeJournal(world.auditor);
  await world.sql(`CREATE TABLE sound_rounds AS SELECT * FROM rounds WHERE id = '${id}';
    CREATE TABLE sound_seats AS SELECT * FROM round_seats WHERE round_id = '${id}'`);
});

afterEach(() =>
  world.tamper(`DELETE FROM rounds WHERE id = '${id}'; INSERT INTO rounds SELECT * FROM sound_rounds;
    DELETE FROM round_seats WHERE round_id = '${id}'; INSERT INTO round_seats SELECT * FROM sound_seats`),
);

const verify = async (query) =>
  blackjack(['verify', '-'], {}, (await player.get(`/v1/rounds/export?${query}`)).text);

/** Each reply is also held against the OpenAPI document. */
async function expectAllToAnswer() {
  const reports = ['reconciliation', 'returns', 'cards', 'advantage'];
  const ofBoth = [
    ...[
      '',
      `sessionId=${session.id}`,
      `tableId=${table.id}`,
      'action=stand',
      'mistake=false',
      `from=${from}`,
    ].map((query) => `/v1/rounds?limit=2&${query}`),
    ...['/v1/rounds/export', '/v1/rounds/export?format=csv', `/v1/rounds/${id}`, `/v1/rounds/${id}/proof`],
    ...['/v1/sessions', `/v1/sessions/${session.id}`],
    ...['skill', 'statistics', 'ledger'].map((what) => `/v1/players/${player.id}/${what}`),
  ];
  const ofStaff = [
    ...reports.map((name) => `/v1/reports/${name}?sandbox=true`),
    '/v1/leaderboard?sandbox=true',
    '/v1/journal',
    '/v1/journal/export',
  ];
  const refused = [];
  for (const [by, paths] of [
    [player, ofBoth],
    [world.auditor, [...ofBoth, ...ofStaff]],
  ])
    for (const path of paths) {
      const result = await outcome(by.get(path)).catch((error) => error.message.slice(0, 200));
      if (result !== '200') refused.push(`${path}: ${result}`);
    }
  expect(refused).toEqual([]);
}

async function expectFault() {
  expect((await player.verification({ id })).status).toBe('failed');
  const { ok, faults } = await world.auditor.read('/v1/reports/reconciliation?sandbox=true');
  expect([ok, [...new Set(faults.map(({ roundId }) => roundId))]]).toEqual([false, [id]]);
}

test.each([
  "events = 'damaged'",
  "events = ''",
  'events = left(events, 60)',
  "events = regexp_replace(events, ' \\S+\\$.*', '')",
  "events = replace(events, ':stand', ':dance')",
  "events = regexp_replace(events, '\\$[a-z]+=', '$jackpot=')",
  "events = replace(events, 'bet=1000', 'bet=' || repeat('9', 400))",
  "events = events || ' +x'",
  'player_ids = NULL',
  "player_ids = '{NULL}'",
  "paytables = 'damaged'",
  "verbatim = '{'",
  "verbatim = '{}'",
  "verbatim = '7'",
  "started_at = '12345-01-01'",
  "committed_at = '-infinity'",
  'format_version = 99',
  "server_seed = '\\x00'",
  "previous_hash = ''",
])('a round with %s is shown as damaged, and the others as usual', async (damage) => {
  await world.tamper(`UPDATE rounds SET ${damage} WHERE id = '${id}'`);
  await expectAllToAnswer();
  await expectFault();
  const { playerId, wagered, payout } = rounds[1].seats[0];
  const damaged = { id, number: 2, damaged: true, events: [], seats: [{ playerId, wagered, payout }] };
  const shown = await player.read(`/v1/rounds/${id}`);
  expect(shown).toMatchObject(damaged);
  expect(await player.all(`/v1/rounds?sessionId=${session.id}&limit=1`)).toEqual([
    rounds[2],
    shown,
    rounds[0],
  ]);
  expect(await outcome(player.get(`/v1/rounds/${id}/review`))).toBe('409 round-damaged');
  expect((await player.verification(rounds[2])).status).toBe('verified');
  expect(await verify(`from=${from}`)).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(
      /^line 2: round \S+ failed.*damaged.*\nRounds: 3 \(2 verified.* 1 failed\)\nChains: 0 faults, 0 gaps/,
    ),
  });
  const { text } = await player.get(`/v1/rounds/export?format=csv&from=${from}`);
  const [header, , row] = text.split('\r\n').map((line) => line.split(','));
  expect(Object.fromEntries(header.map((name, index) => [name, row[index]]))).toMatchObject({
    cards: '',
    outcome: 'damaged',
    wagered: `${wagered}`,
    payout: `${payout}`,
  });
});

test.each([
  "table_id = 'gone'",
  "hash = ''",
  'first_card = -1',
  'shoe_number = 77, server_seed = NULL',
  "events = replace(events, ':stand', ':switch')",
])('a round with %s holds nothing up', async (damage) => {
  await world.tamper(`UPDATE rounds SET ${damage} WHERE id = '${id}'`);
  await expectAllToAnswer();
  await expectFault();
  expect(await outcome(player.get(`/v1/rounds/${id}/review`))).toBe('409 round-damaged');
  expect((await verify(`from=${from}`)).code).toBe(1);
});

test.each([
  'outcomes = NULL',
  "outcomes = '{NULL}'",
  "outcomes = '{jackpot}'",
  'side_bets = \'"damaged"\'',
  'side_bets = \'[{"type": "perfectPairs", "amount": "many"}]\'',
  'side_bets = \'[{"type": "roulette", "amount": 1, "payout": 0}]\'',
  "table_id = 'gone'",
])('a seat with %s holds nothing up', async (damage) => {
  await world.tamper(`UPDATE round_seats SET ${damage} WHERE round_id = '${id}'`);
  await expectAllToAnswer();
  await expectFault();
});

test.each(['1900-01-01', '12345-01-01'])('a round settled at %s is paged past', async (time) => {
  await world.tamper(`UPDATE rounds SET settled_at = '${time}' WHERE id = '${id}'`);
  await expectAllToAnswer();
  expect((await player.verification({ id })).status).toBe('failed');
  for (const query of ['', `from=${from}`]) {
    const found = await world.auditor.all(`/v1/rounds?limit=1&${query}`);
    expect(found).toEqual(expect.arrayContaining([rounds[0], rounds[2]]));
  }
});

test.each(["events = 'damaged'", 'player_ids = NULL', "player_ids = '{NULL}'", 'first_card = 30000'])(
  'a round with %s in the middle of a shoe holds nothing up',
  async (damage) => {
    const deep = await world.operator.table({ rules: { penetrationPercent: 75 } });
    const own = await player.open({ tableId: deep.id });
    const played = [];
    while (played.length < 3) played.push((await player.play(own)).round);
    await world.tamper(`UPDATE rounds SET ${damage} WHERE id = '${played[1].id}'`);
    await expectAllToAnswer();
    expect((await player.verification(played[1])).status).toBe('failed');
  },
);

test('a round under way in a damaged session is listed as damaged, and the session holds up no list', async () => {
  const { round } = await player.deal(await player.open(), 'TS 9D QH 9C');
  await world.tamper(
    `UPDATE sessions SET state = replace(state, 'D:down', '?') WHERE id = '${round.sessionId}'`,
  );
  await expectAllToAnswer();
  const { startedAt, sessionId } = round;
  const damaged = {
    id: round.id,
    sessionId,
    startedAt,
    damaged: true,
    settledAt: null,
    shoe: { serverSeed: null },
  };
  expect(await player.all('/v1/rounds?settled=false')).toMatchObject([damaged]);
  expect((await player.verification(round)).status).toBe('failed');
});
