import { cardName } from '../../../src/core/engine/card.js';
import { sha256OfHex } from '../../../src/core/engine/sha256.js';
import { Shoe, shoeAt } from '../../../src/core/engine/shoe.js';
import { reference, words } from '../../support/reference.js';

const classic = (decks) => ({ variant: 'classic', decks });
const draw = (shoe, count) => Array.from({ length: count }, () => cardName(shoe.draw()));

test.each(reference('shuffle-vectors').vectors)('$decks decks with client seed "$clientSeed"', (vector) => {
  const shoe = shoeAt(classic(vector.decks), vector.serverSeed, vector.clientSeed, vector.firstCard ?? 0);
  expect(sha256OfHex(vector.serverSeed)).toBe(vector.serverSeedHash);
  expect(draw(shoe, words(vector.cards).length)).toEqual(words(vector.cards));
});

test('a word that would bias the draw is skipped', () => {
  // 2^32 mod 52 is 48, so the top 48 words are unusable.
  const queue = [2 ** 32 - 48, 2 ** 32 - 49];
  expect(draw(new Shoe(classic(1), { next: () => queue.shift() }), 1)).toEqual(['KS']);
});

test('a round that has drawn the whole shoe goes on with a whole new one', () => {
  const shoe = shoeAt(classic(1), '00'.repeat(32), '', 0);
  expect(new Set(draw(shoe, 52)).size).toBe(52);
  expect(new Set(draw(shoe, 52)).size).toBe(52);
});

test('a shoe is spent from the card that reaches its penetration', () => {
  expect(shoeAt(classic(1), '00'.repeat(32), '', 25).isSpent(50)).toBe(false);
  expect(shoeAt(classic(1), '00'.repeat(32), '', 26).isSpent(50)).toBe(true);
  expect(shoeAt(classic(1), '00'.repeat(32), '', 0).isSpent(0)).toBe(true);
});

test('a Spanish shoe is the usual one in the same order, without the tens', () => {
  const deck = [...'CDHS'].flatMap((suit) => [...'A23456789JQK'].map((rank) => rank + suit));
  // A word of 0 takes the next card as it lies. The second shoe is the refill.
  const shoe = new Shoe({ variant: 'spanish-21', decks: 3 }, { next: () => 0 });
  expect(draw(shoe, 2 * 144)).toEqual(new Array(6).fill(deck).flat());
});
