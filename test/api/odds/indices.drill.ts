import { ok } from '../../support/api.js';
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
