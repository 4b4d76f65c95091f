import { ok } from '../../support/api.js';
import { useService } from '../../support/service.js';

const world = useService();
const BET = { bets: [{ amount: 100 }] };
const NINES_AGAINST_FIVE = '9S 5D 9H TC 2C 2D 2H';

const reviewOf = ({ round }, by) => by.read(`/v1/rounds/${round.id}/review`);
const actionsIn = async (view, by) => Object.keys((await reviewOf(view, by)).decisions[0].ev);

async function limited(limits) {
  const player = await world.signUp();
  await world.operator.limit(player, limits);
  return player;
}

// The rounds of one test must not fall into two days.
beforeAll(async () => world.passTime(86_400 + 3600 - ((Date.parse(await world.now()) / 1000) % 86_400)));

test.each([
  ['dailyLoss', NINES_AGAINST_FIVE, 'stand'],
  ['weeklyLoss', '6S 6D 5H TC TD', 'hit'],
  ['monthlyLoss', 'AS 5D 7H TC TD', 'stand'],
])(
  'where %s forbids a second bet with %s, %s is the advice and costs nothing',
  async (limit, cards, action) => {
    const player = await limited({ [limit]: 100 });
    const dealt = await player.deal(await player.open(), cards, '', BET);
    const advice = await player.read(`/v1/sessions/${dealt.id}/advice`);
    expect([advice.best, Object.keys(advice.ev)]).toEqual([action, ['hit', 'stand', 'surrender']]);
    const view = await ok(player.act(dealt, action));
    // A later change does not reach back.
    await world.operator.limit(player, { [limit]: null });
    for (const reader of [player, world.auditor])
      expect(await reviewOf(view, reader)).toMatchObject({ cost: 0, decisions: [advice] });
  },
);

test('a review counts the wins and losses before it, and no transfer or later limit', async () => {
  const player = await limited({ dailyLoss: 200 });
  const session = await player.open();
  const stand = (cards) => player.deal(session, cards, 'stand', BET);
  await stand('TS TD 7H TC');
  await ok(world.operator.transfer(player, 'grant', 5000));
  const afterLoss = await stand(NINES_AGAINST_FIVE);
  const afterWin = await stand(NINES_AGAINST_FIVE);
  await world.operator.limit(player, { dailyLoss: 0 });
  expect(await actionsIn(afterLoss, player)).not.toContain('split');
  expect((await reviewOf(afterWin, player)).decisions[0].best).toBe('split');
});

test("a limit, a withdrawal or another session's stake since the deal counts", async () => {
  const squeezes = [
    (player) => player.limit(player, { dailyLoss: 100 }),
    (player) => ok(world.operator.transfer(player, 'withdrawal', 99_850)),
    async (player) => player.deal(await player.open(), 'TS TD 7H TC', '', { bets: [{ amount: 1000 }] }),
  ];
  for (const [place, squeeze] of squeezes.entries()) {
    const player = await limited(place === 2 ? { dailyLoss: 1100 } : {});
    const dealt = await player.deal(await player.open(), NINES_AGAINST_FIVE, '', BET);
    await squeeze(player);
    await world.nextMoment();
    expect((await reviewOf(await ok(player.act(dealt, 'stand')), player)).cost).toBe(0);
  }
});

test("yesterday's loss does not count against today's limit", async () => {
  const player = await limited({ dailyLoss: 200 });
  const session = await player.open();
  await player.deal(session, 'TS TD 7H TC', 'stand', BET);
  await world.passTime(86_000);
  expect(await actionsIn(await player.deal(session, NINES_AGAINST_FIVE, 'stand', BET), player)).toContain(
    'split',
  );
});
