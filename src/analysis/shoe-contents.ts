import { type Card, CARD_NAMES } from '../engine/card.js';
import type { Rules } from '../engine/rules.js';

/** A fresh shoe: `decks` copies of each card of `deck`. */
export interface ShoeContents {
  deck: readonly Card[];
  decks: number;
}

const FULL_DECK: readonly Card[] = CARD_NAMES.map((_, card) => card);

export function shoeContentsOf({ decks }: Rules): ShoeContents {
  return { deck: FULL_DECK, decks };
}
