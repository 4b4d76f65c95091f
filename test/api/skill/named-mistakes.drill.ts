import { useService } from '../../support/service.js';

const world = useService();

/** Few hands of one deck keep the analysis quick. */
const SMALL = { decks: 1, maxHands: 2 };
const skillOf = (player) => player.read('/v1/players/me/skill');
const openAt = async (player, terms) => player.open({ tableId: (await world.operator.table(terms)).id });

test.each([
  [
    {},
    'TS 6D KH 9C 9S 9H 9D',
    'split stand stand',
    { hand: 'pair 10', upcard: 6, action: 'split', best: 'stand' },
  ],
  [{}, 'AS 9D 7H 9C', 'stand', { hand: 'soft 18', upcard: 9, best: 'hit' }],
  [{}, 'AS AD KH 9C', 'even-money', { hand: 'blackjack', action: 'even-money', best: 'decline-insurance' }],
  [
    { variant: 'double-exposure' },
    'TS TD 9H KC',
    'stand',
    { hand: 'hard 19', dealerHand: 'hard 20', best: 'hit' },
  ],
  [
    { variant: 'free-bet' },
    '9S 8D 9H TC KD 3C',
    'split stand stand',
    { hand: 'hard 12', freeHand: true, best: 'hit' },
  ],
])('at %j, the mistake in %s and "%s" is named', async (rules, cards, actions, mistake) => {
  const player = await world.signUp();
  await player.deal(await openAt(player, { rules: { ...SMALL, ...rules } }), cards, actions);
  expect((await skillOf(player)).commonMistakes).toMatchObject([mistake]);
});

test('in Switch a mistake names both hands, and the edge is on both bets', async () => {
  const player = await world.signUp();
  const session = await openAt(player, { rules: { decks: 1, maxHands: 1, variant: 'switch' } });
  await player.deal(session, 'TS 6D 6C 5H KC TC TD', 'decline-switch stand stand');
  const { cost, expectedNet, commonMistakes } = await skillOf(player);
  const { houseEdge } = await player.read(`/v1/tables/${session.tableId}/strategy`);
  expect(commonMistakes).toMatchObject([{ hand: 'hard 15 and hard 16', best: 'switch' }]);
  expect(expectedNet).toBeCloseTo(-2000 * houseEdge - cost, 6);
});
