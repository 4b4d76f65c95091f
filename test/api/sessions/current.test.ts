import { keyed, ok, outcome, times } from '../../support/api.js';
import { describeOnServer, useReplicas } from '../../support/replicas.js';
import { useService } from '../../support/service.js';
import { newTournament } from '../access/player-requests.js';

const CURRENT = { id: 'current' };
const HARD_16 = 'TS 9D 6H 8C';
const close = (player, { id }, headers) => player.delete(`/v1/sessions/${id}`, undefined, headers);
const currentOf = async (player) => (await player.session(CURRENT)).id;

describe('on one replica', () => {
  const world = useService();
  const resume = (player, body, headers) => player.post('/v1/sessions', { resume: true, ...body }, headers);

  test('current is where the player last sat, bet or acted, and falls back as sessions close', async () => {
    const player = await world.signUp();
    expect(await outcome(player.bet(CURRENT))).toBe('404 not-found');
    const [first, second, third] = [await player.open(), await player.open(), await player.open()];
    expect(await currentOf(player)).toBe(third.id);
    await player.deal(first, HARD_16);
    expect(await currentOf(player)).toBe(first.id);
    await player.play(second);
    expect(await currentOf(player)).toBe(second.id);
    await ok(player.act(first, 'stand'));
    // Neither a read nor a refused move counts.
    await player.session(third);
    expect(await outcome(player.act(third, 'hit'))).toBe('409 no-round');
    expect(await player.all('/v1/rounds?sessionId=CURRENT')).toMatchObject([{ sessionId: first.id }]);
    expect(await outcome(world.operator.get('/v1/sessions/current'))).toBe('404 not-found');

    for (const { id } of [first, second, third]) expect((await ok(close(player, CURRENT))).id).toBe(id);
    for (const path of ['sessions/current', 'rounds?sessionId=current'])
      expect(await outcome(player.get(`/v1/${path}`))).toBe('404 not-found');
  });

  test('a move goes to the new current session, and not to the one that the replica remembers', async () => {
    const player = await world.signUp();
    await player.play(await player.open());
    const { id } = await player.open();
    expect((await player.deal(CURRENT, HARD_16)).id).toBe(id);
    await ok(player.get('/v1/sessions/current/advice'));
  });

  test('a shared session is current while the player has a seat there, whatever others do', async () => {
    const [player, host] = [await world.signUp(), await world.signUp()];
    const [own, shared] = [await player.open(), await host.open({ shared: true })];
    await ok(player.sit(shared, 2));
    await ok(player.sit(CURRENT, 3));
    await ok(player.leave(CURRENT, 2));
    expect(await currentOf(player)).toBe(shared.id);
    await ok(player.leave(CURRENT, 3));
    expect(await currentOf(player)).toBe(own.id);

    await ok(player.sit(shared, 2));
    await player.play(own);
    await ok(host.bet(CURRENT));
    expect([await currentOf(player), await currentOf(host)]).toEqual([own.id, shared.id]);
  });

  test('a retry gets the first reply, after current has moved and after it has closed', async () => {
    const player = await world.signUp();
    await player.open();
    const bet = () => ok(player.bet(CURRENT, { stackedCards: HARD_16.split(' ') }, keyed('bet')));
    const placed = await bet();
    const other = await player.open({ shared: true });
    expect(await bet()).toEqual(placed);
    await player.play(await player.finish(placed));
    const closed = await ok(close(player, CURRENT, keyed('close')));
    expect(await ok(close(player, CURRENT, keyed('close')))).toEqual(closed);
    expect(await player.session(CURRENT)).toMatchObject({ id: other.id, version: 0 });

    await ok(player.leave(other, 1));
    expect([await bet(), await ok(close(player, CURRENT, keyed('close')))]).toEqual([placed, closed]);
    expect(await outcome(player.act(CURRENT, 'hit', {}, keyed('bet')))).toBe('422 idempotency-key-reused');
  });

  test("playing on in one session does not write the player's row, and closed sessions leave it", async () => {
    const player = await world.signUp();
    const row = async () =>
      (
        await world.sql('SELECT xmin::text, recent_sessions::text[] AS ids FROM players WHERE id = $1', [
          player.id,
        ])
      ).rows[0];
    await ok(close(player, await player.open()));
    const session = await player.open();
    const before = await row();
    expect(before.ids).toEqual([session.id]);
    for (const named of [session, CURRENT]) await player.play(named);
    expect(await row()).toEqual(before);
  });

  test('resume gives the open private session at that table, and makes it current', async () => {
    const player = await world.signUp();
    await player.open({ shared: true });
    const opened = await resume(player, {}, keyed('opening'));
    const dealt = await player.deal(opened.body, HARD_16);
    const elsewhere = await resume(player, { tableId: 'las-vegas' });
    const resumed = await resume(player, { tableId: 'classic' }, keyed('resuming'));
    expect([opened.status, elsewhere.status, resumed.status]).toEqual([201, 201, 200]);
    expect([resumed.body, await currentOf(player)]).toEqual([dealt, dealt.id]);

    await ok(close(player, await player.finish(dealt)));
    const retries = [
      await resume(player, {}, keyed('opening')),
      await resume(player, { tableId: 'classic' }, keyed('resuming')),
    ];
    expect(retries.map(({ status, body }) => [status, body])).toEqual([
      [201, opened.body],
      [200, dealt],
    ]);
    expect(await outcome(resume(player))).toBe('201');
    expect((await resume(player, { shared: true })).body).toMatchObject({
      status: 400,
      errors: [{ pointer: '/resume' }],
    });
  });

  test("a tournament's session becomes current, and is never resumed", async () => {
    const player = await world.signUp();
    const { sessionId } = await ok(
      player.post(`/v1/tournaments/${(await newTournament(world.operator)).id}/entries`),
    );
    expect((await player.play(CURRENT)).id).toBe(sessionId);
    const { status, body } = await resume(player);
    expect([status, await currentOf(player)]).toEqual([201, body.id]);
  });

  test('of several at one table, resume gives the one last played', async () => {
    const player = await world.signUp();
    const [first, second] = [await player.open(), await player.open()];
    expect((await ok(resume(player))).id).toBe(second.id);
    await player.play(first);
    expect((await ok(resume(player))).id).toBe(first.id);
  });
});

describeOnServer('on two replicas', () => {
  const world = useReplicas();

  test('each sees at once where the other has moved current', async () => {
    const here = await world.signUp();
    const there = world.on(1, here);
    const [first, second] = [await here.open(), await here.open()];
    await here.deal(first, HARD_16);
    await there.deal(second, HARD_16);
    expect((await ok(here.act(CURRENT, 'stand'))).id).toBe(second.id);
    expect((await here.session(first)).legalActions).toContain('stand');
  });

  test('resumes at the same moment open one session', async () => {
    const player = await world.signUp();
    const replies = await times(8, (index) => world.on(index, player).post('/v1/sessions', { resume: true }));
    expect(replies.map(({ status }) => status).sort()).toEqual([...Array(7).fill(200), 201]);
    expect(new Set(replies.map(({ body }) => body.id)).size).toBe(1);
    expect(await player.all('/v1/sessions')).toHaveLength(1);
  });
});
