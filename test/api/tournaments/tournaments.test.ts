import { Api, eventually, freshKey, keyed, ok, outcome, sum, times } from '../../support/api.js';
import { useService } from '../../support/service.js';
import {
  enter,
  entering,
  HOUR,
  netOf,
  prizesByRule,
  termsAt,
  tournamentsOf,
  untilUnderWay,
} from '../../support/tournaments.js';
import { connectWallet } from '../../support/wallet.js';

const WAITS = { tournamentLookMs: 50, walletLookMs: 25, walletAnswerMs: 10_000, walletReplyMs: 10_000 };
const world = useService({ WEBHOOK_ALLOWED_HOSTS: '127.0.0.1' }, WAITS);
const { create, end, inSeconds, standings } = tournamentsOf(world);

const SMALL = { bets: [{ amount: 100 }] };
const pathOf = ({ id }) => `/v1/tournaments/${id}`;
const movements = async (player) => (await player.ledger()).map(({ type, amount }) => `${type} ${amount}`);

async function playerWith(fields) {
  const { token, id } = await ok(world.operator.post('/v1/players', { name: 'A member', ...fields }));
  const player = new Api(world.url, token, id);
  if (!fields.sandbox) await ok(world.operator.transfer(player, 'deposit', 1000));
  return player;
}

afterAll(() => wallet?.close());
let wallet;

describe('terms', () => {
  test.each([
    [{ prizePercents: [50, 30] }, '/prizePercents must add up to 100, not 80'],
    [{ prizePercents: [100, 0] }, 'index 1'],
    [{ prizePercents: [33.333, 66.667] }, 'at most two decimals'],
    [{ prizePercents: ['100'] }, 'in quotes'],
    [{ endsAt: '2001-01-01' }, '/endsAt must be in the future'],
    [{ endsAt: '2207-01-01' }, 'at most 366 days ahead'],
    [{ startsAt: '2207-01-01' }, '/endsAt must be after startsAt'],
    [{ startingChips: 99 }, "the table's smallest stake, 100"],
    [{ rounds: 0 }, '/rounds'],
    [{ entryFee: -1 }, '/entryFee'],
    [{ currency: 'XYZ' }, 'not registered'],
    [{ invited: ['external:nobody'] }, '/invited/0 names no player'],
  ])('%j is refused with its cause', async (changes, cause) => {
    const { status, body } = await world.operator.post(
      '/v1/tournaments',
      termsAt(await world.now(), changes),
    );
    expect([status, body.detail]).toEqual([400, expect.stringContaining(cause)]);
  });

  test('a player sees only those of its chips and brand to which it is invited', async () => {
    await ok(world.operator.post('/v1/currencies', { code: 'EUR', decimals: 2 }));
    const [plain, euro, branded, guest] = await Promise.all(
      [{}, { currency: 'EUR' }, { brand: 'club', externalId: 'Ann' }, { sandbox: true }].map(playerWith),
    );
    const all = [
      [await create({ prizePercents: [33.34, 33.33, 33.33] }), [plain, branded]],
      [await create({ currency: 'eur' }), [euro]],
      [await create({ brand: 'club' }), [branded]],
      [await create({ invited: ['external:Ann'] }), [branded]],
      [await create({ sandbox: true }), [guest]],
    ];
    for (const player of [plain, euro, branded, guest]) {
      const own = all.filter(([, players]) => players.includes(player)).map(([{ id }]) => id);
      expect((await player.all('/v1/tournaments?limit=1')).map(({ id }) => id)).toEqual(own.toReversed());
      for (const [tournament] of all.filter(([{ id }]) => !own.includes(id))) {
        const path = pathOf(tournament);
        for (const request of [
          player.get(path),
          player.get(`${path}/standings`),
          entering(player, tournament),
        ])
          expect(await outcome(request)).toBe('404 not-found');
      }
    }
    expect(await world.auditor.all('/v1/tournaments?currency=EUR&status=running')).toEqual([all[1][0]]);
    const stranger = termsAt(await world.now(), { invited: [guest.id] });
    expect((await world.operator.post('/v1/tournaments', stranger)).body.detail).toMatch('other chips');

    // Its chips are no money, so neither the table's currency nor the player's comes into its rounds.
    const view = await euro.play(await enter(euro, all[1][0]), SMALL);
    expect(view).toMatchObject({ currency: null, sandbox: false, round: { tournamentId: all[1][0].id } });
    expect(await euro.balance()).toBe(500);
    const table = (player, id) => outcome(player.get(`/v1/tables/${id}`));
    expect([await table(euro, 'classic'), await table(euro, 'european')]).toEqual(['200', '404 not-found']);

    const [[open]] = all;
    await enter(plain, open);
    await ok(world.operator.delete(pathOf(open)));
    for (const [player, expected] of [
      [plain, '200'],
      [branded, '404 not-found'],
    ]) {
      expect(await outcome(player.get(`${pathOf(open)}/standings`))).toBe(expected);
      expect((await player.all('/v1/tournaments')).some(({ id }) => id === open.id)).toBe(player === plain);
    }
  });
});

