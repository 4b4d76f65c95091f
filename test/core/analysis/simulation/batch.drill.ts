import { strategyOf } from '../../../../src/core/analysis/strategy.js';
import { completeRules } from '../../../../src/core/engine/rules.js';
import { play } from '../../../support/simulation.js';

/** The reference's charts give up at most this much against play by exact cards, which they do with one deck. */
const CHART_COST = 4e-4;

test.each([
  { tieReturns: 'half', blackjackTie: 'lose', maxHands: 5, splitBy: 'rank', resplitAces: true },
  { tieReturns: 'none', surrender: 'early', surrenderAfterHit: true, decks: 2 },
  { holeCard: 'no-peek-all-bets', surrender: 'early', doubleAnyCards: true, hitSplitAces: true },
  { holeCard: 'no-peek-original-bets', surrenderAfterHit: true, decks: 1, blackjackPays: '7:5' },
  { charlieCards: 5 },
  { variant: 'spanish-21', maxDoubles: 3 },
  { variant: 'free-bet' },
  { variant: 'double-exposure' },
  { variant: 'switch' },
])('the engine returns what the analysis says under %j', (changes) => {
  const rules = completeRules(changes);
  const { houseEdge, chart } = strategyOf(rules);
  const { playerReturn, standardError } = play({
    rules,
    chart,
    rounds: 5e5,
    seed: 'agreement',
    fairShuffle: false,
  });
  expect(playerReturn).toBeLessThan(-houseEdge + 3 * standardError);
  expect(playerReturn).toBeGreaterThan(-houseEdge - 3 * standardError - CHART_COST);
});

describe.each([false, true])(
  'with fairShuffle %s, on a deck that is dealt until it runs dry',
  (fairShuffle) => {
    const rules = completeRules({ decks: 1, penetrationPercent: 90 });
    const simulation = { rules, chart: strategyOf(rules).chart, rounds: 5001, seed: 'one', fairShuffle };

    test('a seed fixes the result', () => {
      expect(play(simulation)).toEqual(play(simulation));
      expect(play(simulation)).not.toEqual(play({ ...simulation, seed: 'another' }));
    });

    test('every round and hand is counted', () => {
      const { rounds, outcomes } = play(simulation);
      expect(rounds).toBe(5001);
      expect(Object.values(outcomes).reduce((sum, share) => sum + share)).toBeCloseTo(1, 12);
    });
  },
);
