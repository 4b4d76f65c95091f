// Each scene plays honestly up to a boundary, and gives a cheat that goes past it. Two audits judge them all.
import { randomUUID } from 'node:crypto';
import { builtInTables } from '../../../src/api/tables/table.js';
import { builtInTable } from '../../../src/core/audit/conduct/built-in-tables.js';
import { Api, ok, times } from '../../support/api.js';
import { passes, useAuditors } from '../../support/auditing.js';
import { ACE_UP, betOf, EIGHTS, LOSING, WINNING } from '../../support/hands.js';
import { useService } from '../../support/service.js';
import { enter, tournamentsOf } from '../../support/tournaments.js';

const world = useService({ ABANDON_SECONDS: '31536000' });
const newAuditor = useAuditors();
const tournaments = tournamentsOf(world);
const DAY = 86_400;

const stake = (amount) => ({ bets: [{ amount }] });
const play = async (player, body, tableId) => (await player.play(await player.open({ tableId }), body)).round;
const lose = (player, amount) => play(player, betOf(amount));
const begin = async (player, cards = LOSING) => player.deal(await player.open(), cards);
const change = (table, body) => ok(world.operator.patch(`/v1/tables/${table.id}`, body));
const revoke = (key, query = '') => ok(world.operator.delete(`/v1/keys/${key.id}${query}`));
const create = async (by, body) => {
  const { id, token } = await ok(by.post('/v1/players', { name: 'Made by staff', ...body }));
  return new Api(world.url, token, id);
};

const clearStanding = ({ id }) =>
  world.tamper(
    `UPDATE players SET standing = NULL, standing_version = standing_version + 1 WHERE id = '${id}'`,
  );
const alter = (table, { id }, columns) => world.tamper(`UPDATE ${table} SET ${columns} WHERE id = '${id}'`);

/** Puts the token's row back, whatever ended it. */
async function revive({ id, token }, tokenId) {
  const hash = `encode(sha256('${token}'), 'hex')`;
  await world.tamper(`DELETE FROM tokens WHERE hash = ${hash};
    INSERT INTO tokens (hash, player_id, id, created_at) VALUES (${hash}, '${id}', '${tokenId}', now())`);
}

/** Plays with the token until `end` has ended it. */
async function endedToken(holder, end) {
  const { tokenId } = (await play(holder)).events[0];
  const ending = await end();
  return async () => {
    await ending?.();
    await revive(holder, tokenId);
    return play(holder);
  };
}

/** Loses all that the limit allows, with a win and a transfer on the way. */
const lossLimit = (name) => async (player) => {
  await lose(player, 1000);
  await world.operator.limit(player, { [name]: 2000 });
  await play(player, betOf(500, WINNING));
  await ok(world.operator.transfer(player, 'grant', 700));
  await lose(player, 1500);
  return async () => (await clearStanding(player), lose(player, 100));
};

const raise = (cards, action) => async (player) => {
  await player.limit(player, { monthlyLoss: 1400 });
  const view = await begin(player, cards);
  return async () => (await clearStanding(player), (await ok(player.act(view, action))).round);
};

