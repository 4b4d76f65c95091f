import { ACE } from '../engine/card.js';
import { HandSolver } from './hand-solver.js';
import { Holding, TWO_CARD_21 } from './holding.js';
import type { Openings } from './openings.js';
import { splitValue } from './split.js';
import { CARD_VALUES } from './unseen.js';

/** By holding, the hand value of each choice that two cards have, with the cards that are unseen now. */
function choiceValues({ all, solver: { terms }, showdown }: Openings): Map<Holding, number[]> {
  const { unseen } = showdown;
  const solver = new HandSolver(showdown.afresh(), terms);
  const table = new Map<Holding, number[]>();
  for (const { holding, split } of [{ holding: TWO_CARD_21, split: -Infinity }, ...all]) {
    if (unseen.chanceOfAll(holding.values) === 0) continue;
    unseen.without(holding.values, () => {
      const values = holding.isTwoCard21
        ? [solver.playedOut(holding)]
        : Object.values(solver.values(holding));
      if (split > -Infinity)
        values.push(splitValue(solver, holding.values[0], terms.splitsOpen(holding, 1) - 1));
      table.set(holding, values);
    });
  }
  return table;
}

/**
 * The expected net win of each of two bets whose second cards may be switched.
 *
 * The other hand's two cards move the value of each choice by the sum of what each would alone. That takes ten
 * more passes over the hands, where every two cards would take fifty-five.
 */
export function switchReturn(openings: Openings): number {
  const { showdown } = openings;
  const { unseen } = showdown;
  const plain = choiceValues(openings);
  const lacking = CARD_VALUES.map((out) =>
    unseen.counts[out] === 0 ? null : unseen.without([out], () => choiceValues(openings)),
  );
  // Each of two cards is a slightly larger part of what it leaves than one card alone.
  const scale = (unseen.size - 3) / (unseen.size - 4);

  const valueBeside = (hand: Holding, other: Holding): number => {
    const [first, second] = other.values.map((out) => lacking[out - ACE]!.get(hand)!);
    const moved = (value: number, choice: number): number =>
      value + scale * (first[choice] + second[choice] - 2 * value);
    return Math.max(...plain.get(hand)!.map(moved));
  };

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
    return Math.max(keep, swap) + blackjackChance * againstBlackjack + 2 * openings.insuranceGain();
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
