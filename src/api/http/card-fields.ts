import { CARD_NAMES, RANKS, SUITS } from '../../core/engine/card.js';
import { choice, type Kind } from './request-fields.js';

const SUIT_SIGNS: Record<string, string> = {
  '♣': 'c',
  '♦': 'd',
  '♥': 'h',
  '♠': 's',
  '♧': 'c',
  '♢': 'd',
  '♡': 'h',
  '♤': 's',
};

const named = choice([...CARD_NAMES, ...RANKS], {
  respell: (text) =>
    text
      .replace(/[\s\p{Variation_Selector}]/gu, '')
      .replace(/^10/, 't')
      .replace(/^1/, 'a')
      .replace(/.$/, (sign) => SUIT_SIGNS[sign] ?? sign),
  expected: 'a card (AS, 10d, Q♠), a rank (A) or a value (1 to 10)',
});

/** Comes out as a rank, and a suit if one was given. */
export const cardOrRank: Kind = {
  ...named,
  schema: { type: 'string', pattern: '^(10|[1-9ATJQKatjqk])[CDHScdhs♣♦♥♠]?$', maxLength: 3 },
  normalise: (value) => named.normalise?.(typeof value === 'number' ? String(value) : value),
};

/** Ranks get the suits in turn, so that one seat's first cards make no flush or suited pair by accident. */
export function withSuits(cards: string[]): string[] {
  return cards.map((card, place) => (card.length === 1 ? card + SUITS[place % SUITS.length] : card));
}