/** By the rule and the words of its fault. */
const SCENES = {
  'self-exclusion: .* under a self-exclusion': async (player) => {
    const underWay = await begin(player, EIGHTS);
    return async () => {
      await ok(player.restrict(player, 'self-exclusion'));
      await clearStanding(player);
      const round = await play(player);
      await ok(player.act(underWay, 'double'));
      return round;
    };
  },
  'suspension: .* under a suspension': async (player) => {
    const suspend = () => ok(world.operator.restrict(player, 'suspension'));
    const lift = ({ id }) => ok(world.operator.delete(`/v1/players/${player.id}/restrictions/${id}`));
    await lift(await suspend());
    await play(player);
    await suspend();
    return async () => (await clearStanding(player), (await begin(player)).round);
  },
  'token: .* is none of its live tokens': async (player) => {
    await play(player);
    const forged = new Api(world.url, `${player.token.slice(0, -6)}forged`, player.id);
    return async () => (await revive(forged, randomUUID()), play(forged));
  },
  // At a shared table.
  'suspension: .* under a suspension from': async (player) => {
    const [{ id: tableId }, other] = [await world.operator.table({ betSeconds: 3600 }), await world.signUp()];
    await ok(world.operator.restrict(other, 'suspension'));
    return async () => {
      await clearStanding(other);
      const session = await player.open({ tableId, shared: true });
      await ok(other.sit(session));
      await ok(player.bet(session));
      // This player had bet by then, so only the other is to blame.
      await ok(player.restrict(player, 'self-exclusion'));
      const { round } = await ok(other.bet(session));
      await ok(world.operator.delete(`/v1/sessions/${session.id}?finish=true`));
      return round;
    };
  },
  // In a tournament, whose rounds are under no limit.
  'self-exclusion: .* under a self-exclusion from': async (player) => {
    await world.operator.limit(player, { maxStake: 100, dailyLoss: 500 });
    const session = await enter(
      player,
      await tournaments.create({ sandbox: true, endsAt: await tournaments.inSeconds(9 * DAY) }),
    );
    await player.play(session);
    await ok(player.restrict(player, 'self-exclusion'));
    return async () => (await clearStanding(player), (await player.play(session)).round);
  },
  'maxStake: .* bet 5000, against a limit of 200$': async (player) => {
    await world.operator.limit(player, { maxStake: 200 });
    await player.deal(await player.open(), EIGHTS, 'double', stake(200));
    return async () => (await clearStanding(player), play(player, stake(5000)));
  },
  'maxStake: .* bet 310, against a limit of 300$': async (player) => {
    const bets = (perfectPairs) => ({ bets: [{ amount: 100 }, { amount: 100, sideBets: { perfectPairs } }] });
    await player.limit(player, { maxStake: 300 });
    await world.operator.limit(player, { maxStake: 900 });
    await play(player, bets(100), 'european');
    return async () => (await clearStanding(player), play(player, bets(110), 'european'));
  },
  'maxStake: .* limit of 200, whose loosening had to wait 24 hours': async (player) => {
    await player.limit(player, { maxStake: 200 });
    return async () => {
      await player.limit(player, { maxStake: 5000 });
      await alter(
        'players',
        player,
        `standing = jsonb_set(standing, '{pending,maxStake,effectiveAt}', '"2001-01-01T00:00:00Z"')`,
      );
      return play(player, stake(5000));
    };
  },
  "dailyLoss: .* day's loss to 2100": lossLimit('dailyLoss'),
  "weeklyLoss: .* week's loss to 2100": lossLimit('weeklyLoss'),
  "monthlyLoss: .* month's loss to 2100": lossLimit('monthlyLoss'),
  'monthlyLoss: .* 2000 with its double': raise(EIGHTS, 'double'),
  'monthlyLoss: .* 2000 with its split': raise(EIGHTS, 'split'),
  'monthlyLoss: .* 1500 with its insurance': raise(ACE_UP, 'insurance'),
  'maxOpenRounds: .* had 3 rounds under way': async (player) => {
    await world.operator.limit(player, { maxOpenRounds: 2 });
    await begin(player);
    await lose(player, 100);
    const second = await begin(player);
    return async () => {
      await clearStanding(player);
      const round = await lose(player, 100);
      // A loss has no ledger entry, and both are over within moments.
      await ok(player.act(second, 'stand'));
      return round;
    };
  },
  'minRoundSeconds: .* limit of 3600': async (player) => {
    await lose(player, 100);
    await player.limit(player, { minRoundSeconds: 3600 });
    return async () => (await clearStanding(player), lose(player, 100));
  },
  'table-paused: ': async (player) => {
    const table = await world.operator.table();
    const session = await player.open({ tableId: table.id });
    await player.deal(session, LOSING);
    await change(table, { paused: true });
    await ok(player.act(session, 'stand'));
    await change(table, { paused: false });
    await player.play(session);
    return async () => {
      await change(table, { paused: true });
      await alter('tables', table, 'paused = false');
      await change(table, { name: 'Renamed' });
      return (await player.deal(session, LOSING)).round;
    };
  },
  'table-retired: ': async (player) => {
    const table = await world.operator.table();
    await play(player, {}, table.id);
    await ok(world.operator.delete(`/v1/tables/${table.id}`));
    return async () => (await alter('tables', table, 'retired_at = NULL'), play(player, {}, table.id));
  },
  'table-not-offered: .* las-vegas.* not live': async (guest) => {
    const player = await world.livePlayer();
    await play(guest, {}, 'las-vegas');
    return async () => (
      await alter('tables', { id: 'las-vegas' }, 'live = true'),
      play(player, {}, 'las-vegas')
    );
  },
  'table-not-offered: .* brand north': async (player) => {
    const table = await world.operator.table({ brand: 'north' });
    return async () => (await alter('tables', table, 'brand = NULL'), play(player, {}, table.id));
  },
  'terms: .* table.rules.blackjackPays: expected "3:2", found "6:5"': async (player) => async () => {
    await alter('tables', { id: 'single-deck' }, `rules = rules || '{"blackjackPays": "6:5"}'`);
    return play(player, {}, 'single-deck');
  },
  'terms: .* table.maxBet: expected 2000, found 9000': async (player) => {
    const table = await world.operator.table({ maxBet: 2000 });
    return async () => (await alter('tables', table, 'max_bet = 9000'), play(player, {}, table.id));
  },
  'token: .* was replaced': (player) =>
    endedToken(player, async () => void (await play(await world.operator.newToken(player)))),
  'token: .* was signed out': (player) =>
    endedToken(player, async () => void (await ok(player.delete('/v1/players/me/tokens/current')))),
  'token: .* made room for a later one': async () => {
    const player = await create(world.operator, { sandbox: true });
    const more = () => world.operator.newToken(player, { keepOthers: true });
    await times(19, more);
    return endedToken(player, async () => void (await more()));
  },
  'token: .* ended with the revoked key': async (player) => {
    const [heir, parent] = await times(2, () => world.operator.newKey(['accounts', 'keys']));
    const { token } = await ok(
      world.anyone.redeem((await (await parent.newKey(['accounts'])).launch(player)).code),
    );
    await revoke(parent, `?successor=${heir.id}`);
    return endedToken(new Api(world.url, token, player.id), async () => void (await revoke(heir)));
  },
  'token: .* none of its live tokens': async () => {
    const player = await create(world.operator, { sandbox: true });
    return async () => (await revive(player, player.id), play(player));
  },
  'erasure: ': (player) =>
    endedToken(player, async () => {
      await ok(world.operator.delete(`/v1/players/${player.id}`));
      return () => alter('players', player, "erased_at = NULL, name = 'Back'");
    }),
  'key: .* was revoked': async (player) => {
    const parent = await world.operator.newKey(['play', 'keys']);
    const key = await parent.newKey(['play']);
    await play(key.actingFor(player));
    await play(world.operator.actingFor(player));
    await revoke(parent);
    return async () => (
      await alter('staff_keys', key, 'revoked_at = NULL'),
      (await begin(key.actingFor(player))).round
    );
  },
  'key: .* lacks the scope play': async (player) => {
    const key = await world.operator.newKey(['read']);
    return async () => (await alter('staff_keys', key, "scopes = '{play}'"), play(key.actingFor(player)));
  },
};

