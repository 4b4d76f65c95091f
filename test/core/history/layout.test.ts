import fc from 'fast-check';
import { parseCard } from '../../../src/core/engine/card.js';
import { betEvent } from '../../../src/core/engine/events.js';
import { ACTIONS } from '../../../src/core/engine/legality.js';
import { recordCards, recordSeat } from '../../../src/core/engine/record.js';
import { Round } from '../../../src/core/engine/round.js';
import { completeRules } from '../../../src/core/engine/rules.js';
import { shoeAt, StackedCards } from '../../../src/core/engine/shoe.js';
import { layOut } from '../../../src/core/history/layout.js';
import { anyChoices, anyRules, chooser } from '../../support/random-rules.js';

const anyStakes = fc.record({
  amount: fc.constantFrom(10, 250),
  sideBets: fc.constantFrom({}, { perfectPairs: 5 }, { twentyOnePlusThree: 5, luckyLucky: 10 }),
});
// These ranks make splits, insurance and blackjacks common.
const anyTopCards = fc.array(fc.constantFrom('AS', 'AH', '8D', '8C', 'KS', '3H'), {
  maxLength: 24,
  size: 'max',
});

test('the events alone give the table that the engine holds, after every decision', () => {
  const taken = new Set();
  const agrees = (rules, stakes, topCards, choices) => {
    const choose = chooser(choices);
    const bets = stakes.map((stake, index) => betEvent(rules, { seat: index + 1, ...stake }));
    // At a shared table the bets may come in any order.
    const events = bets.toReversed();
    const playerIds = events.map(({ seat }) => `player-${seat}`);
    const cards = new StackedCards(topCards.map(parseCard), shoeAt(rules, 'ab'.repeat(32), `${choices}`, 0));
    const game = new Round(rules, cards, bets, (event) => events.push(event));
    for (;;) {
      expect(layOut(events, playerIds)).toEqual({
        dealer: recordCards(game.dealer),
        seats: game.seats.map((seat) => recordSeat(rules, seat, `player-${seat.number}`)),
      });
      if (game.phase === 'settled') return;
      const action = choose(game.legalActions());
      taken.add(action);
      game.act(action);
    }
  };
  const anyBets = fc.array(anyStakes, { minLength: 1, maxLength: 7 });
  // Even money is too rare to be left to chance.
  const examples = [[completeRules(), [{ amount: 10 }], ['AS', 'AH', 'KS'], [1]]];
  fc.assert(fc.property(anyRules, anyBets, anyTopCards, anyChoices, agrees), {
    seed: 21,
    numRuns: 300,
    examples,
  });
  expect(taken).toEqual(new Set(ACTIONS));
});

test.each([
  ['seat', { type: 'card', seat: 2, hand: 0, card: 'AS' }],
  ['hand', { type: 'card', seat: 1, hand: 1, card: 'AS' }],
  ['side bet', { type: 'payout', seat: 1, for: 'perfectPairs', hand: null, outcome: 'lose', amount: 0 }],
  ['player', { type: 'bet', seat: 2, amount: 10, sideBets: {} }],
])('an event for a %s that is not there throws', (_, event) => {
  expect(() => layOut([{ type: 'bet', seat: 1, amount: 10, sideBets: {} }, event], ['ann'])).toThrow(
    RangeError,
  );
});
