import type { ShoeRules } from '../engine/shoe.js';
import { settleSideBet, type SideBetType } from '../engine/side-bets.js';
import { variantOf } from '../engine/variants/index.js';

/** The house edge of a side bet from a fresh shoe, as a fraction of its stake: every deal, settled by the engine. */
export function sideBetEdge(type: SideBetType, rules: ShoeRules): number {
  const { decks } = rules;
  const { deck } = variantOf(rules);
  let deals = 0;
  let paid = 0;
  for (const first of deck) {
    // No paytable minds the order of the seat's two cards, so one order stands for both.
    for (const second of deck.slice(deck.indexOf(first))) {
      const hands = first === second ? decks * (decks - 1) : 2 * decks * decks;
      for (const upcard of deck) {
        const ways = hands * (decks - Number(upcard === first) - Number(upcard === second));
        deals += ways;
        paid += ways * settleSideBet(type, 1, [first, second, upcard]).payout;
      }
    }
  }
  return 1 - paid / deals;
}
