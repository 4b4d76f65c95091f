import { expectChainedLedger, keyed, ok, outcome, times } from '../../support/api.js';
import { describeOnServer, useReplicas } from '../../support/replicas.js';

describeOnServer("a replica's stale memory of a session", () => {
  const world = useReplicas();
  const LOW_CARDS = '2S 9D 3H 8C 2D 4C 5H';
  let here, there, operator, session;

  beforeEach(async () => {
    here = await world.signUp();
    [there, operator] = [world.on(1, here), world.on(1, world.operator)];
    session = await here.open();
  });
  afterEach(() => expectChainedLedger(here));

  test("loses none of the other replica's moves", async () => {
    const { version } = await here.deal(session, LOW_CARDS);
    await ok(there.act(session, 'hit'));
    expect(await outcome(here.act(session, 'hit', { expectedVersion: version }))).toBe('409 stale-version');
    expect(await outcome(here.act(session, 'double'))).toBe('409 illegal-action');
    const { round } = await ok(here.act(session, 'hit'));
    expect(round.seats[0].hands[0].cards).toEqual(['2S', '3H', '2D', '4C']);
  });

  test('neither plays a settled round again nor refuses the next bet', async () => {
    await here.deal(session, LOW_CARDS);
    await ok(there.act(session, 'stand'));
    expect(await outcome(here.act(session, 'stand'))).toBe('409 no-round');
    expect(await here.deal(session, LOW_CARDS)).toMatchObject({ balance: 98_000, round: { number: 2 } });
  });

  test("gives the other replica's reply to a key", async () => {
    await here.deal(session, LOW_CARDS);
    const first = await there.act(session, 'hit', {}, keyed('hit'));
    const again = await here.act(session, 'hit', {}, keyed('hit'));
    expect([again.headers['idempotent-replayed'], again.text]).toEqual(['true', first.text]);
  });

  test('is not written over another state with the same version, as after a restore', async () => {
    const [restored] = await world.sql('SELECT state FROM sessions WHERE id = $1', [session.id]);
    await here.deal(session, LOW_CARDS);
    await world.sql(`UPDATE sessions SET version = 0, state = $2, changed_at = $3 WHERE id = $1`, [
      session.id,
      restored.state,
      session.createdAt,
    ]);
    await ok(operator.delete(`/v1/sessions/${session.id}`));
    expect(await outcome(here.act(session, 'stand'))).toBe('409 session-closed');
  });

  test('pays a cash-out once, and tells every duplicate so, whatever its reason', async () => {
    const cashOut = (index) =>
      world
        .on(index, operator)
        .post(
          `/v1/players/${here.id}/transfers`,
          { type: 'withdrawal', all: true, reason: `Try ${index}` },
          keyed(here.id),
        );
    const replies = await times(12, (index) => ok(cashOut(index)));
    expect(replies.map(({ amount, sequence }) => [amount, sequence])).toEqual(Array(12).fill([-100_000, 2]));
  });

  test('takes no bet once the session is closed', async () => {
    await here.play(session);
    await ok(operator.delete(`/v1/sessions/${session.id}`));
    expect(await outcome(here.bet(session))).toBe('409 session-closed');
  });

  test.each([
    [200, 1000, 500],
    [200, 300, 300],
    [200, 100, 100],
    [1000, 200, 200],
    [0, 1000, 500],
  ])(
    'with %i chips remembered and %i held, insures a bet of 1000 for %i',
    async (remembered, held, insurance) => {
      await ok(operator.transfer(here, 'withdrawal', 99_000 - remembered));
      await here.deal(session, 'TS AD 9H 7C');
      await ok(
        operator.transfer(here, held > remembered ? 'deposit' : 'withdrawal', Math.abs(held - remembered)),
      );
      const { round, balance } = await ok(here.act(session, 'insurance'));
      expect([round.seats[0].insurance, balance]).toEqual([insurance, held - insurance]);
    },
  );

  test('deals no card of a lasting shoe twice', async () => {
    session = await here.open({ tableId: 'atlantic-city' });
    const rounds = [];
    for (const player of [here, here, there, here, there, there, here])
      rounds.push((await player.play(session)).round);
    await ok(there.delete(`/v1/sessions/${session.id}`));
    let dealt = 0;
    for (const round of rounds) {
      expect([round.shoe.firstCard, (await here.verification(round)).status]).toEqual([dealt, 'verified']);
      dealt += round.dealer.cards.length + round.seats[0].hands[0].cards.length;
    }
  });
});
