import { CHART_CODES } from '../../../../src/core/analysis/chart.js';
import { FastWords } from '../../../../src/core/analysis/simulation/fast-words.js';
import { ownChartFrom } from '../../../../src/core/analysis/simulation/own-chart.js';
import { strategyOf } from '../../../../src/core/analysis/strategy.js';
import { completeRules } from '../../../../src/core/engine/rules.js';
import { play } from '../../../support/simulation.js';

const TABLES = [
  {},
  { decks: 1, charlieCards: 7 },
  { surrender: 'early', surrenderAfterHit: true, blackjackTie: 'lose', maxHands: 1 },
  { variant: 'spanish-21', decks: 1, doubleOn: '10-11' },
  { variant: 'spanish-21', decks: 1, maxDoubles: 3 },
  { variant: 'free-bet', decks: 1, charlieCards: 5 },
  { variant: 'double-exposure', decks: 1 },
  { variant: 'switch', decks: 1 },
].map((changes) => {
  const rules = completeRules({ penetrationPercent: 90, ...changes });
  return { changes, rules, chart: strategyOf(rules).chart };
});

/** The chart with any code in each cell that its section allows. */
function scrambled(chart) {
  const words = new FastWords('scrambled');
  const walk = (part, codes) => {
    if (CHART_CODES.includes(part)) return codes[words.next() % codes.length];
    if (Array.isArray(part)) return part.map((cell) => walk(cell, codes));
    if (typeof part !== 'object') return part;
    const own = {
      afterDoubles: ['S', 'Ds', 'Re'],
      pairs: ['P', 'R', '-', 'H'],
      bonusDraws: ['P', 'R', 'Dh'],
    };
    return Object.fromEntries(
      Object.entries(part).map(([key, inner]) => [key, walk(inner, own[key] ?? codes)]),
    );
  };
  return walk(chart, ['H', 'H', 'H', 'S', 'Dh', 'Ds', 'Rh', 'Rs']);
}

describe.each(TABLES)('under $changes', ({ rules, chart }) => {
  test('basic strategy is read as it was written', () => {
    const written = JSON.stringify(chart);
    expect(JSON.stringify(ownChartFrom(JSON.parse(written), rules, chart))).toBe(written);
  });

  test("another variant's chart is refused", () => {
    for (const other of TABLES.filter((table) => table.rules.variant !== rules.variant))
      expect(() => ownChartFrom(other.chart, rules, chart)).toThrow(/another variant|a chart for .* needs/);
  });

  test('silly charts of any rules of the variant play to the end, and lose', () => {
    for (const other of TABLES.filter((table) => table.rules.variant === rules.variant)) {
      const silly = scrambled(other.chart);
      expect(play({ rules, chart: silly, seats: 7, rounds: 20_000 }).playerReturn).toBeLessThan(-0.05);
    }
  });
});
