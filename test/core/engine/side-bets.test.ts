import { parseCard } from '../../../src/core/engine/card.js';
import { settleSideBet } from '../../../src/core/engine/side-bets.js';
import { words } from '../../support/reference.js';

test.each([
  ['perfectPairs', '8S 8S 2D', 25],
  ['perfectPairs', '8H 8D 2D', 12],
  ['perfectPairs', '8S 8D 2D', 6],
  ['perfectPairs', 'JS QS JS', -1],
  ['twentyOnePlusThree', '8S 8S 8S', 100],
  ['twentyOnePlusThree', '9S 7S 8S', 40],
  ['twentyOnePlusThree', '8S 8D 8S', 30],
  ['twentyOnePlusThree', '3S AD 2S', 10],
  ['twentyOnePlusThree', 'KS AD QS', 10],
  ['twentyOnePlusThree', 'KS AD 2S', -1],
  ['twentyOnePlusThree', 'KS 2S 2S', 5],
  ['luckyLucky', '7S 7S 7S', 200],
  ['luckyLucky', '8S 6S 7S', 100],
  ['luckyLucky', '7S 7D 7S', 50],
  ['luckyLucky', '7S 8D 6S', 30],
  ['luckyLucky', 'AS KS QS', 15],
  ['luckyLucky', 'AS 5D 5S', 3],
  ['luckyLucky', 'AS AD 8S', 2],
  ['luckyLucky', '4S 5D KS', 2],
  ['luckyLucky', '4S 4D KS', -1],
])('%s on %s wins %d to 1', (type, cards, odds) => {
  expect(settleSideBet(type, 100, words(cards).map(parseCard)).payout).toBe(100 + 100 * odds);
});
