import { ok, outcome } from '../../support/api.js';
import { useService } from '../../support/service.js';

const world = useService();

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
