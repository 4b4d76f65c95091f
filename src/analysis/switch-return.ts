import { ACE, TEN } from '../engine/card.js';
import { HandSolver } from './hand-solver.js';
import { Holding, tableByHolding } from './holding.js';
import { bestValue, type Openings } from './openings.js';
import { splitValue } from './split.js';
import { CARD_VALUES, TWO_VALUES } from './unseen.js';

const TWENTY_ONE = Holding.of([ACE, TEN]);

/** By holding, the hand value of two cards that are played as from a fresh shoe, whatever else is out. */
function twoCardValues({ all, solver, showdown }: Openings): Float64Array {
  const { unseen } = showdown;
  const guided = new HandSolver(showdown.afresh(), solver.terms, solver);
  const table = tableByHolding();
  table[TWENTY_ONE.id] = unseen.without(TWENTY_ONE.values, () => guided.playedOut(TWENTY_ONE));
  for (const { holding, values, split } of all) {
    table[holding.id] = unseen.without(holding.values, () => {
      if (split <= bestValue(values)) return guided.playedOut(holding);
      return splitValue(solver, holding.values[0], solver.terms.splitsOpen(holding, 1) - 1);
    });
  }
  return table;
}

/**
 * The expected net win of each of two bets whose second cards may be switched.
 *
 * The other hand's two cards move a hand's value by the sum of what each would alone. That takes ten more
 * passes over the hands, where every two cards would take fifty-five.
 */
export function switchReturn(openings: Openings): number {
  const { showdown, solver } = openings;
  const { unseen, rules } = showdown;
  // The solver can guide only the holdings that it has played out.
  for (const values of TWO_VALUES) unseen.without(values, () => solver.playedOut(Holding.of(values)));
  const plain = twoCardValues(openings);
  const lacking = [plain, ...CARD_VALUES.map((out) => unseen.without([out], () => twoCardValues(openings)))];
  // Each of two cards is a slightly larger part of what it leaves than one card alone.
  const scale = (unseen.size - 3) / (unseen.size - 4);

  const valueBeside = ({ id }: Holding, { values: [first, second] }: Holding): number =>
    plain[id] + scale * (lacking[first][id] + lacking[second][id] - 2 * plain[id]);

  const valueOfDeal = ([a, b]: number[], [c, d]: number[]): number => {
    const { blackjackChance } = showdown;
    const [kept, switched] = [
      [Holding.of([a, b]), Holding.of([c, d])],
      [Holding.of([a, d]), Holding.of([c, b])],
    ];
    let keep = 0;
    let againstBlackjack = 0;
    kept.forEach((hand, index) => {
      keep += hand.isTwoCard21
        ? (1 - blackjackChance) * showdown.blackjackWin
        : valueBeside(hand, kept[1 - index]);
      againstBlackjack += hand.isTwoCard21 ? showdown.tiedBlackjackWin : -1;
    });
    const swap = valueBeside(switched[0], switched[1]) + valueBeside(switched[1], switched[0]);
    // Four small cards out of a single deck leave enough tens to insure.
    const insurance = rules.insurance && openings.shown.soft ? Math.max(3 * blackjackChance - 1, 0) : 0;
    return Math.max(keep, swap) + blackjackChance * againstBlackjack + insurance;
  };

  const meanOverDeals = (cards: number[]): number => {
    if (cards.length === 4) return valueOfDeal(cards.slice(0, 2), cards.slice(2));
    return CARD_VALUES.reduce((mean, value) => {
      const chance = unseen.chanceOf(value);
      return chance > 0
        ? mean + chance * unseen.without([value], () => meanOverDeals([...cards, value]))
        : mean;
    }, 0);
  };
  return meanOverDeals([]) / 2;
}
