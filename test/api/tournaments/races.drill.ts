// Two replicas, as processes, so that they can be killed.
import pg from 'pg';
import { eventually, ok, outcome, sum, times } from '../../support/api.js';
import { passes, useAuditors } from '../../support/auditing.js';
import { sized } from '../../support/drill.js';
import { serve } from '../../support/process.js';
import { describeOnServer, useReplicaProcesses } from '../../support/replicas.js';
import { enter, entering, prizesByRule, termsAt } from '../../support/tournaments.js';
import { connectWallet } from '../../support/wallet.js';

const ENV = { WEBHOOK_ALLOWED_HOSTS: '127.0.0.1' };
const TRIES = sized(10, 100);
const SMALL = { bets: [{ amount: 100 }] };
const newAuditor = useAuditors();

describeOnServer('tournaments on two replicas', () => {
  const world = useReplicaProcesses(ENV);
  const now = async () => (await world.sql('SELECT service_now() AS now'))[0].now.toISOString();
  const create = async (changes) => ok(world.operator.post('/v1/tournaments', termsAt(await now(), changes)));
  const read = ({ id }, auditor = world.auditor) => auditor.read(`/v1/tournaments/${id}`);
  const untilFinished = (tournament, auditor) =>
    eventually(async () => (await read(tournament, auditor)).status === 'finished');
  const standings = ({ id }, auditor = world.auditor) =>
    auditor.all(`/v1/tournaments/${id}/standings?limit=200`);

  async function moveClockTo(time) {
    const [{ seconds }] = await world.sql(
      'SELECT extract(epoch FROM $1::timestamptz - clock_timestamp()) AS seconds',
      [time],
    );
    await world.sql(`CREATE OR REPLACE FUNCTION service_now() RETURNS timestamptz LANGUAGE sql AS
      $$ SELECT date_trunc('milliseconds', clock_timestamp() + interval '${seconds} seconds') $$`);
  }

  test('the last seat goes to one player, and one player gets one seat', async () => {
    for (let attempt = 0; attempt < TRIES; attempt++) {
      const [narrow, wide] = [await create({ maxEntrants: 1 }), await create()];
      const players = await times(4, () => world.livePlayer(1000));
      const outcomes = await times(4, (index) => outcome(entering(world.on(index, players[index]), narrow)));
      expect(outcomes.toSorted()).toEqual(['201', ...Array(3).fill('409 tournament-full')]);
      const repeats = await times(4, (index) => outcome(entering(world.on(index, players[0]), wide)));
      expect(repeats.toSorted()).toEqual(['201', ...Array(3).fill('409 already-exists')]);
      expect(sum(await times(4, (index) => players[index].balance()))).toBe(3000);
    }
  });

  test('of a first bet and a cancelling only one happens, and a late entry loses no fee', async () => {
    for (let attempt = 0; attempt < TRIES; attempt++) {
      const [tournament, [bettor, late]] = [await create(), await times(2, () => world.livePlayer(500))];
      const session = await enter(bettor, tournament);
      const [cancelling, bet] = await Promise.all([
        outcome(world.on(attempt, world.operator).delete(`/v1/tournaments/${tournament.id}`)),
        outcome(world.on(attempt + 1, bettor).bet(session)),
        entering(late, tournament),
      ]);
      const isCancelled = cancelling === '200';
      expect([cancelling, bet]).toEqual(
        isCancelled ? ['200', '409 tournament-not-open'] : ['409 tournament-under-way', '201'],
      );
      expect([await bettor.balance(), await late.balance()]).toEqual(isCancelled ? [500, 500] : [0, 0]);
    }
  });

  test('of an entry and an erasure only one happens', async () => {
    const tournament = await create({ entryFee: 0, addedPrize: 100 });
    for (let attempt = 0; attempt < TRIES; attempt++) {
      const player = await world.livePlayer(0);
      const [entry, erasure] = await Promise.all([
        entering(world.on(attempt, player), tournament),
        world.on(attempt + 1, world.operator).delete(`/v1/players/${player.id}`),
      ]);
      expect([entry.status, erasure.status]).toEqual(entry.ok ? [201, 409] : [401, 200]);
    }
  });

  test('each bet at the closing second either counts or is refused', async () => {
    const tournament = await create({ rounds: 1000, startingChips: 1_000_000 });
    const players = await times(12, () => world.livePlayer(500));
    const sessions = await times(12, (index) => enter(players[index], tournament));
    await moveClockTo(new Date(Date.parse(tournament.endsAt) - 1500));
    const accepted = await times(12, async (index) => {
      const roundIds = [];
      for (let view = { legalActions: [] }, turn = 0; ; turn++) {
        const [player, action] = [
          world.on(turn, players[index]),
          view.legalActions.find((each) => /^(stand|decline)/.test(each)),
        ];
        const { ok: isMade, body } = await (action
          ? player.act(sessions[index], action)
          : player.bet(sessions[index], SMALL));
        if (!isMade) return expect(body.code).toBe('tournament-not-open') ?? roundIds;
        if (!action) roundIds.push(body.round.id);
        view = body;
      }
    });

    await untilFinished(tournament);
    const rows = await standings(tournament);
    for (const [index, player] of players.entries()) {
      const rounds = (await player.all('/v1/rounds?limit=200')).reverse();
      expect(rounds.map(({ id }) => id)).toEqual(accepted[index]);
      expect(rounds.filter(({ startedAt }) => startedAt >= tournament.endsAt)).toEqual([]);
      const net = sum(rounds.map(({ seats: [{ payout, wagered }] }) => payout - wagered));
      expect(rows.find(({ playerId }) => playerId === player.id).chips).toBe(
        1_000_000 + net - 100 * (1000 - rounds.length),
      );
    }
    expect(accepted.flat().length).toBeGreaterThan(0);
    expect(sum(rows.map(({ prize }) => prize))).toBe(6000);
  });

  // Last, since it ends both replicas.
  test('a kill during the payout leaves each prize paid once', async () => {
    const wallet = await connectWallet(world.operator);
    const percents = [40, 20, 10, ...Array(30).fill(1)];
    const tournament = await create({ prizePercents: percents, addedPrize: 1_000_003, rounds: 1 });
    const players = [];
    while (players.length < 260) {
      const some = await times(20, (index) => (index % 2 ? wallet.newPlayer(500) : world.livePlayer(500)));
      await times(20, (index) => enter(world.on(index, some[index]), tournament));
      players.push(...some);
    }
    // All are tied, so all have a prize, in the order of their entries. The second step will wait for this account.
    const blocker = new pg.Client(world.databaseUrl);
    await blocker.connect();
    await blocker.query('BEGIN');
    await blocker.query('SELECT FROM accounts WHERE id = $1 FOR NO KEY UPDATE', [
      (await standings(tournament))[150].playerId,
    ]);
    await moveClockTo(tournament.endsAt);
    const paid = async () =>
      (await world.sql('SELECT paid FROM tournaments WHERE id = $1', [tournament.id]))[0].paid;
    const isWaiting = async () =>
      (
        await world.sql(
          `SELECT FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'`,
        )
      ).length > 0;
    await eventually(async () => (await paid()) === 100 && isWaiting());
    expect(await read(tournament)).toMatchObject({ status: 'running' });
    expect((await standings(tournament))[0].prize).toBeNull();
    expect(await world.auditor.read('/v1/reports/reconciliation')).toMatchObject({ ok: true });
    await Promise.all(world.replicas.splice(0).map((replica) => replica.kill()));
    // A killed replica's statement may still commit now, with nobody to hear of it.
    await blocker.end();

    world.replicas.push(...(await times(2, () => serve({ ...ENV, DATABASE_URL: world.databaseUrl }))));
    const { url } = world.replicas[0];
    const auditor = world.auditor.at(url);
    await untilFinished(tournament, auditor);
    await eventually(
      async () => (await auditor.all(`/v1/wallets/${wallet.id}/transactions?state=pending`)).length === 0,
    );
    const rows = await standings(tournament, auditor);
    const prizes = prizesByRule(1_130_003, percents, Array(260).fill(9900));
    expect(rows.map(({ prize }) => prize)).toEqual(prizes);
    const balanceOf = (player) =>
      wallet.balances.has(player.id) ? wallet.balanceOf(player) : player.at(url).balance();
    for (const [place, { playerId }] of rows.entries())
      expect(await balanceOf(players.find(({ id }) => id === playerId))).toBe(prizes[place]);
    expect(await auditor.read('/v1/reports/reconciliation')).toMatchObject({ ok: true, owedToWallets: 0 });
    expect(await newAuditor()(url)).toMatchObject(passes());
    wallet.close();
  }, 120_000);
});
