import { sideBetEdge } from '../../../src/core/analysis/side-bet-edge.js';
import { SIDE_BET_TYPES } from '../../../src/core/engine/side-bets.js';
import { reference } from '../../support/reference.js';

test.each(SIDE_BET_TYPES)('the edge of %s, by number of decks', (type) => {
  for (const [decks, edge] of Object.entries(reference('side-bets').houseEdge[type])) {
    expect(sideBetEdge(type, { variant: 'classic', decks: Number(decks) })).toBeCloseTo(edge, 9);
  }
});

test('a pair is likelier in a shoe without tens', () => {
  const paid = (5 * 26 + 6 * 13 + 12 * 7) / 287;
  expect(sideBetEdge('perfectPairs', { variant: 'spanish-21', decks: 6 })).toBeCloseTo(1 - paid, 12);
});
