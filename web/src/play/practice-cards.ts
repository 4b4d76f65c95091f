import type { Rules } from 'blackjack-service/client';
import { cardName } from '../../../src/core/engine/card.js';
import { variantOf } from '../../../src/core/engine/variants/index.js';
import { t } from '../words/language.js';
import { variantName } from '../words/names.js';

const MOST_CARDS = 200;
const SUIT_LETTERS: Record<string, string> = { '♣': 'C', '♦': 'D', '♥': 'H', '♠': 'S' };

/** Reads cards as people write them, such as `10h, Q♠, 7`, or throws why it cannot. */
export function parsePracticeCards(typed: string, rules: Rules): string[] | undefined {
  const { deck } = variantOf(rules);
  // A suit pasted as an emoji is followed by a variation selector.
  const words = typed.replaceAll('\ufe0f', '').match(/[^\s,;]+/g) ?? undefined;
  if (words && words.length > MOST_CARDS) throw new Error(t('table.tooManyCards', { most: MOST_CARDS }));
  return words?.map((word) => {
    const card = word
      .toUpperCase()
      .replace(/^10/, 'T')
      .replace(/[♣♦♥♠]/, (suit) => SUIT_LETTERS[suit]);
    // The service gives a bare rank its suit.
    if (deck.map(cardName).some((inDeck) => inDeck === card || inDeck[0] === card)) return card;
    if (/^T[CDHS]?$/.test(card))
      throw new Error(t('table.noTens', { game: variantName(rules.variant), word }));
    throw new Error(t('table.notACard', { word: word.slice(0, 20) }));
  });
}
