import { analyseHand } from '../../../src/core/analysis/advice.js';
import { houseEdgeOf } from '../../../src/core/analysis/strategy.js';
import { parseCard, valueOf } from '../../../src/core/engine/card.js';
import { completeRules } from '../../../src/core/engine/rules.js';
import { only, reference, words } from '../../support/reference.js';

const { hands, houseEdges } = reference('variants');
const valuesOf = (names) => names.map((name) => valueOf(parseCard(name)));
const SPANISH = { variant: 'spanish-21' };
const SWITCH = { variant: 'switch' };

function valuesFor(rules, cards, dealer, more = {}) {
  const [upcard, dealerSecondCard] = valuesOf(dealer);
  const suited = { held: cards.map(parseCard), dealer: dealer.map(parseCard) };
  const question = { rules: completeRules(rules), cards: valuesOf(cards), upcard, dealerSecondCard, suited };
  return analyseHand({ ...question, ...more }).ev;
}

test.each(hands)('$cards against $upcard under $rules', ({ rules, cards, upcard, dealerSecondCard, ev }) => {
  const close = Object.entries(ev).map(([action, value]) => [action, expect.closeTo(value, 9)]);
  expect(valuesFor(rules, cards, [upcard, dealerSecondCard ?? []].flat())).toMatchObject(
    Object.fromEntries(close),
  );
});

test.each(houseEdges)('the edge of $rules', ({ rules, houseEdge }) => {
  expect(Math.abs(houseEdgeOf(completeRules(rules)) - houseEdge)).toBeLessThan(1e-4);
});

describe('Spanish 21', () => {
  const hit = (cards, more) => valuesFor(SPANISH, words(cards), ['9D'], more).hit;

  test('6,7 in one suit gains what the six eights of that suit pay extra', () => {
    const eightOfTheSuit = 6 / 285;
    expect(hit('6H 7H') - hit('6H 7C')).toBeCloseTo(eightOfTheSuit * (2 - 1.5), 12);
    expect(hit('6S 7S') - hit('6H 7C')).toBeCloseTo(eightOfTheSuit * (3 - 1.5), 12);
  });

  test('with only values known of the cards that remain, a quarter of the eights are spades', () => {
    expect(hit('6S 7S', { remaining: only({ 8: 20 }) })).toBeCloseTo(3 / 4 + (1.5 * 3) / 4, 12);
  });

  test('a doubled hand that is sure to make 21 doubles its whole bet again, and has no bonus', () => {
    const more = { doubles: 1, remaining: only({ 10: 30 }) };
    const ev = valuesFor({ ...SPANISH, maxDoubles: 2 }, words('2S 2C 3D 4H'), ['9D'], more);
    expect(ev).toEqual({ stand: -2, rescue: -1, double: 4 });
  });
});

describe('Free Bet', () => {
  const amongTens = (cards, upcard, more) =>
    valuesFor({ variant: 'free-bet' }, words(cards), [upcard], { remaining: only({ 10: 30 }), ...more });

  test('a free hand loses nothing, unless the player pays to double it', () => {
    expect(amongTens('8S 7C', '9D', { freeHand: true })).toEqual({ stand: 0, hit: 0, double: -1 });
  });

  test('a free split risks one bet and wins two, but not against a 22', () => {
    expect(['9D', '7D', '2D'].map((upcard) => amongTens('8S 8C', upcard).split)).toEqual([-1, 2, 0]);
  });
});

describe('Switch', () => {
  const both = (cards, otherCards, upcard, more) =>
    valuesFor(SWITCH, words(cards), [upcard], { otherCards: valuesOf(words(otherCards)), ...more });

  test('each choice is worth its two hands, with all four cards out', () => {
    const remaining = [24, 24, 24, 24, 23, 23, 24, 24, 23, 94];
    const best = (cards) =>
      Math.max(...Object.values(valuesFor(SWITCH, words(cards), ['9D'], { remaining })));
    expect(both('KS 5H', '6D QC', '9D')).toEqual({
      switch: expect.closeTo(best('KS QC') + best('6D 5H'), 12),
      'decline-switch': expect.closeTo(best('KS 5H') + best('6D QC'), 12),
    });
  });

  test('a dealer 22 pushes a 21 that was made by switching, and pays a blackjack', () => {
    const remaining = only({ 10: 30 });
    expect(both('AS KH', 'AD QC', '2D', { remaining })).toEqual({ switch: 0, 'decline-switch': 2 });
  });

  test('insurance stakes half of both bets', () => {
    const ev = both('KS 5H', '6D QC', 'AD', { phase: 'insurance' });
    expect(ev.insurance - ev['decline-insurance']).toBeCloseTo((3 * 94) / 307 - 1, 12);
  });
});
