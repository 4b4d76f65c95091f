import { HandTerms, PLAYS } from '../../../src/core/analysis/hand-terms.js';
import { Holding } from '../../../src/core/analysis/holding.js';
import { CARD_VALUES } from '../../../src/core/analysis/unseen.js';
import { completeRules } from '../../../src/core/engine/rules.js';

function holdingsFrom(values) {
  const all = new Set([Holding.of(values)]);
  for (const holding of all) for (const value of CARD_VALUES) all.add(holding.plus(value));
  return [...all].filter((holding) => holding !== Holding.BUST && holding.values.length >= 2);
}

test('the same cards in any order are one holding, and there are 3,072 of two cards or more', () => {
  expect(Holding.of([10, 1, 5, 1])).toBe(Holding.of([1, 1, 5, 10]));
  expect(Holding.of([10, 1, 5, 1])).toMatchObject({ values: [1, 1, 5, 10], total: 17, soft: false });
  expect(Holding.of([10, 10, 2])).toBe(Holding.BUST);
  // The partitions of 21 or less into parts of at most 10, less the empty one and the ten single cards.
  expect(holdingsFrom([])).toHaveLength(3072);
});

test.each([
  { variant: 'classic', doubleOn: '9-11', doubleAnyCards: true, charlieCards: 6, resplitAces: true },
  { variant: 'spanish-21', maxDoubles: 3, surrenderAfterHit: true },
  { variant: 'free-bet' },
  { variant: 'double-exposure' },
  { variant: 'switch' },
])('in $variant the engine says the same of all holdings of one shape', (changes) => {
  // With no funds only a free double is allowed, so its cost is part of what is compared.
  for (const funds of [0, Infinity]) {
    const plain = new HandTerms(completeRules(changes), { funds });
    for (const [terms, holdings] of [
      [plain, holdingsFrom([])],
      [plain.afterDouble(Holding.of([5, 6])), holdingsFrom([5, 6])],
      [plain.with({ splitFrom: 1 }), holdingsFrom([1])],
      [plain.with({ splitFrom: 8 }), holdingsFrom([8])],
    ]) {
      const verdict = (asked, holding) =>
        [
          asked.endsOn(holding),
          asked.sureWin(holding),
          PLAYS.map((play) => asked.allows(holding, play)),
        ].join();
      const differing = holdings.filter((each) => verdict(terms, each) !== verdict(terms.with({}), each));
      expect(differing.map(({ values }) => values)).toEqual([]);
    }
  }
});
