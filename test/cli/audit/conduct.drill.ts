// An honest service must never be blamed, however its requests race and whatever the time is.
import { readFileSync } from 'node:fs';
import { Api, ok, times } from '../../support/api.js';
import { passes, useAuditors } from '../../support/auditing.js';
import { sized } from '../../support/drill.js';
import { betOf, LOSING } from '../../support/hands.js';
import { describeOnServer, useReplicas } from '../../support/replicas.js';
import { useService } from '../../support/service.js';
import { termsAt } from '../../support/tournaments.js';
import { connectWallet } from '../../support/wallet.js';

const newAuditor = useAuditors();
const conductOf = ({ state }) => JSON.parse(readFileSync(state, 'utf8')).state.progress.conduct;

/** Lehmer's generator. */
function diceOf(seed) {
  const below = (count) => (seed = (seed * 48_271) % 2_147_483_647) % count;
  return { below, pick: (choices) => choices[below(choices.length)] };
}

describe('random play under random controls', () => {
  const world = useService({ WEBHOOK_ALLOWED_HOSTS: '127.0.0.1', ABANDON_SECONDS: '200000' });
  const LIMITS = {
    maxStake: [300, 600],
    dailyLoss: [500, 1500],
    weeklyLoss: [1000, 3000],
    monthlyLoss: [2000, 5000],
    maxOpenRounds: [1, 2],
    minRoundSeconds: [1, 60],
    realityCheckMinutes: [1, 20],
  };

  test.each(Array.from({ length: sized(1, 3) }, (_, index) => index + 1))(
    'seed %i',
    async (seed) => {
      const { below, pick } = diceOf(seed * 7919);
      const { operator } = world;
      const wallet = await connectWallet(operator);
      const tables = await times(2, () => operator.table({ sideBets: ['perfectPairs'], betSeconds: 30 }));
      const players = await Promise.all([
        world.signUp(),
        world.signUp(),
        world.livePlayer(),
        world.livePlayer(),
        wallet.newPlayer(),
      ]);
      const keys = [];
      const refused = new Set();
      const inSeconds = async (seconds) =>
        new Date(Date.parse(await world.now()) + seconds * 1000).toISOString();
      const send = async (request) => {
        const { ok: taken, status, body } = await request;
        expect(status).toBeLessThan(500);
        if (!taken) refused.add(body.limit ?? body.code);
        return taken ? body : undefined;
      };
      const someKey = () => pick([operator, ...keys.slice(-3)]);
      const someLimit = () => {
        const name = pick(Object.keys(LIMITS));
        return { [name]: pick([...LIMITS[name], null, null]) };
      };
      for (const player of players) Object.assign(player, { tokens: [player], sessions: [] });
      const as = (player) => (below(4) === 0 ? someKey().actingFor(player) : pick(player.tokens.slice(-2)));
      const keep = (player, made) => made && player.tokens.push(new Api(world.url, made.token, player.id));

      async function play(player) {
        const caller = as(player);
        const known = pick(player.sessions.slice(-4));
        const view = known && (await send(caller.get(`/v1/sessions/${known.id}`)));
        if (view?.status !== 'open') return steps.open(player);
        if (view.legalActions.length > 0) return send(caller.act(view, pick(view.legalActions)));
        if (view.shared) await send(caller.sit(view));
        const bet = () => ({ amount: 100 * (1 + below(4)), sideBets: below(4) ? {} : { perfectPairs: 50 } });
        return send(caller.bet(view, { bets: below(5) ? [bet()] : [bet(), bet()] }));
      }

      const steps = {
        async open(player) {
          const shared = below(4) === 0;
          const session = await send(as(player).post('/v1/sessions', { tableId: pick(tables).id, shared }));
          if (session) for (const guest of shared ? players : [player]) guest.sessions.push(session);
        },
        ownLimit: (player) => send(as(player).patch('/v1/players/me/limits', someLimit())),
        staffLimit: (player) => send(operator.patch(`/v1/players/${player.id}/limits`, someLimit())),
        acknowledge: () =>
          times(players.length, (place) => send(as(players[place]).post('/v1/players/me/reality-checks'))),
        exclude: async (player) =>
          send(as(player).restrict(player, 'self-exclusion', await inSeconds(pick([2, 60])))),
        async suspend(player) {
          const { id } = await send(operator.restrict(player, 'suspension'));
          await play(player);
          await send(operator.delete(`/v1/players/${player.id}/restrictions/${id}`));
        },
        async closeTable(player) {
          const path = `/v1/tables/${pick(tables).id}`;
          await send(operator.patch(path, pick([{ paused: true }, { live: false }])));
          await play(player);
          await send(operator.patch(path, { paused: false, live: true }));
        },
        async token(player) {
          const terms = { keepOthers: below(3) > 0, expiresInSeconds: pick([undefined, undefined, 60]) };
          keep(player, await send(someKey().post(`/v1/players/${player.id}/tokens`, terms)));
        },
        async launch(player) {
          const launch = await send(someKey().post(`/v1/players/${player.id}/launches`));
          keep(player, launch && (await send(world.anyone.redeem(launch.code))));
        },
        signOut: (player) => send(as(player).delete('/v1/players/me/tokens/current')),
        async key() {
          const terms = {
            name: 'A key',
            scopes: ['play', 'keys', 'accounts'],
            expiresAt: below(3) ? undefined : await inSeconds(600),
          };
          const made = await send(someKey().post('/v1/keys', terms));
          if (made) keys.push(new Api(world.url, made.key, made.id));
        },
        revoke: () =>
          keys.length > 0 &&
          send(
            operator.delete(
              `/v1/keys/${pick(keys).id}${pick(['', '?successor=operator', `?successor=${pick(keys).id}`])}`,
            ),
          ),
        async enter(player) {
          const terms = termsAt(await world.now(), {
            tableId: pick(tables).id,
            sandbox: players.indexOf(player) < 2,
            entryFee: 200,
          });
          const entry = await send(
            as(player).post(
              `/v1/tournaments/${(await ok(operator.post('/v1/tournaments', terms))).id}/entries`,
            ),
          );
          if (entry) player.sessions.push({ id: entry.sessionId });
        },
      };

      const audit = newAuditor();
      // The cards are not seeded, so play goes on until it has run into the controls.
      const hasMetControls = () =>
        refused.has('player-restricted') &&
        refused.has('unauthorized') &&
        Object.keys(LIMITS).some((name) => refused.has(name));
      for (let turn = 1; turn <= sized(300, 600) || !hasMetControls(); turn++) {
        await times(4, () => (below(4) ? play : pick(Object.values(steps)))(pick(players)));
        if (below(6) === 0)
          await world.passTime(pick([1, 2, 59, 60, 60, 600, 1799, 43_200, 86_399, 6 * 86_400]));
        if (turn % 50 === 0) expect(await audit(world.url)).toMatchObject(passes());
      }
      wallet.close();
      const whole = await newAuditor()(world.url);
      expect(whole).toMatchObject(passes('Conduct: [1-9]\\d+ rounds'));
      expect(conductOf(audit).openRounds.length).toBeLessThan(30);
    },
    600_000,
  );
});

