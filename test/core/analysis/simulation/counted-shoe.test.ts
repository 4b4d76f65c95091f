import { SYSTEMS } from '../../../../src/core/analysis/counting/systems.js';
import { CountedShoe } from '../../../../src/core/analysis/simulation/counted-shoe.js';
import { FastWords } from '../../../../src/core/analysis/simulation/fast-words.js';
import { parseCard, valueOf } from '../../../../src/core/engine/card.js';
import { Round } from '../../../../src/core/engine/round.js';
import { completeRules } from '../../../../src/core/engine/rules.js';
import { Shoe } from '../../../../src/core/engine/shoe.js';

const BETS = [1, 2].map((seat) => ({ seat, amount: 10 }));

test.each([
  ['classic', 'hi-lo', 0, 104],
  ['classic', 'ko', -8, 104],
  ['free-bet', 'halves', 0, 104],
  ['switch', 'omega-2', 0, 104],
  ['double-exposure', 'zen', 0, 104],
  // Its two decks lack eight tens.
  ['spanish-21', 'hi-lo', -8, 96],
])('in %s, %s counts just the cards that the table shows', (variant, system, firstCount, cards) => {
  const rules = completeRules({ variant, decks: 2 });
  const tags = SYSTEMS[system];
  const shoe = new Shoe(rules, new FastWords(system));
  const counted = new CountedShoe(rules, tags);
  const [kept, expected] = [[], []];
  for (let shuffle = 0; shuffle < 20; shuffle++) {
    shoe.gather();
    counted.begin(shoe);
    let [running, unseen] = [firstCount, cards];
    const see = ({ card }) => {
      if (!card) return;
      running += tags[valueOf(parseCard(card)) - 1];
      unseen--;
    };
    const compare = (trueCount) => {
      kept.push(trueCount);
      expected.push(Math.floor((running * 52) / unseen));
    };
    while (!shoe.isSpent(60)) {
      compare(counted.trueCountBetweenRounds);
      const round = new Round(rules, counted, BETS, see);
      counted.noteHoleCard();
      while (round.phase !== 'settled') {
        compare(counted.trueCountInPlay);
        round.act(round.hand.total < 15 ? round.legalActions()[0] : round.legalActions().at(-1));
      }
    }
  }
  expect(kept).toEqual(expected);
  expect(Math.min(...kept)).toBeLessThan(-2);
  expect(Math.max(...kept)).toBeGreaterThan(2);
});
