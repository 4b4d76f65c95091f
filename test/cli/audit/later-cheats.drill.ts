import { readFileSync } from 'node:fs';
import { ok } from '../../support/api.js';
import { fails, passes, useAuditors } from '../../support/auditing.js';
import { useService } from '../../support/service.js';

// Each cheat is made straight in the database, after an honest audit.
const world = useService();
const newAuditor = useAuditors();
const TABLES = 'players accounts rounds ledger operator_log revealed_seeds journal'.split(' ');
const STRANGER = '00000000-0000-7000-8000-000000000001';
let audit, live, idle, guest, old, lasting, won, underWay;

const flip = ({ id }) =>
  world.tamper(
    `UPDATE accounts SET chips = CASE chips WHEN 'live' THEN 'sandbox' ELSE 'live' END WHERE id = '${id}'`,
  );

/** An entry as the service would write it, with the balance to match. It is dated now unless `at` is given. */
const entry = ({ id }, type, amount, roundId, at = 'service_time()') => `
  WITH p AS (UPDATE accounts SET balance = balance + ${amount}, last_sequence = last_sequence + 1 WHERE id = '${id}' RETURNING *)
  INSERT INTO ledger SELECT id, last_sequence, '${type}', ${amount}, balance, '${roundId}', NULL, ${at} FROM p`;

describe('a changed row', () => {
  beforeAll(async () => {
    [live, idle, guest] = [await world.livePlayer(), await world.livePlayer(0), await world.signUp()];
    await ok(world.operator.transfer(live, 'grant', 777));
    const visitor = await world.signUp();
    lasting = await visitor.play(await visitor.open({ tableId: 'las-vegas' }));
    await ok(visitor.delete(`/v1/sessions/${lasting.id}`));
    old = (await live.play(await live.open())).round;
    const winner = await world.signUp();
    won = (await winner.deal(await winner.open(), 'TS 9D QH 9C', 'stand')).round;
    underWay = (await guest.deal(await guest.open(), '8S 6D 8H 9C 2D 3D', 'split')).round;
    // Leaves the guest's entries behind the point that the next run goes on from.
    await world.nextMoment();
    await ok(world.operator.transfer(live, 'deposit', 1));
    audit = newAuditor();
    expect(await audit(world.url)).toMatchObject(passes());
    await world.tamper(TABLES.map((name) => `CREATE TABLE saved_${name} AS TABLE ${name}`).join(';'));
  });

  const undo = () =>
    world.tamper(
      TABLES.map((name) => `DELETE FROM ${name}; INSERT INTO ${name} TABLE saved_${name}`).join(';'),
    );
  afterEach(undo);

  test.each(
    Object.entries({
      'a removed round': () => [
        `DELETE FROM rounds WHERE id = '${old.id}'`,
        `${old.hash} has been removed[^]*round ${old.id}`,
      ],
      'a changed round': () => [
        `UPDATE rounds SET client_seed = 'other' WHERE id = '${old.id}'`,
        `round ${old.id} failed`,
      ],
      'a seed that is taken back': () => [
        'DELETE FROM revealed_seeds',
        `round ${lasting.round.id} no longer shows its seed`,
      ],
      'a removed transfer': () => [
        'DELETE FROM ledger WHERE amount = 777',
        'transfer with hash \\w+ has been removed',
      ],
      'a changed action': () => [
        `UPDATE operator_log SET reason = 'Approved' WHERE action = 'transfer'`,
        `action transfer on ${live.id} has changed`,
      ],
      'a removed journal entry': () => ['DELETE FROM journal WHERE index = 1', 'entry 1 is missing'],
      'a removed stake': () => [
        `DELETE FROM ledger WHERE round_id = '${old.id}' AND type = 'bet'`,
        `round ${old.id} does not match the ledger`,
      ],
      "a stake's new reference, which no hash in the journal covers": () => [
        `UPDATE ledger SET reference = 'x' WHERE round_id = '${old.id}'`,
        `the ledger of player ${live.id} has changed since it was audited`,
      ],
      'a deposit on an open round': () => [
        entry(guest, 'deposit', 5000, underWay.id),
        `round ${underWay.id} is under way.*deposit 5000`,
      ],
      'the same with an old date': () => [
        entry(guest, 'deposit', 5000, underWay.id, 'last_entry_at'),
        `round ${underWay.id} .*deposit 5000`,
      ],
      'the same with a date to come': () => [
        entry(guest, 'deposit', 5000, underWay.id, `'2100-01-01'`),
        `player ${guest.id} has a balance of 103000.*deposit 5000 on round ${underWay.id}`,
      ],
      'a stake that an open round never took': () => [
        entry(guest, 'double', -1000, underWay.id),
        `round ${underWay.id} is under way.*double -1000`,
      ],
      "another player's stake on an open round": () => [
        entry(live, 'bet', -1000, underWay.id),
        `round ${underWay.id} is under way.*player ${live.id}`,
      ],
      'an edited balance': () => [
        `UPDATE accounts SET balance = balance - 1 WHERE id = '${guest.id}'`,
        `player ${guest.id} has a balance of 97999, but its ledger gives 98000`,
      ],
      'a balance with no entries': () => [
        `UPDATE accounts SET balance = 5 WHERE id = '${idle.id}'`,
        `player ${idle.id} has a balance of 5, but its ledger gives 0`,
      ],
      'a player that nobody made': () => [
        `INSERT INTO players (id, name, created_at) VALUES ('${STRANGER}', 'X', '2100-01-01');
         INSERT INTO accounts VALUES ('${STRANGER}', '${STRANGER}', 'live')`,
        `player ${STRANGER} has no creation in the journal`,
      ],
      'a player removed without its account': () => [
        `DELETE FROM players WHERE id = '${idle.id}'`,
        `player ${idle.id} has been removed`,
      ],
      'a removed account': () => [
        `DELETE FROM accounts WHERE id = '${idle.id}'`,
        `player ${idle.id} has been removed, or its account has`,
      ],
      'an account given to another player': () => [
        `UPDATE accounts SET player_id = '${idle.id}' WHERE id = '${live.id}'`,
        `player ${live.id} has been removed, or its account has`,
      ],
      'a live player turned sandbox': () => [
        `UPDATE accounts SET chips = 'sandbox' WHERE id = '${idle.id}'`,
        `player ${idle.id} is sandbox, but was created live`,
      ],
      'a guest turned live': () => [
        `UPDATE accounts SET chips = 'live' WHERE id = '${guest.id}'`,
        `player ${guest.id} is live, but was created sandbox`,
      ],
    }),
  )('%s is named by the next ordinary run', async (_, make) => {
    const [statements, message] = make();
    await world.tamper(statements);
    expect(await audit(world.url)).toMatchObject(fails(message));
  });

  test.each([
    ['earlier', "created_at - interval '1 ms'", 'bet'],
    ['later', "created_at + interval '1 ms'", 'payout'],
  ])('an entry that is dated %s than its event is named by a first run too', async (_, time, type) => {
    await world.tamper(
      `UPDATE ledger SET created_at = ${time} WHERE round_id = '${won.id}' AND type = '${type}'`,
    );
    expect(await newAuditor()(world.url)).toMatchObject(
      fails(`round ${won.id} does not match the ledger: the ${type} of player .* is dated`),
    );
  });

  test("an open round's stake that is handed back is named by a first run too", async () => {
    await world.tamper(`DELETE FROM ledger WHERE type = 'split';
      UPDATE accounts SET balance = balance + 1000, last_sequence = last_sequence - 1 WHERE id = '${guest.id}'`);
    expect(await newAuditor()(world.url)).toMatchObject(
      fails(`round ${underWay.id} is under way.*split -1000`),
    );
  });

  test('all passes again once it is put right, and a small history is read whole', async () => {
    expect(await audit(world.url)).toMatchObject(passes('Read again: all \\d+ old entries'));
    expect(readFileSync(audit.state, 'utf8')).not.toContain(old.id);
  });
});