describeOnServer('bets that race a control on two replicas', () => {
  const world = useReplicas();
  const staff = () => world.on(1, world.operator);
  const patch = ({ id }, body) => ok(staff().patch(`/v1/tables/${id}`, body));

  /** Each gives the caller that bets, and what stops it. */
  const CONTROLS = {
    'a self-exclusion': (player) => [
      player,
      () => ok(world.on(1, player).restrict(player, 'self-exclusion')),
    ],
    'suspensions and their liftings': (player) => [
      player,
      async () => {
        for (let turn = 0; turn < 4; turn++) {
          const { id } = await ok(staff().restrict(player, 'suspension'));
          await ok(staff().delete(`/v1/players/${player.id}/restrictions/${id}`));
        }
      },
    ],
    'a first maxStake': (player) => [player, () => staff().limit(player, { maxStake: 100 })],
    'a first loss limit': (player) => [player, () => staff().limit(player, { monthlyLoss: 5000 })],
    'the settlements under maxOpenRounds': async (player) => [
      player,
      () => staff().limit(player, { maxOpenRounds: 2 }),
    ],
    'pauses and their ends': (player, table) => [
      player,
      async () => {
        for (const paused of [true, false, true, false, true, false, true]) await patch(table, { paused });
      },
    ],
    'a retirement': (player, table) => [player, () => ok(staff().delete(`/v1/tables/${table.id}`))],
    'a new token': (player) => [player, () => staff().newToken(player)],
    "the revocation of a token's key": async (player) => {
      const key = await staff().newKey(['accounts']);
      return [await key.newToken(player), () => ok(staff().delete(`/v1/keys/${key.id}`))];
    },
    'the revocation of an acting key': async (player) => {
      const key = await staff().newKey(['play']);
      return [key.actingFor(player), () => ok(staff().delete(`/v1/keys/${key.id}`))];
    },
  };

  // A commit that is slow to end leaves the most room for a bet with a later time.
  beforeAll(() =>
    world.sql(`
      CREATE FUNCTION dawdle() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN PERFORM pg_sleep(0.03); RETURN NULL; END $$;
      CREATE TRIGGER dawdle AFTER INSERT ON operator_log EXECUTE FUNCTION dawdle()`),
  );

  test.each(Object.keys(CONTROLS))(
    '%s',
    async (name) => {
      const audit = newAuditor();
      let refusals = 0;
      for (let race = 0; race < sized(2, 8); race++) {
        const [player, table] = [await world.signUp(), await staff().table()];
        const [bettor, control] = await CONTROLS[name](player, table);
        const sessions = await times(6, (index) => world.on(index, bettor).open({ tableId: table.id }));
        let [bets, isOver] = [0, false];
        let start;
        const controlled = new Promise((resolve) => (start = resolve))
          .then(control)
          .finally(() => (isOver = true));
        await times(6, async (index) => {
          const caller = world.on(index, bettor);
          for (let further = 8; further > 0; further -= Number(isOver)) {
            const { ok: taken, status } = await caller.bet(sessions[index], betOf(200, LOSING));
            expect(status).toBeLessThan(500);
            if (++bets === 12) start();
            if (taken) await caller.act(sessions[index], 'stand');
            else refusals++;
          }
        });
        await controlled;
      }
      expect(refusals).toBeGreaterThan(0);
      expect(await audit(world.url)).toMatchObject(passes());
    },
    600_000,
  );

  describe('from a remembered session, on a replica whose clock lags', () => {
    let offset = 0;
    const passTwoSeconds = () =>
      world.sql(`CREATE OR REPLACE FUNCTION service_now() RETURNS timestamptz LANGUAGE sql AS
        $$ SELECT date_trunc('milliseconds', clock_timestamp() + interval '${(offset += 2)} seconds') $$`);

    test('a bet is not dated within the pause that it followed', async () => {
      const [player, table] = [await world.signUp(), await staff().table()];
      const session = await player.open({ tableId: table.id });
      await player.deal(session, LOSING, 'stand');
      await patch(table, { paused: true });
      await passTwoSeconds();
      await patch(table, { paused: false });
      await player.deal(session, LOSING, 'stand');
      expect(await newAuditor()(world.url)).toMatchObject(passes());
    });

    test('a bet is not dated before the settlement that made room for it', async () => {
      const player = await world.signUp();
      await staff().limit(player, { maxOpenRounds: 2 });
      const [session, elsewhere] = [await player.open(), world.on(1, player)];
      await player.deal(session, LOSING, 'stand');
      await elsewhere.deal(await elsewhere.open(), LOSING);
      const second = await elsewhere.deal(await elsewhere.open(), LOSING);
      await passTwoSeconds();
      await ok(elsewhere.act(second, 'stand'));
      await player.deal(session, LOSING, 'stand');
      expect(await newAuditor()(world.url)).toMatchObject(passes());
    });
  });
});
