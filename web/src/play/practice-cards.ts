import type { Rules } from 'blackjack-service/client';
import { cardName } from '../../../src/core/engine/card.js';
import { variantOf } from '../../../src/core/engine/variants/index.js';

const MOST_CARDS = 200;
const SUIT_LETTERS: Record<string, string> = { '♣': 'C', '♦': 'D', '♥': 'H', '♠': 'S' };

/** Reads cards as people write them, such as `10h, Q♠, 7`, or throws why it cannot. */
export function parsePracticeCards(typed: string, rules: Rules): string[] | undefined {
  const { deck, name } = variantOf(rules);
  // A suit pasted as an emoji is followed by a variation selector.
  const words = typed.replaceAll('\ufe0f', '').match(/[^\s,;]+/g) ?? undefined;
  if (words && words.length > MOST_CARDS) throw new Error(`Choose at most ${MOST_CARDS} practice cards.`);
  return words?.map((word) => {
    const card = word
      .toUpperCase()
      .replace(/^10/, 'T')
      .replace(/[♣♦♥♠]/, (suit) => SUIT_LETTERS[suit]);
    // The service gives a bare rank its suit.
    if (deck.map(cardName).some((inDeck) => inDeck === card || inDeck[0] === card)) return card;
    if (/^T[CDHS]?$/.test(card))
      throw new Error(`${name} has no tens. Use a jack, queen or king for “${word}”.`);
    throw new Error(
      `“${word.slice(0, 20)}” is not a card. Write a rank (A, 2 to 10, J, Q, K) and, if you like, a suit (C, D, H, S), such as 8 or 10H, with spaces between cards.`,
    );
  });
}
