import { ok, outcome } from '../../support/api.js';
import { reference } from '../../support/reference.js';
import { useService } from '../../support/service.js';

const world = useService();
const published = reference('counting-indices');

test('a player gets the Illustrious 18, each within a point, and 16 against a ten first', async () => {
  const player = await world.signUp();
  const analysis = await ok(
    player.post('/v1/analysis/count', { rules: { surrender: 'none' }, system: 'Hi-Lo' }),
  );
  expect(analysis.insuranceFrom).toBe(published.insuranceFrom);
  expect(analysis.insuranceCorrelation).toBeCloseTo(published.insuranceCorrelation, 2);
  expect(Math.abs(analysis.bettingCorrelation - published.bettingCorrelation)).toBeLessThan(0.01);
  for (const { from, ...index } of published.indices) {
    const found = analysis.indices.filter(
      ({ hand, upcard }) => hand === index.hand && upcard === index.upcard,
    );
    expect(found).toEqual([expect.objectContaining(index)]);
    expect(Math.abs(found[0].from - from)).toBeLessThanOrEqual(1);
  }
  expect(analysis.indices[0]).toMatchObject({ hand: 'hard 16', upcard: 10 });

  const system = [-1, 1, 1, 1, 1, 1, 0, 0, 0, -1];
  expect(await ok(player.post('/v1/analysis/count', { rules: { surrender: 'none' }, system }))).toEqual(
    analysis,
  );
});

test.each([
  ['red-seven', /one of hi-lo/],
  [[1, 2], /ten tags/],
  [7, /name, or a list/],
])('the system %j is refused with its cause', async (system, cause) => {
  const { status, body } = await world.auditor.post('/v1/analysis/count', { system });
  expect([status, body.errors]).toEqual([
    400,
    [{ pointer: '/system', detail: expect.stringMatching(cause) }],
  ]);
});

test('classic is not beatable', async () => {
  expect(await world.auditor.read('/v1/tables/classic/exposure')).toEqual({
    beatable: false,
    winPerRound: 0,
    standardError: 0,
    methods: [],
  });
  expect(await outcome(world.auditor.get('/v1/tables/nowhere/exposure'))).toBe('404 not-found');
});

test("a draft, its refusal and the table that is made all give the rules' own gain", async () => {
  const draft = { id: 'generous', rules: { blackjackPays: '2:1' }, seats: 1, maxBet: 1000 };
  const { houseEdge } = await ok(world.operator.post('/v1/analysis/house-edge', { rules: draft.rules }));
  const exposure = await ok(world.operator.post('/v1/analysis/exposure', draft));
  expect(exposure).toMatchObject({ beatable: true, standardError: 0, methods: [{ method: 'rules' }] });
  expect(exposure.winPerRound).toBeCloseTo(-1000 * houseEdge, 9);

  const { body } = await world.operator.post('/v1/tables', draft);
  expect(body).toMatchObject({ code: 'table-beatable', winPerRound: exposure.winPerRound });
  expect(body.detail).toContain(`${exposure.winPerRound.toFixed(1)} chips a round`);
  await ok(world.operator.post('/v1/tables', { ...draft, live: false }));
  expect(await world.operator.read('/v1/tables/generous/exposure')).toEqual(exposure);
  expect(await outcome(world.operator.post('/v1/analysis/exposure', { minBet: 60_000 }))).toBe(
    '400 invalid-request',
  );
});
