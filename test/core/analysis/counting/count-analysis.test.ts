import { correlation, effectsFrom, shoesForEffects } from '../../../../src/core/analysis/counting/effects.js';
import { BadSystemError, SYSTEMS, tagsOf } from '../../../../src/core/analysis/counting/systems.js';
import { insuranceFrom } from '../../../../src/core/analysis/counting/typical-shoe.js';
import { houseEdgeOf } from '../../../../src/core/analysis/strategy.js';
import { freshCounts } from '../../../../src/core/analysis/unseen.js';
import { completeRules } from '../../../../src/core/engine/rules.js';
import { reference } from '../../../support/reference.js';

const published = reference('counting-indices');

test("one deck has Griffin's effects of removal, and Hi-Lo its published correlation with them", () => {
  const rules = completeRules({ decks: 1, surrender: 'none', doubleAfterSplit: false });
  const { effectsOfRemoval } = effectsFrom(shoesForEffects(rules).map((shoe) => houseEdgeOf(rules, shoe)));
  const misses = published.effectsOfRemoval.map((effect, index) =>
    Math.abs(100 * effectsOfRemoval[index] - effect),
  );
  expect(Math.max(...misses)).toBeLessThan(0.07);
  for (const effects of [effectsOfRemoval, published.effectsOfRemoval]) {
    const found = correlation(freshCounts(rules), SYSTEMS['hi-lo'], effects);
    expect(Math.abs(found - published.bettingCorrelation)).toBeLessThan(0.01);
  }
});

test('a perfect count of tens insures as soon as they are a third of the cards, and a reversed one never', () => {
  // With a share t of tens, the true count is 52 × (13t − 4), and that is 17.3 at a third.
  const tens = [4, 4, 4, 4, 4, 4, 4, 4, 4, -9];
  const reversed = tens.map((tag) => -tag);
  expect(insuranceFrom(completeRules(), tens)).toBe(17);
  expect(insuranceFrom(completeRules(), reversed)).toBeNull();
  expect(insuranceFrom(completeRules({ insurance: false }), tens)).toBeNull();
});

test.each([
  ['Hi-Lo', 'hi-lo'],
  [' HILO ', 'hi-lo'],
  ['Omega II', 'omega-2'],
  ['hi_opt_2', 'hi-opt-2'],
])('%j is the system %s', (typed, name) => {
  expect(tagsOf(typed)).toBe(SYSTEMS[name]);
});

test.each([
  ['red-seven', /one of hi-lo, /],
  [[1, 1, 1, 1, 1, 0, 0, 0, -1, -1], /hi-lo with the ace last/],
  [[1, 2, 3], /ten tags.*not 3/],
  [[1, 1, 1, 1, 1, 1, 1, 1, 1, 1], /differ/],
  [[0, 1, '1', 1, 1, 1, 0, 0, 0, -1], /tag 3/],
  [[0, 1, 1, 1, 1, 1, 0, 0, 0.001, -1], /two decimals.*tag 9/],
  [[0, 1, 1, 1, 1, 1, 0, 0, 0, -101], /-100 to 100.*tag 10/],
])('%j is refused with its cause', (system, cause) => {
  expect(() => tagsOf(system)).toThrow(cause);
  expect(() => tagsOf(system)).toThrow(BadSystemError);
});