describe('play', () => {
  test('fees make the pool, the most chips win, and unplayed rounds cost the minimum bet', async () => {
    const tournament = await create({ tableId: 'single-deck', addedPrize: 1001, rounds: 4 });
    const players = await times(4, (index) => world.livePlayer(700, `Entrant ${index}`));
    const scores = [];
    for (const [index, player] of players.entries()) {
      const entry = await ok(entering(player, tournament));
      expect(entry).toEqual({
        playerId: player.id,
        sessionId: entry.sessionId,
        chips: 10_000,
        roundsLeft: 4,
      });
      let view = await player.session({ id: entry.sessionId });
      for (let chips = 10_000, round = 0; round < [4, 2, 0, 0][index]; round++) {
        view = await player.play(view);
        chips += netOf(view);
        expect(view).toMatchObject({ balance: chips, roundsLeft: 3 - round });
      }
      expect([view.status, view.closedBecause]).toEqual(index ? ['open', null] : ['closed', 'played-out']);
      scores.push({
        playerId: player.id,
        name: `Entrant ${index}`,
        chips: view.balance,
        roundsLeft: view.roundsLeft,
      });
      expect(await movements(player)).toEqual(['deposit 700', 'entry-fee -500']);
    }
    const ranked = (rows) =>
      rows
        .toSorted((a, b) => b.chips - a.chips)
        .map((row) => ({ ...row, rank: 1 + rows.filter(({ chips }) => chips > row.chips).length }));
    const live = ranked(scores).map((row) => ({ ...row, prize: null }));
    expect(await players[3].all(`${pathOf(tournament)}/standings?limit=1`)).toEqual(live);
    expect((await players[3].read(`${pathOf(tournament)}/standings?limit=1&playerId=me`)).player).toEqual(
      live.find(({ playerId }) => playerId === players[3].id),
    );

    const final = ranked(scores.map((row) => ({ ...row, chips: row.chips - 100 * row.roundsLeft })));
    const prizes = prizesByRule(
      3001,
      [50, 30, 20],
      final.map(({ chips }) => chips),
    );
    expect(await end(tournament)).toEqual(final.map((row, place) => ({ ...row, prize: prizes[place] })));
    for (const player of players)
      expect(await player.balance()).toBe(
        200 + prizes[final.findIndex(({ playerId }) => playerId === player.id)],
      );
    expect(await players[3].read(pathOf(tournament))).toMatchObject({ pool: 3001, entry: { chips: 9600 } });
  });

  test("an entry's session is in its player's list, whatever the currency of the fee", async () => {
    await ok(world.operator.post('/v1/currencies', { code: 'GEM', decimals: 0 }));
    for (const chips of [{}, { sandbox: true }, { currency: 'GEM' }]) {
      const [player, tournament] = [await playerWith(chips), await create(chips)];
      const { sessionId } = await ok(entering(player, tournament));
      expect(await player.all('/v1/sessions?status=open')).toMatchObject([
        { id: sessionId, tournamentId: tournament.id },
      ]);
    }
  });

  test('an entry is made once, and a retry gives the first replies', async () => {
    const [tournament, player] = [await create({ rounds: 50 }), await world.livePlayer()];
    const first = await ok(entering(player, tournament, keyed('in')));
    const session = { id: first.sessionId };
    const dealt = await ok(player.bet(session, SMALL, keyed('bet')));
    await player.finish(dealt);
    await player.play(session);
    expect(await ok(entering(player, tournament, keyed('in')))).toEqual(first);
    expect(await ok(player.bet(session, SMALL, keyed('bet')))).toEqual(dealt);
    expect(await outcome(entering(player, tournament))).toBe('409 already-exists');
    expect(await player.balance()).toBe(99_500);
  });

  test('the session has one seat, no stacked cards, no advice, and nobody can close it', async () => {
    const [tournament, player] = [await create({ sandbox: true, rounds: 50 }), await world.signUp()];
    const session = await enter(player, tournament);
    const path = `/v1/sessions/${session.id}`;
    const refusals = [
      [player.bet(session, { stackedCards: ['AS', '9D', 'KH'] }), '403 forbidden'],
      [player.bet(session, { bets: [{ amount: 100 }, { amount: 100 }] }), '422 bet-out-of-limits'],
      [player.bet(session, { bets: [{ amount: 10_100 }] }), '422 insufficient-funds'],
      [player.delete(path), '403 forbidden'],
      [world.operator.delete(`${path}?finish=true`), '403 forbidden'],
    ];
    for (const [request, expected] of refusals) expect(await outcome(request)).toBe(expected);
    await player.play(session, { bets: [{ amount: 100, seat: 4 }] });
    const view = await untilUnderWay(player, session);
    expect(view.shoe.unseen).toBeUndefined();
    expect(await outcome(player.get(`${path}/advice`))).toBe('403 forbidden');
    expect(await player.read(`/v1/rounds/${view.round.id}`)).toEqual(view.round);
    const { round } = await player.finish(view);
    expect(await outcome(player.get(`/v1/rounds/${round.id}/review`))).toBe('403 forbidden');
    await end(tournament);
    expect((await player.read(`/v1/rounds/${round.id}/review`)).decisions.length).toBeGreaterThan(0);
  });

  test('the session closes when its chips cannot cover a bet, and offers nothing that they cannot', async () => {
    const [tournament, player] = [
      await create({ rounds: 1000, startingChips: 100 }),
      await world.livePlayer(),
    ];
    const session = await enter(player, tournament);
    let view = await player.session(session);
    while (view.status === 'open') {
      const amount = Math.min(view.balance - (view.balance % 100), 50_000);
      view = await ok(player.bet(session, { bets: [{ amount }] }));
      if (view.balance < amount) expect(view.legalActions).not.toContain('double');
      view = await player.finish(view, (actions) => actions.find((action) => /^(hit|decline)/.test(action)));
    }
    expect([view.closedBecause, view.balance < 100]).toEqual(['played-out', true]);
    expect(await outcome(player.bet(session, SMALL))).toBe('409 session-closed');
    expect(await end(tournament)).toMatchObject([{ chips: 0, prize: 500 }]);
  });

  test('bets are taken only in the open hours, and a round under way is played out at the end', async () => {
    const days = { startsAt: await inSeconds(600), endsAt: await inSeconds(72 * HOUR), rounds: 50 };
    const [tournament, player] = [await create(days), await world.livePlayer()];
    const session = await enter(player, tournament);
    expect(tournament.status).toBe('scheduled');
    expect(await outcome(player.bet(session))).toBe('409 tournament-not-open');
    await world.passTime(600);
    const { round, balance, roundsLeft } = await untilUnderWay(player, session);

    // Long enough for any other session to be abandoned.
    const other = await player.open();
    await world.passTime(48 * HOUR);
    await eventually(async () => (await player.session(other)).status === 'closed');
    expect((await player.session(session)).round).toEqual({ ...round, deadline: tournament.endsAt });

    const [row] = await end(tournament);
    const view = await player.session(session);
    expect(view.closedBecause).toBe('tournament-end');
    expect(view.round.events).toContainEqual(expect.objectContaining({ automaticBecause: 'tournament-end' }));
    const chips = balance + view.round.seats[0].payout - 100 * (roundsLeft - 1);
    expect([row.chips, view.balance, row.roundsLeft]).toEqual([chips, chips, roundsLeft - 1]);
    for (const request of [player.bet(session), entering(await world.livePlayer(), tournament)])
      expect(await outcome(request)).toBe('409 tournament-not-open');
  });

  test('one that nobody entered finishes, and one that nobody played is shared by all, over many steps', async () => {
    const [empty, idle] = [
      await create({ addedPrize: 9 }),
      await create({ entryFee: 0, addedPrize: 1000, sandbox: true }),
    ];
    const players = await times(103, () => world.signUp());
    for (const player of players) await ok(entering(player, idle));
    expect(await end(empty)).toEqual([]);
    // 1,000 is 9 for each of 103, and 73 over.
    expect((await end(idle)).map(({ rank, playerId, prize }) => [rank, playerId, prize])).toEqual(
      players.map(({ id }, place) => [1, id, place < 73 ? 10 : 9]),
    );
    expect(await players[102].balance()).toBe(100_009);
  });
});

