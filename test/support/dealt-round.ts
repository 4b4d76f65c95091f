import { parseCard } from '../../src/core/engine/card.js';
import { Round } from '../../src/core/engine/round.js';
import { completeRules } from '../../src/core/engine/rules.js';
import { StackedCards } from '../../src/core/engine/shoe.js';
import { words } from './reference.js';

/** A round on the engine that may draw these cards and no more. `play` expects an action marked `!` to be refused. */
export function deal(cards, rules = {}, amounts = [1000]) {
  const source = new StackedCards(words(cards).map(parseCard));
  const events = [];
  const bets = amounts.map((amount, index) => ({ seat: index + 1, amount }));
  const round = new Round(completeRules(rules), source, bets, (event) => events.push(event));
  const play = (actions) => {
    for (const action of words(actions)) {
      if (action.startsWith('!')) expect(round.act(action.slice(1))).toMatchObject({ cause: 'rules' });
      else expect(round.act(action)).toBeNull();
    }
    return round;
  };
  return { round, source, events, play };
}

export const results = (round) => round.seats[0].hands.map((hand) => `${hand.outcome} ${hand.payout}`);
