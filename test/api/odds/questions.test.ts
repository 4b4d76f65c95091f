import fc from 'fast-check';
import { handQuestionOf } from '../../../src/api/odds/questions.js';
import { advise, analyseHand } from '../../../src/core/analysis/advice.js';
import { situationOf } from '../../../src/core/analysis/situation.js';
import { cardName } from '../../../src/core/engine/card.js';
import { Round } from '../../../src/core/engine/round.js';
import { shoeAt } from '../../../src/core/engine/shoe.js';
import { anyChoices, anyRulesOf, chooser } from '../../support/random-rules.js';

const BET = 20;
const BALANCE = 100 * BET;

/** The request that describes the turn of a round's only seat, which has not split. */
function describing({ rules, phase, seat, hand, dealer }, unseen) {
  const [upcard, dealerSecondCard] = dealer.cards.map(cardName);
  const hasTwoHands = seat.hands.length === 2;
  return {
    rules,
    phase,
    upcard,
    dealerSecondCard,
    cards: hand.cards.map(cardName),
    doubles: hand.doubles,
    switched: hand.switched,
    otherCards: hasTwoHands && phase !== 'playing' ? seat.hands[1].cards.map(cardName) : undefined,
    remaining: hasTwoHands && phase === 'playing' ? unseen : undefined,
  };
}

test.each([
  ['classic', ['insurance', 'playing', 'surrender'], 150],
  ['spanish-21', ['insurance', 'playing'], 50],
  ['free-bet', ['insurance', 'playing'], 50],
  ['double-exposure', ['playing'], 50],
  ['switch', ['insurance', 'playing', 'switch'], 50],
])(
  'under any rules of %s, a described hand gets the advice of a session in %j',
  (variant, phases, numRuns) => {
    const met = new Set();
    const agrees = (rules, clientSeed, choices) => {
      const choose = chooser(choices);
      const shoe = shoeAt(rules, 'ab'.repeat(32), String(clientSeed), 0);
      const round = new Round(rules, shoe, [{ seat: 1, amount: BET }]);
      while (round.phase !== 'settled') {
        const seen = [round.dealer, ...round.seat.hands].flatMap(({ cards }) => cards);
        const situation = situationOf(round, round.legalActions(), BALANCE, seen);
        expect(analyseHand(handQuestionOf(describing(round, situation.unseen)))).toEqual(advise(situation));
        met.add(round.phase);
        round.act(choose(round.legalActions().filter((action) => action !== 'split')));
      }
    };
    fc.assert(fc.property(anyRulesOf(variant), fc.nat(), anyChoices, agrees), { seed: 14, numRuns });
    expect([...met].sort()).toEqual(phases);
  },
);