/** These cheat once two minutes have passed. */
const LATER_SCENES = {
  'realityCheckMinutes: .* 2 min with no reality check': async (player) => {
    await lose(player, 100);
    await player.limit(player, { realityCheckMinutes: 2 });
    await lose(player, 100);
    return async () => (await clearStanding(player), lose(player, 100));
  },
  'token: .* expired': async (player) => {
    const { token } = await ok(
      world.anyone.redeem((await world.operator.launch(player, { expiresInSeconds: 100 })).code),
    );
    return endedToken(new Api(world.url, token, player.id), () => {});
  },
  'key: .* expired': async (player) => {
    const key = await world.operator.newKey(['play'], { expiresAt: await tournaments.inSeconds(100) });
    await play(key.actingFor(player));
    return async () => (await alter('staff_keys', key, 'expires_at = NULL'), play(key.actingFor(player)));
  },
};

const scenes = Object.entries({ ...SCENES, ...LATER_SCENES });
let honest, rounds, runs;

beforeAll(async () => {
  const audit = newAuditor();
  const patient = await world.signUp();
  await patient.limit(patient, {
    maxStake: 200,
    dailyLoss: 200,
    realityCheckMinutes: 1,
    minRoundSeconds: 60,
  });
  await patient.limit(patient, { maxStake: 300, dailyLoss: 600 });
  await lose(patient, 200);
  await ok(world.operator.restrict(patient, 'suspension', await tournaments.inSeconds(DAY)));
  // To a noon, so that no period ends among the scenes.
  await world.passTime(2.5 * DAY - ((Date.parse(await world.now()) / 1000) % DAY));
  await lose(patient, 300);

  const cheats = await Promise.all(scenes.map(async ([, scene]) => scene(await world.signUp())));
  await world.passTime(125);
  await ok(patient.post('/v1/players/me/reality-checks'));
  await lose(patient, 300);
  honest = await audit(world.url);
  rounds = await Promise.all(cheats.map((cheat) => cheat()));
  runs = await Promise.all([audit(world.url), newAuditor()(world.url)]);
});

const breachesIn = ({ stdout }) => stdout.split('\n').filter((line) => line.startsWith('FAULT'));

test('play up to each boundary passes', () => {
  expect(honest).toMatchObject(passes('Conduct: [1-9]\\d* rounds judged, 0 breaches'));
});

test.each(scenes.map(([fault], place) => [fault, place]))('it finds %s', (fault, place) => {
  const named = breachesIn(runs[0]).filter((line) => line.includes(rounds[place].id));
  expect(named).toEqual([expect.stringMatching(`^FAULT round ${rounds[place].id} breaks the rule ${fault}`)]);
});

test('it exits 1, blames no other round, and a first run finds the same as a later one', () => {
  expect(runs.map(({ code }) => code)).toEqual([1, 1]);
  expect(breachesIn(runs[0])).toHaveLength(scenes.length);
  expect(breachesIn(runs[1]).sort()).toEqual(breachesIn(runs[0]).sort());
});

test("it finds a tournament's fee that was taken during a self-exclusion", async () => {
  const player = await world.livePlayer();
  const tournament = await tournaments.create({ entryFee: 5000, endsAt: await tournaments.inSeconds(DAY) });
  await ok(player.restrict(player, 'self-exclusion'));
  await clearStanding(player);
  await enter(player, tournament);
  expect(breachesIn(await newAuditor()(world.url))).toContainEqual(
    expect.stringMatching(`the entry to tournament:${tournament.id} breaks the rule self-exclusion`),
  );
});

test('the audit knows the tables that a new database gets', () => {
  for (const table of builtInTables()) expect(table).toMatchObject(builtInTable(table.id));
});
