import type { Card } from '../engine/card.js';
import type { ShoeRules } from '../engine/shoe.js';
import { variantOf } from '../engine/variants/index.js';

/** A fresh shoe: `decks` copies of each card of `deck`. */
export interface ShoeContents {
  deck: readonly Card[];
  decks: number;
}

export function shoeContentsOf(rules: ShoeRules): ShoeContents {
  return { deck: variantOf(rules).deck, decks: rules.decks };
}