describe('protection', () => {
  test('the fee is a stake for loss limits, and the rounds meet no limit', async () => {
    const player = await world.livePlayer(5000);
    await player.limit(player, { dailyLoss: 550, maxStake: 100, maxOpenRounds: 1, minRoundSeconds: 60 });
    const [first, second] = [await create({ rounds: 50 }), await create()];
    const session = await enter(player, first);
    expect((await entering(player, second)).body).toMatchObject({ code: 'limit-reached', remaining: 50 });
    await player.play(session, { bets: [{ amount: 2000 }] });
    await untilUnderWay(player, session);
    const { body } = await player.bet(await player.open(), SMALL);
    expect(body).toMatchObject({ limit: 'dailyLoss', remaining: 50 });
    expect(await player.read('/v1/players/me')).toMatchObject({ balance: 4500, openStakes: 0 });
    expect((await entering(await world.livePlayer(499), second)).body).toMatchObject({
      code: 'insufficient-funds',
      needed: 500,
    });
  });

  test('an entrant excluded half-way finishes its round, bets no more, and is still paid', async () => {
    const [tournament, player] = [await create({ rounds: 50 }), await world.livePlayer(1000)];
    const session = await enter(player, tournament);
    const view = await untilUnderWay(player, session);
    await ok(player.restrict(player, 'self-exclusion'));
    await player.finish(view);
    for (const request of [player.bet(session), entering(player, await create())])
      expect(await outcome(request)).toBe('403 player-restricted');
    await end(tournament);
    expect(await player.balance()).toBe(1000);
  });

  test('a live entrant cannot be erased until it is paid, and a guest that is keeps its place', async () => {
    const [live, free] = [await create(), await create({ sandbox: true, rounds: 50 })];
    const [player, guest] = [await world.livePlayer(500), await world.signUp('Soon gone')];
    const erase = ({ id }) => world.operator.delete(`/v1/players/${id}`);
    await enter(player, live);
    await untilUnderWay(guest, await enter(guest, free));
    expect((await erase(player)).body).toMatchObject({
      code: 'not-erasable',
      detail: expect.stringContaining(live.id),
    });
    await ok(erase(guest));
    expect(await end(free)).toMatchObject([{ playerId: guest.id, name: '', prize: 500 }]);
    await end(live);
    await ok(world.operator.cashOut(player));
    await ok(erase(player));
  });

  test('its table can be paused, and not retired before the end', async () => {
    const { id: tableId } = await world.operator.table();
    const [tournament, player] = [await create({ tableId }), await world.livePlayer()];
    const session = await enter(player, tournament);
    expect(await outcome(world.operator.delete(`/v1/tables/${tableId}`))).toBe('409 tournament-under-way');
    await ok(world.operator.patch(`/v1/tables/${tableId}`, { paused: true }));
    for (const request of [player.bet(session), entering(await world.livePlayer(), tournament)])
      expect(await outcome(request)).toBe('409 table-paused');
    await end(tournament);
    await ok(world.operator.delete(`/v1/tables/${tableId}`));
  });
});

