import { analyseHand } from '../../../src/core/analysis/advice.js';
import { ImpossibleHandError } from '../../../src/core/analysis/hand-question.js';
import { completeRules } from '../../../src/core/engine/rules.js';
import { only, reference } from '../../support/reference.js';

const { rules: ruleSets, cases } = reference('decision-ev');
const analyse = (cards, upcard, rules = {}, more = {}) =>
  analyseHand({ rules: completeRules(rules), cards, upcard, ...more });

test.each(Object.keys(ruleSets))('every reference hand under %s', (name) => {
  for (const { cards, upcard, remaining, ev, best, splitAlternatives } of cases.filter(
    (c) => c.ruleSet === name,
  )) {
    const expected = {
      ...ev,
      ...(splitAlternatives && { split: Math.max(ev.split, splitAlternatives.noResplit) }),
    };
    const close = Object.entries(expected).map(([action, value]) => [
      action,
      expect.closeTo(value, action === 'split' ? 5 : 9),
    ]);
    expect({ cards, upcard, ...analyse(cards, upcard, ruleSets[name], { remaining }) }).toEqual({
      cards,
      upcard,
      best,
      ev: Object.fromEntries(close),
    });
  }
});

test.each([
  ['all', 0],
  ['half', -0.5],
  ['none', -1],
])('a certain tie that returns %s is worth %d', (tieReturns, value) => {
  const { ev } = analyse([10, 10], 10, { tieReturns }, { remaining: only({ 10: 30 }) });
  expect(ev.stand).toBeCloseTo(value, 12);
});

test('without a peek, a certain dealer blackjack takes what the rules say', () => {
  const against = (rules) => analyse([5, 5], 1, rules, { remaining: only({ 10: 30 }) }).ev;
  const lost = { stand: -1, hit: -1, double: -1, split: -1, surrender: -1 };
  expect(against({ holeCard: 'no-peek-original-bets' })).toEqual(lost);
  expect(against({ holeCard: 'no-peek-all-bets' })).toEqual({ ...lost, double: -2, split: -2 });
  expect(against({ holeCard: 'no-peek-all-bets', surrender: 'early' }).surrender).toBe(-0.5);
  expect(against({ holeCard: 'no-peek-original-bets', surrender: 'early' }).surrender).toBe(-0.5);
});

test.each([2, 3, 4, 5])('tens that are sure to pair again and win are split into %d hands', (maxHands) => {
  const { ev } = analyse([10, 10], 6, { maxHands }, { remaining: only({ 10: 40 }) });
  expect(ev.split).toBeCloseTo(maxHands, 12);
});

test('unlike tens are a pair only by value', () => {
  expect(analyse([10, 10], 6, { splitBy: 'rank' }, { sameRank: false }).ev).not.toHaveProperty('split');
  expect(analyse([10, 10], 6, { splitBy: 'rank' }).ev).toHaveProperty('split');
  expect(analyse([10, 10], 6, {}, { sameRank: false }).ev).toHaveProperty('split');
});

test('a blackjack without a peek may still be tied', () => {
  const rules = { decks: 1, holeCard: 'no-peek-all-bets' };
  expect(analyse([1, 10], 1, rules).ev.stand).toBeCloseTo((1.5 * 34) / 49, 12);
  expect(analyse([1, 10], 1, { ...rules, blackjackTie: 'lose' }).ev.stand).toBeCloseTo(
    (1.5 * 34 - 15) / 49,
    12,
  );
});

test('a 21 stands even where a double would win more', () => {
  const { best, ev } = analyse([1, 10], 6, { blackjackPays: '1:1' }, { remaining: only({ 10: 20 }) });
  expect([best, ev.stand, ev.double]).toEqual(['stand', 1, 2]);
});

test.each([
  ['cards', /over 21/, [10, 10, 2], 5],
  ['cards', /two or more/, [10], 5],
  ['cards', /1 to 10/, [11, 2], 5],
  ['upcard', /1 to 10/, [10, 2], 0],
  ['cards', /only 4 2s/, [2, 2, 2, 2, 2], 5],
  ['upcard', /only 4 aces/, [1, 1, 1, 1], 1],
  ['remaining', /ten whole counts/, [10, 6], 5, [4, 4]],
  ['remaining', /ten whole counts/, [10, 6], 5, only({ 2: -1, 10: 10 })],
  ['remaining', /at most 15/, [10, 6], 5, only({ 10: 16 })],
  ['remaining', /too few/, [10, 6], 5, only({})],
  ['remaining', /too few/, [10, 6], 5, only({ 2: 4 })],
  ['remaining', /peek/, [10, 6], 1, only({ 10: 12 })],
])('an impossible %s is refused with %s', (field, message, cards, upcard, remaining = undefined) => {
  const ask = () => analyse(cards, upcard, { decks: 1 }, { remaining });
  expect(ask).toThrow(ImpossibleHandError);
  expect(ask).toThrow(expect.objectContaining({ field, message: expect.stringMatching(message) }));
});
