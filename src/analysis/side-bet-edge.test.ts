import { reference } from '../../test/support/reference.js';
import { SIDE_BET_TYPES } from '../engine/side-bets.js';
import { sideBetEdge } from './side-bet-edge.js';

test.each(SIDE_BET_TYPES)('the edge of %s, by number of decks', (type) => {
  for (const [decks, edge] of Object.entries(reference('side-bets').houseEdge[type])) {
    expect(sideBetEdge(type, Number(decks))).toBeCloseTo(edge, 9);
  }
});
