/** 0 to 51: the card's place in an ordered deck. */
export type Card = number;

export const RANKS = 'A23456789TJQK';
export const SUITS = 'CDHS';
export const ACE = 1;
export const TEN = 10;

export const CARD_NAMES: readonly string[] = [...SUITS].flatMap((suit) =>
  [...RANKS].map((rank) => rank + suit),
);

export const FULL_DECK: readonly Card[] = CARD_NAMES.map((_, card) => card);

const CARDS_BY_NAME = new Map(CARD_NAMES.map((name, card) => [name, card]));
const VALUES = Uint8Array.from(CARD_NAMES, (_, card) => Math.min(rankOf(card) + 1, TEN));

/** 0 for an ace up to 12 for a king. */
export function rankOf(card: Card): number {
  return card % RANKS.length;
}

export function suitOf(card: Card): number {
  return Math.floor(card / RANKS.length);
}

export function isRed(card: Card): boolean {
  return 'DH'.includes(SUITS[suitOf(card)]);
}

/** 1 for an ace, 10 for a ten or a picture. */
export function valueOf(card: Card): number {
  return VALUES[card];
}

export function cardName(card: Card): string {
  return CARD_NAMES[card];
}

export function parseCard(name: string): Card {
  const card = CARDS_BY_NAME.get(name);
  if (card === undefined) throw new RangeError(`${JSON.stringify(name)} is not a card`);
  return card;
}
