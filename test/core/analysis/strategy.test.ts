import { houseEdgeOf, strategyOf } from '../../../src/core/analysis/strategy.js';
import { completeRules } from '../../../src/core/engine/rules.js';
import { reference, words } from '../../support/reference.js';

const { ruleSets, earlySurrender, approximate } = reference('house-edge');
const edge = (rules) => houseEdgeOf(completeRules(rules));
const chartOf = (rules) => strategyOf(completeRules(rules)).chart;

function differingCells(rows, expectedRows) {
  expect(Object.keys(rows)).toEqual(Object.keys(expectedRows));
  return Object.keys(rows).flatMap((row) =>
    words(expectedRows[row]).flatMap((code, column) =>
      rows[row][column] === code ? [] : `${row} v ${column + 1}`,
    ),
  );
}

test.each(ruleSets)('the edge and chart of $id', ({ id, rules, playerReturn, chart: expected }) => {
  const { houseEdge, chart } = strategyOf(completeRules(rules));
  expect(houseEdge).toBeCloseTo(-playerReturn.cdzMinus, 7);
  expect(differingCells(chart.hard, expected.hard)).toEqual([]);
  expect(differingCells(chart.pairs, expected.pair)).toEqual([]);
  // With two decks, doubling A-6 against a 2 is too close for a chart that leaves out split hands to call.
  const closeCalls = id === 'decks-2' ? ['17 v 2'] : [];
  expect(differingCells(chart.soft, expected.soft).filter((cell) => !closeCalls.includes(cell))).toEqual([]);
});

test.each(earlySurrender)('early surrender with $rules.decks decks', ({ rules, playerReturn }) => {
  expect(edge(rules)).toBeCloseTo(-playerReturn, 7);
});

test.each(approximate)('the approximate edge of $id', ({ rules, playerReturn }) => {
  expect(Math.abs(edge(rules) + playerReturn)).toBeLessThan(1e-5);
});

describe('with one deck and no splits', () => {
  const table = { decks: 1, maxHands: 1 };

  test.each(['none', 'late', 'early'])(
    'losing only original bets is like a peek, with surrender %s',
    (surrender) => {
      const noPeek = edge({ ...table, surrender, holeCard: 'no-peek-original-bets' });
      expect(noPeek).toBeCloseTo(edge({ ...table, surrender }), 12);
    },
  );

  test('losing a tie of blackjacks costs the chance of one', () => {
    const bothHaveBlackjack = ((2 * 4 * 16) / (52 * 51)) * ((2 * 3 * 15) / (50 * 49));
    const cost = edge({ ...table, blackjackTie: 'lose', evenMoney: false }) - edge(table);
    expect(cost).toBeCloseTo(bothHaveBlackjack, 12);
  });

  test('even money is taken where a tie of blackjacks loses, and wins back part of that', () => {
    const rules = { ...table, blackjackTie: 'lose' };
    const blackjackAgainstAce = (4 / 52) * ((2 * 3 * 16) / (51 * 50));
    const gain = blackjackAgainstAce * (1 - (1.5 * 34 - 15) / 49);
    expect(edge({ ...rules, evenMoney: false }) - edge(rules)).toBeCloseTo(gain, 12);
    expect(chartOf(rules).takeEvenMoney).toBe(true);
    expect(chartOf(table).takeEvenMoney).toBeUndefined();
  });

  test('the chart splits nothing', () => {
    expect(Object.values(chartOf(table).pairs).flat()).not.toContain('P');
  });
});

test('a hand that is surrendered before the peek is played on once it has three cards', () => {
  const { hard, afterHit } = chartOf({ surrender: 'early', surrenderAfterHit: true, maxHands: 1 });
  expect([hard[13][0], afterHit.hard[13][0]]).toEqual(['Rh', 'H']);
});
