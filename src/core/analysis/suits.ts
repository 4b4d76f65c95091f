import { ACE, type Card, RANKS, suitOf, SUITS, TEN, valueOf } from '../engine/card.js';

/** What is known of suits. The rest of the analysis goes by values, and only a bonus asks for more. */
export interface Suits {
  /** The hand's cards whose suit is known. */
  held: readonly Card[];
  /** The cards of known suit that have left the shoe, `held` included. Null if suits are evenly spread. */
  seen: readonly Card[] | null;
}

export const NO_SUITS_SEEN: Suits = { held: [], seen: [] };

export const SPADES = SUITS.indexOf('S');

/** Every deck has kings, so one stands for the ten-value cards. */
export function cardOf(value: number, suit: number): Card {
  return suit * RANKS.length + (value === TEN ? RANKS.length - 1 : value - ACE);
}

/** The mean of `figureOf` over the suits that a hand with these values may have. */
export function meanOverSuits(
  values: readonly number[],
  { held, seen }: Suits,
  decks: number,
  figureOf: (cards: readonly Card[]) => number,
): number {
  if (held.length === values.length) return figureOf(held);
  const value = held.reduce((rest, card) => rest.toSpliced(rest.indexOf(valueOf(card)), 1), values)[0];
  const cards = [...SUITS].map((_, suit) => cardOf(value, suit));
  const copies = cards.map((card) => Math.max(decks - (seen ?? []).filter((out) => out === card).length, 0));
  const allCopies = copies.reduce((sum, count) => sum + count);
  return cards.reduce((mean, card, suit) => {
    // With no copy left, the card can only come from a refill.
    const chance = allCopies > 0 ? copies[suit] / allCopies : 1 / SUITS.length;
    const next = { held: [...held, card], seen: seen && [...seen, card] };
    return mean + chance * meanOverSuits(values, next, decks, figureOf);
  }, 0);
}

/** Two suits that stand for each way in which a bonus tells two cards apart. */
export const SUITINGS = { mixed: [0, 1], suited: [0, 0], spades: [SPADES, SPADES] };
export type Suiting = keyof typeof SUITINGS;

export function suitingOf([first, second]: readonly Card[]): Suiting {
  if (suitOf(first) !== suitOf(second)) return 'mixed';
  return suitOf(first) === SPADES ? 'spades' : 'suited';
}

/** The suitings in which a fresh shoe can deal two values, with the share of each. */
export function suitingShares([first, second]: readonly number[], decks: number): [Suiting, number][] {
  const out = Number(first === second);
  const oneSuit = (decks - out) / (SUITS.length * decks - out);
  const spades = oneSuit / SUITS.length;
  const shares = Object.entries({ mixed: 1 - oneSuit, suited: oneSuit - spades, spades });
  return shares.filter(([, share]) => share > 0) as [Suiting, number][];
}
