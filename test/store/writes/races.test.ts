import pg from 'pg';
import { eventually, expectChainedLedger, keyed, ok, outcome, times } from '../../support/api.js';
import { describeOnServer, useReplicas } from '../../support/replicas.js';

const tally = (outcomes) =>
  outcomes.reduce((counts, name) => ({ ...counts, [name]: (counts[name] ?? 0) + 1 }), {});
const LOW_CARDS = ['2S', '9D', '3H', '8C', '2D', '2C', '2H'];

describeOnServer('races between two replicas', () => {
  const world = useReplicas();
  const on = (index, api) => world.on(index, api);

  /** Holds a wallet's lock until every request has decided and is waiting to commit, then runs `meanwhile` and lets go. */
  async function afterAllHaveDecided(player, requests, meanwhile) {
    const client = new pg.Client(world.databaseUrl);
    await client.connect();
    await client.query('BEGIN');
    await client.query('SELECT FROM accounts WHERE id = $1 FOR NO KEY UPDATE', [player.id]);
    const replies = Promise.all(requests.map((request) => request()));
    const waiting = `SELECT FROM pg_stat_activity WHERE wait_event_type = 'Lock' AND datname = current_database()`;
    await eventually(async () => (await world.sql(waiting)).length >= requests.length);
    await meanwhile?.(client);
    await client.query('COMMIT');
    await client.end();
    return replies;
  }

  test('twelve parallel bets that one balance can fund once', async () => {
    const player = await world.signUp();
    await ok(world.operator.transfer(player, 'withdrawal', 99_000));
    const sessions = await times(12, () => player.open());
    const outcomes = await times(12, (index) =>
      outcome(on(index, player).bet(sessions[index], { stackedCards: LOW_CARDS })),
    );
    expect(tally(outcomes)).toEqual({ 201: 1, '422 insufficient-funds': 11 });
    expect(await expectChainedLedger(player)).toHaveLength(3);
  });

  test.each([
    ['one key', () => [{}, keyed('hit')], { 200: 12 }],
    [
      'one expected version',
      (version) => [{ expectedVersion: version }],
      { 200: 1, '409 stale-version': 11 },
    ],
  ])('twelve parallel copies of one hit with %s take one card', async (_, guard, expected) => {
    const player = await world.signUp();
    const view = await player.deal(await player.open(), LOW_CARDS.join(' '));
    const replies = await times(12, (index) => on(index, player).act(view, 'hit', ...guard(view.version)));
    expect(tally(await Promise.all(replies.map(outcome)))).toEqual(expected);
    expect(new Set(replies.filter(({ ok }) => ok).map(({ text }) => text)).size).toBe(1);
    expect((await player.session(view)).round.seats[0].hands[0].cards).toEqual(['2S', '3H', '2D']);
  });

  test('an instant blackjack cannot be bet with chips that were just withdrawn', async () => {
    const player = await world.signUp();
    const session = await player.open();
    const [reply] = await afterAllHaveDecided(
      player,
      [() => player.bet(session, { stackedCards: ['AS', '6D', 'KH', '9C'] })],
      (client) =>
        client.query(
          `WITH emptied AS (UPDATE accounts SET balance = 0, last_sequence = 2 WHERE id = $1)
        INSERT INTO ledger VALUES ($1, 2, 'withdrawal', -100000, 0, NULL, NULL, service_now())`,
          [player.id],
        ),
    );
    expect(await outcome(reply)).toBe('422 insufficient-funds');
    expect(await player.session(session)).toMatchObject({ balance: 0, round: null });
  });

  test.each([
    ['deposit', 2000],
    ['withdrawal', 0],
  ])('a duplicate %s that was decided twice is applied once and replayed', async (type, balance) => {
    const player = await world.livePlayer(1000);
    const copies = [0, 1].map(
      (index) => () => on(index, world.operator).transfer(player, type, 1000, keyed(player.id)),
    );
    const replies = await afterAllHaveDecided(player, copies);
    expect(replies.map(({ status, body }) => [status, body.balanceAfter])).toEqual([
      [201, balance],
      [201, balance],
    ]);
    expect(replies.filter(({ headers }) => headers['idempotent-replayed'])).toHaveLength(1);
    expect(await expectChainedLedger(player)).toHaveLength(2);
  });

  test("each reply's balance is the one that its commit left", async () => {
    const player = await world.signUp();
    const sessions = await times(12, () => player.open());
    const views = await times(12, (index) =>
      ok(on(index, player).bet(sessions[index], { stackedCards: LOW_CARDS })),
    );
    const entries = await expectChainedLedger(player);
    for (const { balance, round } of views)
      expect(balance).toBe(entries.find(({ roundId }) => roundId === round.id).balanceAfter);
  });

  test('entries chain while one wallet plays and takes transfers on both replicas', async () => {
    const player = await world.livePlayer(1_000_000);
    await times(8, async (index) => {
      const session = await player.open();
      for (let round = 0; round < 8; round++) {
        await on(index, player).play(session);
        await ok(on(index + 1, world.operator).transfer(player, round % 2 ? 'deposit' : 'withdrawal', 10));
      }
    });
    const moments = (await expectChainedLedger(player)).map(({ createdAt }) => createdAt);
    expect(moments).toEqual(moments.toSorted());
  });

  test('a wallet that stays locked gets a 503, and holds up nobody else', async () => {
    const [held, free] = [await world.livePlayer(), await world.livePlayer()];
    const session = await held.open();
    let reply;
    await afterAllHaveDecided(held, [() => (reply = held.bet(session))], async () => {
      await free.play(await free.open());
      await reply;
    });
    expect([await outcome(reply), (await reply).headers['retry-after'], await held.balance()]).toEqual([
      '503 unavailable',
      '1',
      100_000,
    ]);
  });

  test('two players taking one seat', async () => {
    const [host, ...rivals] = await times(7, () => world.signUp());
    const session = await host.open({ shared: true });
    expect(tally(await times(6, (index) => outcome(on(index, rivals[index]).sit(session, 4))))).toEqual({
      201: 1,
      '409 seat-taken': 5,
    });
  });
});