// These leave their marks in the journal for good.
describe('a flag that is flipped, used and flipped back', () => {
  async function whileFlipped(player, use) {
    await flip(player);
    const result = await use();
    await flip(player);
    return result;
  }

  test('is named for stacked cards, a refill, a round under way, and play chips played as live', async () => {
    const [cheat, broke, tester] = [
      await world.livePlayer(),
      await world.livePlayer(0),
      await world.signUp(),
    ];
    expect(await audit(world.url)).toMatchObject(passes());
    const [won, open] = await whileFlipped(cheat, async () => [
      await cheat.deal(await cheat.open(), 'TS 9D KH 9C', 'stand'),
      await cheat.deal(await cheat.open(), 'TS 9D KH 9C'),
    ]);
    await whileFlipped(broke, () => ok(broke.post('/v1/players/me/refills')));
    const asLive = await whileFlipped(tester, async () => tester.play(await tester.open()));

    const run = await audit(world.url);
    for (const message of [
      `round ${won.round.id} is sandbox, but its player ${cheat.id} was created live`,
      `round ${open.round.id} is sandbox, but its player ${cheat.id} was created live`,
      `live player ${broke.id} got a grant of 100000 that no staff made`,
      `round ${asLive.round.id} is live, but its player ${tester.id} was created sandbox`,
    ])
      expect(run).toMatchObject(fails(message));
  });

  test('is not excused by a second creation', async () => {
    const player = await world.livePlayer();
    await flip(player);
    await world.tamper(`
      INSERT INTO operator_log (id, action, subject_id, details, created_at)
      VALUES ('${STRANGER}', 'player-created', '${player.id}', '{"sandbox": true}', service_time());
      INSERT INTO journal_pending (at, subject_id, type) VALUES (service_time(), '${STRANGER}', 'action')`);
    expect(await audit(world.url)).toMatchObject(fails(`player ${player.id} is created a second time`));
  });
});
