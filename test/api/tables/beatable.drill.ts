import { ok, outcome } from '../../support/api.js';
import { useService } from '../../support/service.js';

const world = useService();
let made = 0;
const create = (body) => world.operator.post('/v1/tables', { id: `new-${++made}`, ...body });

test.each([
  [{ rules: { blackjackPays: '2:1' } }, /main bet/],
  [{ rules: { penetrationPercent: 80 } }, /past one round/],
  [
    { rules: { decks: 1, dealerHitsSoft17: true, doubleAfterSplit: false, surrender: 'none' } },
    /other seats/,
  ],
])('%j is refused with its reason, unless the request decides', async (terms, reason) => {
  const { status, body } = await create(terms);
  expect([status, body.code, body.detail]).toEqual([422, 'table-beatable', expect.stringMatching(reason)]);
  expect(await outcome(world.anyone.get(`/v1/tables/new-${made}`))).toBe('404 not-found');
  for (const live of [true, false]) {
    const { id } = await ok(create({ ...terms, live }));
    expect((await world.anyone.read(`/v1/tables/${id}`)).live).toBe(live);
  }
});

test.each([
  {},
  {
    rules: { decks: 8, dealerHitsSoft17: true },
    sideBets: ['perfectPairs', 'twentyOnePlusThree', 'luckyLucky'],
  },
  { rules: { decks: 1, dealerHitsSoft17: true, doubleAfterSplit: false, surrender: 'none' }, seats: 1 },
])('%j is live by default', async (terms) => {
  expect((await ok(create(terms))).live).toBe(true);
});
