import { DECK_SIZE } from '../engine/card.js';
import { settleSideBet, type SideBetType } from '../engine/side-bets.js';

/** The house edge of a side bet from a fresh shoe, as a fraction of its stake: every deal, settled by the engine. */
export function sideBetEdge(type: SideBetType, decks: number): number {
  let deals = 0;
  let paid = 0;
  for (let first = 0; first < DECK_SIZE; first++) {
    // No paytable minds the order of the seat's two cards, so one order stands for both.
    for (let second = first; second < DECK_SIZE; second++) {
      const hands = first === second ? decks * (decks - 1) : 2 * decks * decks;
      for (let upcard = 0; upcard < DECK_SIZE; upcard++) {
        const ways = hands * (decks - Number(upcard === first) - Number(upcard === second));
        deals += ways;
        paid += ways * settleSideBet(type, 1, [first, second, upcard]).payout;
      }
    }
  }
  return 1 - paid / deals;
}
