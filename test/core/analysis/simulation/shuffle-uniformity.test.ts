import { FastWords } from '../../../../src/core/analysis/simulation/fast-words.js';
import { sha256OfText } from '../../../../src/core/engine/sha256.js';
import { Shoe, shoeAt } from '../../../../src/core/engine/shoe.js';

const DECK_SIZE = 52;
const SHUFFLES = 10_400;
const ONE_DECK = { variant: 'classic', decks: 1 };

/** How far the counts of each card at each position are from even, in standard deviations of chi-squared. */
function unevenness(shuffled) {
  const counts = new Array(DECK_SIZE ** 2).fill(0);
  for (let shuffle = 0; shuffle < SHUFFLES; shuffle++) {
    const shoe = shuffled(shuffle);
    for (let position = 0; position < DECK_SIZE; position++) counts[position * DECK_SIZE + shoe.draw()]++;
  }
  const expected = SHUFFLES / DECK_SIZE;
  const pearson = counts.reduce((sum, count) => sum + (count - expected) ** 2 / expected, 0);
  // A shuffle puts each card in exactly one place, which makes Pearson's sum 52/51 of a chi-squared variable.
  const chiSquared = (pearson * (DECK_SIZE - 1)) / DECK_SIZE;
  const freedom = (DECK_SIZE - 1) ** 2;
  return Math.abs(chiSquared - freedom) / Math.sqrt(2 * freedom);
}

test('the committed shuffle puts every card in every position equally often', () => {
  expect(unevenness((shuffle) => shoeAt(ONE_DECK, sha256OfText(`${shuffle}`), 'client', 0))).toBeLessThan(3);
});

test("so does the simulator's, gathering the same shoe again", () => {
  const shoe = new Shoe(ONE_DECK, new FastWords('uniformity'));
  expect(unevenness(() => (shoe.gather(), shoe))).toBeLessThan(3);
});

test('the test catches a generator that favours small words', () => {
  const fair = new FastWords('bias');
  expect(unevenness(() => new Shoe(ONE_DECK, { next: () => fair.next() % 256 }))).toBeGreaterThan(3);
});
