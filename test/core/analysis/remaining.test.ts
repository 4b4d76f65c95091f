import { analyseHand } from '../../../src/core/analysis/advice.js';
import { lastsARound } from '../../../src/core/analysis/deals.js';
import { houseEdgeOf } from '../../../src/core/analysis/strategy.js';
import { completeRules } from '../../../src/core/engine/rules.js';
import { only } from '../../support/reference.js';

test.each([
  ['classic', { 10: 30 }, 0],
  // Every twenty is a tie, and so is every hand of a split.
  ['double-exposure', { 10: 30 }, 1],
  ['switch', { 10: 30 }, 0],
  // The dealer busts with 24, so the player splits to four hands, and stands on each.
  ['classic', { 8: 24 }, -4],
])('%s with only %j left has the edge %d', (variant, counts, edge) => {
  const rules = completeRules({ variant, decks: 8 });
  expect(lastsARound(rules, only(counts))).toBe(true);
  expect(houseEdgeOf(rules, only(counts))).toBeCloseTo(edge, 9);
});

test.each([{}, { surrender: 'early' }])(
  'the edge of a shoe rich in tens is the mean of its hands, insured: %j',
  (changes) => {
    const rules = completeRules({ maxHands: 1, ...changes });
    const shoe = only({ 1: 3, 6: 5, 10: 14 });
    const meanOver = (dealt, left) => {
      if (dealt.length === 3) return valueOfDeal(dealt, left);
      const size = left.reduce((sum, count) => sum + count);
      return left.reduce(
        (mean, count, index) =>
          count === 0
            ? mean
            : mean + (count / size) * meanOver([...dealt, index + 1], left.with(index, count - 1)),
        0,
      );
    };
    const valueOfDeal = ([upcard, ...cards], remaining) => {
      const isBlackjack = cards[0] + cards[1] === 11 && cards.includes(1);
      const bestIn = (phase) =>
        Math.max(...Object.values(analyseHand({ rules, cards, upcard, remaining, phase }).ev));
      if (rules.surrender === 'early' && upcard !== 6 && !isBlackjack) return bestIn('surrender');
      if (upcard === 1) return bestIn('insurance');
      const dealerBlackjack =
        upcard === 10 ? remaining[0] / remaining.reduce((sum, count) => sum + count) : 0;
      if (isBlackjack) return 1.5 * (1 - dealerBlackjack);
      return (1 - dealerBlackjack) * bestIn('playing') - dealerBlackjack;
    };
    expect(houseEdgeOf(rules, shoe)).toBeCloseTo(-meanOver([], shoe), 9);
  },
);

test('cards that might run out do not last a round', () => {
  for (const counts of [{}, { 10: 4 }, { 1: 24, 2: 6 }])
    expect(lastsARound(completeRules(), only(counts))).toBe(false);
});
