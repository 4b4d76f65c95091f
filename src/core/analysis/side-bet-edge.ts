import { type Card, FULL_DECK } from '../engine/card.js';
import type { ShoeRules } from '../engine/shoe.js';
import { settleSideBet, type SideBetType } from '../engine/side-bets.js';
import { variantOf } from '../engine/variants/index.js';

/** By card, how many copies a fresh shoe has. */
export function freshCopies(rules: ShoeRules): number[] {
  const { deck } = variantOf(rules);
  return FULL_DECK.map((card) => (deck.includes(card) ? rules.decks : 0));
}

/**
 * Gives the expected net win of a side bet, as a fraction of its stake, from the copies that remain of each card.
 * The engine settles every deal once, and those that pay are kept.
 */
export function sideBetWorth(type: SideBetType): (copies: readonly number[]) => number {
  const payout = (first: Card, second: Card, upcard: Card): number =>
    settleSideBet(type, 1, [first, second, upcard]).payout;
  const paying: { a: Card; b: Card; c: Card; paid: number }[] = [];
  for (const a of FULL_DECK) {
    for (const b of FULL_DECK.slice(a)) {
      for (const c of FULL_DECK.slice(b)) {
        // No paytable minds the order of the seat's two cards, so one order stands for both.
        const inSixOrders = 2 * (payout(a, b, c) + payout(a, c, b) + payout(b, c, a));
        const ordersAlike = a === c ? 6 : a === b || b === c ? 2 : 1;
        if (inSixOrders > 0) paying.push({ a, b, c, paid: inSixOrders / ordersAlike });
      }
    }
  }
  return (copies) => {
    let sum = 0;
    for (const { a, b, c, paid } of paying)
      sum +=
        paid * copies[a] * (copies[b] - Number(a === b)) * (copies[c] - Number(a === c) - Number(b === c));
    const cards = copies.reduce((all, count) => all + count);
    return sum / (cards * (cards - 1) * (cards - 2)) - 1;
  };
}

/** The house edge of a side bet from a fresh shoe, as a fraction of its stake. */
export function sideBetEdge(type: SideBetType, rules: ShoeRules): number {
  return -sideBetWorth(type)(freshCopies(rules));
}
