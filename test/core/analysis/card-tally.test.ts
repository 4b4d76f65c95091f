import { hash } from 'node:crypto';
import { CardTally } from '../../../src/core/analysis/card-tally.js';
import { firstDealOf } from '../../../src/core/analysis/first-deal.js';
import { parseCard, valueOf } from '../../../src/core/engine/card.js';
import { Round } from '../../../src/core/engine/round.js';
import { completeRules } from '../../../src/core/engine/rules.js';
import { SeededWords } from '../../../src/core/engine/seeded-words.js';
import { Shoe, StackedCards } from '../../../src/core/engine/shoe.js';

const wordsOf = (name) => new SeededWords(hash('sha256', name), '');
const range = (count) => [...Array(count).keys()];

function drawFour(words, rules) {
  const shoe = new Shoe(rules, words);
  return range(4).map(() => shoe.draw());
}

function evidenceOf(shoes, rulesOf, dealOf) {
  const tally = new CardTally();
  for (const shoe of range(shoes)) tally.add(dealOf(rulesOf(shoe), shoe), rulesOf(shoe));
  return tally.evidence();
}

const oneDeck = () => ({ variant: 'classic', decks: 1 });
const shuffledBy = (words) => (rules) => drawFour(words, rules);

test.each(['stand', 'hit', 'split'])('the first deal is the same if the players %s', (action) => {
  const cards = '8S 2C 6D 8H 3C KD 9C 9D 9H 9S TC TD TH TS'.split(' ').map(parseCard);
  const events = [];
  const bets = [3, 5].map((seat) => ({ seat, amount: 10 }));
  const round = new Round(completeRules(), new StackedCards(cards), bets, (event) => events.push(event));
  expect(() => firstDealOf(events)).toThrow(RangeError);
  while (round.phase !== 'settled') round.act(round.allows(action) ? action : 'stand');
  expect(firstDealOf(events)).toEqual(['8S', '8H', '6D', 'KD'].map(parseCard));
});

test('the statistic is the quadratic form of the counts in their exact covariance', () => {
  const evidence = evidenceOf(
    300,
    (shoe) => completeRules({ decks: shoe % 3 ? 1 : 6 }),
    (_, shoe) => range(4).map((place) => (Math.floor(shoe ** 2 / 7) + shoe + place * (1 + (shoe % 11))) % 52),
  );
  // From NumPy's pinv and matrix_rank of the 208 × 208 covariance matrix, and scipy.stats.chi2.sf.
  expect(evidence.statistic).toBeCloseTo(382.8251662212922, 8);
  expect(evidence.degreesOfFreedom).toBe(204);
  expect(evidence.pValue / 4.964794708562209e-13).toBeCloseTo(1, 8);
});

test('a verdict takes five expected of each count', () => {
  const after = (shoes) => evidenceOf(shoes, oneDeck, shuffledBy(wordsOf('few')));
  expect(after(259)).toMatchObject({ verdict: 'too-few-cards', shoes: 259, statistic: null, pValue: null });
  expect(after(260)).toMatchObject({ verdict: 'looks-fair', degreesOfFreedom: 4 * 51 });
});

test('each kind of deck is held against its own cards', () => {
  const rulesOf = (shoe) => ({ variant: shoe < 520 ? 'classic' : 'spanish-21', decks: 2 });
  const { counts, ...evidence } = evidenceOf(1000, rulesOf, shuffledBy(wordsOf('kinds')));
  expect(evidence).toMatchObject({ verdict: 'looks-fair', degreesOfFreedom: 4 * 51 + 4 * 47 });
  expect(counts.map(({ expected }) => expected)).toEqual(
    counts.map(({ card }) => (card[0] === 'T' ? 10 : 20)),
  );
  expect(() => new CardTally().add([0, 1, 2, parseCard('TS')], rulesOf(520))).toThrow(RangeError);
});

describe('over 20,000 shoes', () => {
  const verdictOn = (dealOf) => evidenceOf(20_000, oneDeck, dealOf).verdict;

  test('the real shuffle passes', () => {
    expect(verdictOn(shuffledBy(wordsOf('real')))).toBe('looks-fair');
  });

  test('a shuffle that takes a byte modulo the cards left fails', () => {
    const words = wordsOf('bytes');
    expect(verdictOn(shuffledBy({ next: () => words.next() & 0xff }))).toBe('looks-biased');
  });

  test('so does giving the dealer the higher card in one shoe of five, which changes no total of a card', () => {
    const words = wordsOf('swaps');
    const rigged = (rules, shoe) => {
      const deal = drawFour(words, rules);
      if (shoe % 5 === 0 && valueOf(deal[0]) > valueOf(deal[3])) [deal[0], deal[3]] = [deal[3], deal[0]];
      return deal;
    };
    expect(verdictOn(rigged)).toBe('looks-biased');
  });
});

test.each([
  ['one deck', oneDeck],
  ['one to eight decks', (shoe) => ({ variant: 'classic', decks: 1 + (shoe % 8) })],
  ['one deck without tens', () => ({ variant: 'spanish-21', decks: 1 })],
])('p-values of fair shoes of %s are uniform', (name, rulesOf) => {
  const [runs, words] = [200, wordsOf(name)];
  const pValues = range(runs).map(() => evidenceOf(260, rulesOf, shuffledBy(words)).pValue);
  const gaps = pValues
    .sort((a, b) => a - b)
    .map((p, rank) => Math.max(p - rank / runs, (rank + 1) / runs - p));
  // Kolmogorov and Smirnov's critical value at 1%.
  expect(Math.max(...gaps)).toBeLessThan(1.63 / Math.sqrt(runs));
});
