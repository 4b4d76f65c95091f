import { eventually, keyed, ok, outcome, passively, times } from '../../support/api.js';
import { useService } from '../../support/service.js';
import { watch, watchAs } from '../../support/stream.js';

const world = useService({ IDLE_SEAT_SECONDS: '86400' });
let host, guest, session;

/** With no peek and no insurance, only a blackjack for every seat settles a round at the deal. */
async function openTable(body) {
  const rules = { holeCard: 'no-peek-all-bets', insurance: false, evenMoney: false };
  const table = await world.operator.table({ rules, betSeconds: 600, turnSeconds: 600, ...body });
  session = await host.open({ tableId: table.id, shared: true });
  await ok(guest.sit(session));
}

async function dealUntilBothDecide() {
  for (;;) {
    await ok(host.bet(session));
    const view = await ok(guest.bet(session));
    if (view.round.seats.every(({ hands }) => hands[0].total < 21)) return view;
    await finishRound();
  }
}

async function finishRound() {
  for (const player of [host, guest, host]) await player.finish(await player.session(session));
  return host.session(session);
}

const sessionWhen = (holds) =>
  eventually(async () => {
    const view = await world.auditor.session(session);
    return holds(view) && view;
  });

beforeEach(async () => {
  [host, guest] = [await world.signUp('Host'), await world.signUp('Guest')];
  await openTable();
});

test('the lobby shows open shared sessions to players of their kind only', async () => {
  const [watcher, live] = [await world.signUp(), await world.livePlayer()];
  await host.open();
  const lobby = await watcher.all('/v1/sessions?shared=true');
  expect(lobby.map(({ id }) => id)).toEqual([session.id]);
  expect(lobby[0].seats).toEqual([
    { seat: 1, playerId: host.id, name: 'Host' },
    { seat: 2, playerId: guest.id, name: 'Guest' },
  ]);
  expect((await guest.all('/v1/sessions')).map(({ id }) => id)).toEqual([session.id]);
  expect(await live.all('/v1/sessions?shared=true')).toEqual([]);
  for (const request of [live.sit(session), live.bet(session), live.get(`/v1/sessions/${session.id}`)]) {
    expect(await outcome(request)).toBe('404 not-found');
  }
});

test('a round is dealt when every seat has a bet, from all the client seeds in seat order', async () => {
  const { version } = await ok(host.sit(session, 5));
  const open = await ok(guest.bet(session, { clientSeed: 'guest', expectedVersion: version }));
  expect(open).toMatchObject({
    balance: 99_000,
    round: { phase: 'betting', turn: null, dealer: { cards: [] } },
  });
  expect(await outcome(guest.bet(session))).toBe('409 round-in-progress');
  await ok(
    host.bet(session, { bets: [{ amount: 200, seat: 5 }], clientSeed: 'five', expectedVersion: version }),
  );
  const { round } = await ok(host.bet(session, { clientSeed: 'one', expectedVersion: version }));
  expect(round.shoe.clientSeed).toBe('one,guest,five');
  expect(round.seats.map(({ seat, bet }) => [seat, bet])).toEqual([
    [1, 1000],
    [2, 1000],
    [5, 200],
  ]);

  await finishRound();
  for (const player of [host, guest]) {
    expect((await player.lines('/v1/rounds/export')).map(({ id }) => id)).toEqual([round.id]);
    expect((await player.verification(round)).status).toBe('verified');
  }
  const watcher = await world.signUp();
  expect([
    await watcher.all('/v1/rounds'),
    (await watcher.all(`/v1/rounds?sessionId=${session.id}`)).length,
  ]).toEqual([[], 1]);
  expect((await world.auditor.read('/v1/reports/reconciliation?sandbox=true')).ok).toBe(true);
});

test('each wrong move at a shared table has its code', async () => {
  const watcher = await world.signUp();
  expect(await outcome(watcher.sit(session, 2))).toBe('409 seat-taken');
  expect(await outcome(guest.bet(session, { bets: [{ amount: 100, seat: 1 }] }))).toBe('409 seat-taken');
  expect(await outcome(watcher.bet(session))).toBe('403 forbidden');
  expect(await outcome(guest.leave(session, 1))).toBe('409 seat-taken');
  expect(await outcome(guest.leave(session, 7))).toBe('404 not-found');
  expect(await outcome(host.delete(`/v1/sessions/${session.id}`))).toBe('403 forbidden');
  expect(await outcome(host.sit(await host.open()))).toBe('403 forbidden');

  expect((await dealUntilBothDecide()).legalActions).toEqual([]);
  expect(await outcome(guest.act(session, 'stand'))).toBe('409 not-your-turn');
  expect(await outcome(guest.get(`/v1/sessions/${session.id}/advice`))).toBe('409 not-your-turn');
  expect(await outcome(guest.leave(session, 2))).toBe('409 round-in-progress');
  await ok(watcher.sit(session));
  expect(await outcome(watcher.bet(session))).toBe('409 round-in-progress');
});

test('leaving deals a round that waited for the seat, and leaving the last seat closes the session', async () => {
  await ok(host.bet(session));
  expect((await ok(guest.leave(session, 2))).round.phase).not.toBe('betting');
  await finishRound();
  expect(await ok(host.leave(session, 1))).toMatchObject({
    status: 'closed',
    shoe: { serverSeed: expect.any(String) },
  });
});

