import { analyseHand } from '../../../../src/core/analysis/advice.js';
import { analyseCount } from '../../../../src/core/analysis/counting/count-analysis.js';
import { SYSTEMS } from '../../../../src/core/analysis/counting/systems.js';
import { freshCounts } from '../../../../src/core/analysis/unseen.js';
import { completeRules } from '../../../../src/core/engine/rules.js';

/** Half of the shoe, with twos to sixes traded for tens and aces until the Hi-Lo true count is as asked. */
function shoeAt(rules, trueCount) {
  const shoe = freshCounts(rules).map((count) => count / 2);
  const countOf = () =>
    (-52 * shoe.reduce((sum, count, index) => sum + count * SYSTEMS['hi-lo'][index], 0)) /
    shoe.reduce((sum, count) => sum + count);
  const sign = Math.sign(trueCount - countOf());
  for (let trade = 0; sign * (trueCount - countOf()) > 0; trade++) {
    shoe[1 + (trade % 5)] -= sign;
    shoe[trade % 5 === 2 ? 0 : 9] += sign;
  }
  return shoe;
}

const cardsOf = (hand) => {
  const [kind, figure] = hand.split(' ');
  const total = Number(figure);
  if (kind === 'pair') return [total, total];
  if (kind === 'soft') return [1, total - 11];
  return total > 11 ? [10, total - 10] : [total - 2, 2];
};

test.each([
  ['classic', null],
  ['spanish-21', 'with 2 cards'],
  ['free-bet', null],
  ['double-exposure', null],
  ['switch', null],
])('in %s, exact advice three points to either side of an index agrees with it', (variant, when) => {
  const rules = completeRules({ variant, decks: 8 });
  const { indices, bettingCorrelation } = analyseCount(rules, SYSTEMS['hi-lo']);
  expect(bettingCorrelation).toBeGreaterThan(0.8);
  const alike = (a, b) =>
    a.hand === b.hand && a.upcard === b.upcard && a.dealer === b.dealer && a.when === b.when;
  const plain = indices
    .filter((index) => (index.when ?? null) === when && Math.abs(index.from) < 7)
    .filter((index) => indices.filter((other) => alike(index, other)).length === 1)
    .slice(0, 8);
  expect(plain).toHaveLength(8);
  for (const { hand, upcard, dealer, from, play, otherwise } of plain) {
    const [first, dealerSecondCard] = dealer ? cardsOf(dealer) : [upcard];
    const bestAt = (trueCount) =>
      analyseHand({
        rules,
        cards: cardsOf(hand),
        upcard: first,
        dealerSecondCard,
        remaining: shoeAt(rules, trueCount),
      }).best;
    expect([hand, first, bestAt(from + 3), bestAt(from - 3)]).toEqual([hand, first, play, otherwise]);
  }
});

test('tags that are doubled double the indices, and tags that are raised lower them by 52 for each point', () => {
  const rules = completeRules({ decks: 2, surrender: 'none' });
  const indicesBy = (change) => analyseCount(rules, SYSTEMS['hi-lo'].map(change)).indices;
  const [plain, doubled, raised] = [(tag) => tag, (tag) => 2 * tag, (tag) => tag + 0.04].map(indicesBy);
  for (const { hand, upcard, from } of plain.filter((index) => Math.abs(index.from) < 5)) {
    const fromIn = (list) => list.find((other) => other.hand === hand && other.upcard === upcard).from;
    expect(Math.abs(fromIn(doubled) - 2 * from)).toBeLessThanOrEqual(1);
    expect(Math.abs(fromIn(raised) - (from - 0.04 * 52))).toBeLessThan(1);
  }
});