describe('cancelling', () => {
  test('refunds every fee once, gives the limit back, and closes the sessions', async () => {
    const [tournament, player] = [await create({ addedPrize: 99 }), await world.livePlayer(1000)];
    await player.limit(player, { dailyLoss: 500 });
    const session = await enter(player, tournament);
    for (const reply of await times(2, () => ok(world.operator.delete(pathOf(tournament)))))
      expect(reply.status).toBe('cancelled');
    expect(await movements(player)).toEqual(['deposit 1000', 'entry-fee -500', 'refund 500']);
    expect((await player.session(session)).status).toBe('closed');
    for (const request of [player.bet(session), entering(await world.livePlayer(), tournament)])
      expect(await outcome(request)).toBe('409 tournament-not-open');
    expect(await standings(tournament)).toMatchObject([{ chips: 10_000, prize: null }]);
    await enter(player, await create());
  });

  test('is refused after the first bet, and after the end', async () => {
    const [played, unplayed, player] = [await create(), await create(), await world.livePlayer()];
    await ok(player.bet(await enter(player, played)));
    expect([unplayed.hasBets, (await world.auditor.read(pathOf(played))).hasBets]).toEqual([false, true]);
    expect(await outcome(world.operator.delete(pathOf(played)))).toBe('409 tournament-under-way');
    await end(unplayed);
    expect(await outcome(world.operator.delete(pathOf(unplayed)))).toBe('409 tournament-not-open');
  });
});

