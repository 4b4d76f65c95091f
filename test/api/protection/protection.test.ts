import { bodyOf, keyed, ok, outcome } from '../../support/api.js';
import { ACE_UP, betOf, EIGHTS, LOSING, WINNING } from '../../support/hands.js';
import { useService } from '../../support/service.js';

const world = useService({ ABANDON_SECONDS: '31536000' });
const HOUR = 3600;
let player, operator, session;

const inSeconds = async (seconds) => new Date(Date.parse(await world.now()) + seconds * 1000).toISOString();
const limits = () => player.read('/v1/players/me/limits');

beforeEach(async () => {
  // Each test starts at noon, so that none meets midnight by chance.
  await world.passTime(36 * HOUR - (Math.floor(Date.parse(await world.now()) / 1000) % (24 * HOUR)));
  [player, operator] = [await world.signUp(), world.operator];
  session = await player.open();
});

describe('a restriction', () => {
  test.each(['suspension', 'self-exclusion'])(
    'a %s stops new play until its end, and nothing else',
    async (type) => {
      const shared = await (await world.signUp()).open({ shared: true });
      await player.deal(session, WINNING);
      const until = await inSeconds(60);
      const { status, body } = await operator.restrict(player, type, until);
      expect([status, (await player.read('/v1/players/me')).restrictions]).toEqual([201, [body]]);

      expect((await ok(player.act(session, 'stand'))).balance).toBe(101_000);
      for (const request of [player.bet(session), player.post('/v1/sessions'), player.sit(shared)])
        expect(await bodyOf(request)).toMatchObject({ status: 403, code: 'player-restricted', until });
      await ok(operator.transfer(player, 'withdrawal', 1000));

      await world.passTime(60);
      await ok(player.bet(session));
      expect((await player.read('/v1/players/me')).restrictions).toEqual([]);
    },
  );

  test('nobody lifts or shortens a self-exclusion', async () => {
    const until = await inSeconds(HOUR);
    const { id } = await ok(player.restrict({ id: 'me' }, 'self-exclusion', until));
    for (const by of [player, operator])
      expect(await outcome(by.delete(`/v1/players/${player.id}/restrictions/${id}`))).toBe('403 forbidden');
    // More than a player's record holds.
    const sooner = await inSeconds(60);
    for (let count = 0; count < 25; count++) await player.restrict(player, 'self-exclusion', sooner);
    await operator.limit(player, {});
    expect((await bodyOf(player.bet(session))).until).toBe(until);
    await world.passTime(120);
    expect((await bodyOf(player.bet(session))).until).toBe(until);
  });

  test('only staff suspend and lift, and lifting one leaves another', async () => {
    expect(await outcome(player.restrict(player, 'suspension'))).toBe('403 forbidden');
    expect((await (await world.signUp()).restrict(player, 'self-exclusion')).ok).toBe(false);
    const until = await inSeconds(HOUR);
    await ok(operator.restrict(player, 'suspension', until));
    const path = `/v1/players/${player.id}/restrictions/${(await ok(operator.restrict(player, 'suspension'))).id.toUpperCase()}`;
    expect(await outcome(player.delete(path))).toBe('403 forbidden');
    expect((await bodyOf(player.bet(session))).until).toBeNull();
    await ok(operator.delete(path));
    expect((await bodyOf(player.bet(session))).until).toBe(until);
  });

  test('cannot end in the past, and is added once for a key', async () => {
    expect(await outcome(operator.restrict(player, 'suspension', await inSeconds(-1)))).toBe(
      '400 invalid-request',
    );
    const add = () =>
      ok(player.post('/v1/players/me/restrictions', { type: 'self-exclusion' }, keyed('stop')));
    expect(await add()).toEqual(await add());
  });
});

