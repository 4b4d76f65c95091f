import { ACE, type Card, FULL_DECK, valueOf } from '../../engine/card.js';
import type { Rules } from '../../engine/rules.js';
import type { CardSource } from '../../engine/shoe.js';
import { variantOf } from '../../engine/variants/index.js';
import { lastsARound } from '../deals.js';
import { freshCopies } from '../side-bet-edge.js';
import { FastWords } from '../simulation/fast-words.js';
import { houseEdgeOf } from '../strategy.js';
import { CARD_VALUES } from '../unseen.js';
import { Adviser } from './adviser.js';
import { dealOpenly, netOf } from './open-round.js';

const ROUNDS = 3000;

const cardsOf = (copies: readonly number[]): Card[] =>
  FULL_DECK.flatMap((card) => new Array<Card>(copies[card]).fill(card));

/** Draws a shoe's last cards at random, and then its discards, as a refill does. */
function lastCards(left: Card[], discards: Card[], words: FastWords): CardSource {
  const piles = [[...left], [...discards]];
  return {
    draw() {
      const pile = piles.find(({ length }) => length > 0)!;
      return pile.splice(words.next() % pile.length, 1)[0];
    },
  };
}

function playedReturn(rules: Rules, copies: readonly number[]): number {
  const left = cardsOf(copies);
  const discards = cardsOf(freshCopies(rules).map((fresh, card) => fresh - copies[card]));
  const words = new FastWords(copies.join());
  const adviser = new Adviser();
  let net = 0;
  for (let count = 0; count < ROUNDS; count++) {
    const seen = [...discards];
    const round = dealOpenly(rules, lastCards(left, discards, words), 1, seen);
    while (round.phase !== 'settled') round.act(adviser.adviceOn(round, seen).best);
    net += netOf(round.seats[0]);
  }
  return net / ROUNDS / variantOf(rules).startingHands;
}

/** Of the next bet under best play, from the copies left of each card. It is exact, or played if they may run out. */
export function shoeReturn(rules: Rules, copies: readonly number[]): number {
  const unseen = CARD_VALUES.map(() => 0);
  for (const card of FULL_DECK) unseen[valueOf(card) - ACE] += copies[card];
  return lastsARound(rules, unseen) ? -houseEdgeOf(rules, unseen) : playedReturn(rules, copies);
}