describe('with a wallet', () => {
  beforeAll(async () => (wallet = await connectWallet(world.operator)));
  const callsOf = (player) =>
    wallet.calls.filter(({ playerId, type }) => playerId === player.id && type !== 'balance');

  test('the fee is one debit, the rounds call nobody, and each entrant gets one credit', async () => {
    const tournament = await create({ prizePercents: [100], rounds: 50, startingChips: 5000 });
    const [winner, loser] = await times(2, () => wallet.newPlayer(800));
    const key = freshKey();
    await times(2, () => ok(entering(loser, tournament, key)));
    // The idle entrant ends with nothing, so the other plays until it is sure to end with more.
    const session = await enter(winner, tournament);
    let view;
    do view = await winner.play(session, SMALL);
    while (view.balance <= 100 * view.roundsLeft);

    await end(tournament);
    const round = `tournament:${tournament.id}`;
    await eventually(() => callsOf(winner).length + callsOf(loser).length === 4);
    for (const [player, prize] of [
      [winner, 1000],
      [loser, 0],
    ]) {
      expect(callsOf(player)).toMatchObject([
        { type: 'debit', for: 'entry-fee', amount: 500, round, tableId: 'classic' },
        { type: 'credit', amount: prize, round, roundId: null },
      ]);
      expect(wallet.balanceOf(player)).toBe(300 + prize);
    }
    expect(await movements(winner)).toEqual([
      'wallet-debit 500',
      'entry-fee -500',
      'prize 1000',
      'wallet-credit -1000',
    ]);
  });

  test('of two that pay for the last seat one gets its fee back, and a cancelling refunds the other', async () => {
    const tournament = await create({ maxEntrants: 1 });
    const players = await times(2, () => wallet.newPlayer(800));
    wallet.intercept = async ({ type }, { answer }) => {
      if (type === 'debit') await eventually(() => players.every((player) => callsOf(player).length > 0));
      return answer();
    };
    const outcomes = await times(2, (index) => outcome(entering(players[index], tournament)));
    wallet.intercept = undefined;
    expect(outcomes.toSorted()).toEqual(['201', '409 tournament-full']);
    const inWallets = () => sum(players.map((player) => wallet.balanceOf(player)));
    expect(inWallets()).toBe(1100);
    await ok(world.operator.delete(pathOf(tournament)));
    await eventually(() => inWallets() === 1600);
  });

  test('a debit for `current` goes back if that has meanwhile become a tournament', async () => {
    const [tournament, player] = [await create({ entryFee: 0 }), await wallet.newPlayer(5000)];
    await player.open();
    wallet.intercept = async ({ type }, { answer }) => (
      type === 'debit' && (await enter(player, tournament)),
      answer()
    );
    expect(await outcome(player.bet({ id: 'current' }))).toBe('409 stale-version');
    wallet.intercept = undefined;
    expect([wallet.balanceOf(player), await player.ledger()]).toEqual([5000, []]);
  });

  test('a wallet with too little enters nobody', async () => {
    const [tournament, player] = [await create(), await wallet.newPlayer(499)];
    expect(await outcome(entering(player, tournament))).toBe('422 insufficient-funds');
    expect(await standings(tournament)).toEqual([]);
  });
});
