// Stacked cards for one seat: its first card, the upcard, its second card, the hole card, then the draws.
/** Standing loses. */
export const LOSING = 'TS TD 7H TC';
/** Standing wins. */
export const WINNING = 'TS TD TH 8C';
/** A pair that may be split or doubled. */
export const EIGHTS = '8S 6D 8H TC 2C 3C 4C 5C';
/** Insurance is offered, and loses. */
export const ACE_UP = 'TS AD 9H 7C';

export const betOf = (amount, cards = LOSING) => ({ bets: [{ amount }], stackedCards: cards.split(' ') });