describe('limits', () => {
  test('each side is changed apart, and the stricter wins', async () => {
    expect(await limits()).toEqual({ staff: {}, own: {}, pending: {}, effective: {} });
    const own = { maxStake: 500, dailyLoss: 900, minRoundSeconds: 2 };
    await player.limit(player, own);
    await operator.limit(player, { weeklyLoss: 1 });
    const staff = { maxStake: 700, dailyLoss: 800, minRoundSeconds: 5 };
    const effective = { maxStake: 500, dailyLoss: 800, minRoundSeconds: 5 };
    expect(await operator.limit(player, { ...staff, weeklyLoss: null })).toEqual({
      staff,
      own,
      pending: {},
      effective,
    });
    expect(
      (await operator.limit(player, { maxStake: null, dailyLoss: null, minRoundSeconds: null })).effective,
    ).toEqual(own);
  });

  test("field by field, a player's tightening holds at once, and its loosening or removal after 24 hours", async () => {
    await player.limit(player, { maxStake: 500, dailyLoss: 9000, weeklyLoss: 9000, minRoundSeconds: 5 });
    const asked = { maxStake: 2000, dailyLoss: 8000, minRoundSeconds: 1 };
    const { effective, pending } = await player.limit(player, { ...asked, weeklyLoss: null });
    expect(effective).toEqual({ maxStake: 500, dailyLoss: 8000, weeklyLoss: 9000, minRoundSeconds: 5 });
    expect(pending).toMatchObject({ maxStake: { value: 2000 }, weeklyLoss: { value: null } });
    await world.passTime(24 * HOUR - 60);
    expect((await player.limit(player, { ...asked, weeklyLoss: null })).pending).toEqual(pending);
    expect(await outcome(player.bet(session))).toBe('422 limit-reached');
    await world.passTime(60);
    expect(await limits()).toEqual({ staff: {}, own: asked, pending: {}, effective: asked });
    await ok(player.bet(session));
  });

  test('a further loosening waits afresh, and a tightening cancels it', async () => {
    for (const value of [500, 600]) await player.limit(player, { maxStake: value, dailyLoss: value });
    await world.passTime(23 * HOUR);
    await player.limit(player, { maxStake: 5000, dailyLoss: 500 });
    await world.passTime(2 * HOUR);
    expect((await limits()).effective).toEqual({ maxStake: 500, dailyLoss: 500 });
  });

  test("a new one counts the day's earlier losses, less its wins, and no transfer", async () => {
    for (const cards of [LOSING, LOSING, WINNING]) await player.deal(session, cards, 'stand');
    await ok(operator.transfer(player, 'deposit', 5000));
    await player.limit(player, { dailyLoss: 1500 });
    expect(await bodyOf(player.bet(session))).toMatchObject({
      status: 422,
      limit: 'dailyLoss',
      remaining: 500,
      resetsAt: `${(await inSeconds(24 * HOUR)).slice(0, 10)}T00:00:00.000Z`,
    });
    await ok(player.bet(session, betOf(500)));
  });

  test('says what each loss limit leaves, and until when', async () => {
    const left = () => player.read('/v1/players/me/limits/left');
    expect(await left()).toEqual({});
    await player.deal(session, LOSING, 'stand');
    await player.limit(player, { dailyLoss: 2500, monthlyLoss: 400, maxStake: 1000 });
    const tomorrow = (await inSeconds(24 * HOUR)).slice(0, 10);
    expect(await left()).toEqual({
      dailyLoss: { remaining: 1500, resetsAt: `${tomorrow}T00:00:00.000Z` },
      monthlyLoss: { remaining: 0, resetsAt: expect.stringMatching(/-01T00:00:00.000Z$/) },
    });
  });

  test('what a loss limit leaves bounds doubles, splits and insurance', async () => {
    await player.limit(player, { dailyLoss: 1999 });
    const { legalActions } = await player.deal(session, EIGHTS);
    expect(legalActions.filter((action) => /double|split/.test(action))).toEqual([]);
    for (const action of ['double', 'split'])
      expect(await bodyOf(player.act(session, action))).toMatchObject({ limit: 'dailyLoss', remaining: 999 });

    const other = await player.open();
    expect((await ok(player.bet(other, betOf(800, ACE_UP)))).costs.insurance).toBe(199);
    expect(await outcome(player.act(other, 'insurance', { amount: 200 }))).toBe('422 limit-reached');
    expect((await ok(player.act(other, 'insurance'))).balance).toBe(100_000 - 1999);
  });

  test("at a shared table, a player's seats are one round with one stake", async () => {
    const table = await operator.table({ betSeconds: 600, sideBets: ['perfectPairs'] });
    const shared = await player.open({ tableId: table.id, shared: true });
    for (const seat of [2, 3]) await ok(player.sit(shared, seat));
    await operator.limit(player, { maxStake: 1000, maxOpenRounds: 1, minRoundSeconds: 60 });
    const bet = (seat, amount, sideBets) => player.bet(shared, { bets: [{ seat, amount, sideBets }] });
    await ok(bet(1, 500, { perfectPairs: 100 }));
    expect(await bodyOf(bet(2, 500))).toMatchObject({ limit: 'maxStake', remaining: 400 });
    await ok(bet(2, 400));
    await world.passTime(60);
    expect((await bodyOf(player.bet(session))).limit).toBe('maxOpenRounds');
    expect((await player.read('/v1/players/me')).openStakes).toBe(1000);
  });

  test.each([{ maxStake: -1 }, { dailyLoss: 1.5 }, { dailyLoss: '5' }, { yearlyLoss: 5 }])(
    '%j is refused',
    async (body) =>
      expect(await outcome(player.put('/v1/players/me/limits', body))).toBe('400 invalid-request'),
  );

  test("a player neither reads nor sets another's", async () => {
    const [other, path] = [await world.signUp(), `/v1/players/${player.id}/limits`];
    for (const request of [other.get(path), other.put(path, { maxStake: 1 })])
      expect(await outcome(request)).toBe('404 not-found');
  });
});