describe('timers', () => {
  test('the window deals without a seat, which is freed after three rounds', async () => {
    for (const seatsLeft of [2, 2, 1]) {
      await ok(host.bet(session));
      await world.passTime(601);
      await sessionWhen(({ round }) => round.phase !== 'betting');
      expect((await finishRound()).seats).toHaveLength(seatsLeft);
    }
  });

  test('a late decision is made for its seat alone, and marked automatic', async () => {
    await dealUntilBothDecide();
    let view = await host.session(session);
    // After a hit the seat has a whole new turn.
    for (let turns = 1; view.round.turn.seat === 1; turns++) {
      const before = view.version;
      await world.passTime(601);
      view = await sessionWhen(({ version }) => version > before);
      const decisions = view.round.events.filter(({ type }) => type === 'action');
      expect(decisions).toMatchObject(Array(turns).fill({ seat: 1, automatic: true }));
    }
    expect(view.round.turn.seat).toBe(2);
    expect((await guest.verification((await finishRound()).round)).status).toBe('verified');
  });

  test('an abandoned private round is played out and paid, counting from its last decision', async () => {
    session = await host.open();
    await world.passTime(80_000);
    await host.deal(session, 'TS TH AD QS 9H 7C', '', { bets: [{ amount: 1000 }, { amount: 1000 }] });
    const idle = await host.open();
    await world.passTime(10_000);
    const rescheduled = 'SELECT FROM sessions WHERE id = $1 AND due_at > service_now()';
    await eventually(async () => (await world.sql(rescheduled, [session.id])).rowCount);
    expect((await host.session(session)).round.phase).toBe('insurance');

    await world.passTime(80_000);
    const { round } = await sessionWhen(({ status }) => status === 'closed');
    const decisions = round.events.filter(({ automatic }) => automatic).map(({ action }) => action);
    expect(decisions).toEqual(['decline-insurance', 'decline-insurance', 'stand', 'stand']);
    expect(await host.balance()).toBe(102_000);
    await eventually(async () => (await host.session(idle)).shoe.serverSeed);
  });

  test("expired keys are purged, but not a transfer's", async () => {
    await ok(world.operator.transfer(host, 'deposit', 10, keyed('kept')));
    await ok(host.post('/v1/sessions', {}, keyed('purged')));
    await world.passTime(86_401);
    await eventually(
      async () => (await world.sql('SELECT FROM idempotency_keys WHERE reply IS NOT NULL')).rowCount === 0,
    );
    const again = await world.operator.transfer(host, 'deposit', 10, keyed('kept'));
    expect(again.headers['idempotent-replayed']).toBe('true');
  });
});

describe('streams', () => {
  test("each watcher gets every change in its own view, and never a secret or another's balance", async () => {
    await ok(world.operator.transfer(host, 'deposit', 777_000));
    const streams = [await watchAs(guest, session), await watchAs(world.operator, session)];
    const dealt = await dealUntilBothDecide();
    streams.push(await watchAs(await world.signUp(), session));
    const { rows } = await world.sql('SELECT state FROM sessions WHERE id = $1', [session.id]);
    for (const stream of streams) {
      const { round } = await stream.until(({ version }) => version === dealt.version);
      expect(round).toEqual(dealt.round);
      expect([round.dealer.cards.length, round.events.filter(({ card }) => card).length]).toEqual([1, 5]);
      expect(stream.text).not.toContain(JSON.parse(rows[0].state).shoe.serverSeed);
      expect(stream.text).not.toContain(`"balance":${await host.balance()}`);
    }

    const { version } = await ok(host.act(session, 'stand'));
    expect(await streams[0].until((view) => view.version === version)).toEqual(await guest.session(session));
    expect(streams[0].views().map((view) => view.version)).toEqual(
      await times(version, (index) => index + 1),
    );
    await ok(guest.act(session, passively((await guest.session(session)).legalActions)));
    await ok(world.operator.delete(`/v1/sessions/${session.id}`));
    await eventually(() => streams.every(({ ended }) => ended));
    expect(streams[2].views().at(-1).status).toBe('closed');
    expect((await watchAs(guest, session, { 'last-event-id': version + 2 })).status).toBe(204);
  });

  test('a ticket opens its own stream, again and again, until it expires', async () => {
    const { url } = await ok(guest.post(`/v1/sessions/${session.id}/tickets`));
    for (const stream of [await watch(url), await watch(url)]) {
      expect([(await stream.until(Boolean)).balance, stream.headers['access-control-allow-origin']]).toEqual([
        100_000,
        '*',
      ]);
      stream.close();
    }
    const elsewhere = [
      url.replace(session.id, (await guest.open()).id),
      url.replace('/events', ''),
      url.replace(guest.id, host.id),
    ];
    for (const other of elsewhere) expect((await watch(other)).status).toBe(401);
    await world.passTime(3601);
    expect((await watch(url)).status).toBe(401);
  });

  test('a stream ends when its token is replaced', async () => {
    const stream = await watchAs(guest, session);
    await ok(world.operator.post(`/v1/players/${guest.id}/tokens`));
    await ok(host.bet(session));
    await eventually(() => stream.ended);
    expect(stream.views()).toHaveLength(1);
  });

  test('a credential has at most 20 streams', async () => {
    const streams = await times(20, () => watchAs(guest, session));
    expect((await watchAs(guest, session)).status).toBe(429);
    streams.pop().close();
    await eventually(async () => (await watchAs(guest, session)).status === 200);
  });
});
