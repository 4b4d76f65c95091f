import fc from 'fast-check';
import { advise } from '../../../src/core/analysis/advice.js';
import { situationOf } from '../../../src/core/analysis/situation.js';
import { parseCard } from '../../../src/core/engine/card.js';
import { Round } from '../../../src/core/engine/round.js';
import { completeRules } from '../../../src/core/engine/rules.js';
import { StackedCards } from '../../../src/core/engine/shoe.js';
import { variantOf } from '../../../src/core/engine/variants/index.js';
import { anyChoices, anyRules, chooser } from '../../support/random-rules.js';
import { only, reference, words } from '../../support/reference.js';

const BET = 1000;

function situationIn(round, balance, unseen) {
  const seen = [round.dealer, ...round.seat.hands].flatMap(({ cards }) => cards);
  return { ...situationOf(round, round.legalActions(balance), balance, seen), ...(unseen && { unseen }) };
}

/** The cards are the seat's first, the upcard, its second, the hole card, and then the draws. */
function adviceAfter(cards, { rules = {}, actions = '', balance = 100 * BET, unseen = undefined } = {}) {
  const source = new StackedCards(words(cards).map(parseCard));
  const round = new Round(completeRules(rules), source, [{ seat: 1, amount: BET }]);
  for (const action of words(actions)) expect(round.act(action)).toBeNull();
  return advise(situationIn(round, balance, unseen));
}

const referenceValues = (cards, upcard) =>
  reference('decision-ev').cases.find(
    (c) => c.ruleSet === 'base' && !c.remaining && c.upcard === upcard && `${c.cards}` === `${cards}`,
  ).ev;

test('a live hand has the reference values', () => {
  const { best, ev } = adviceAfter('8S TD 8H 7C');
  expect(best).toBe('split');
  for (const [action, value] of Object.entries(referenceValues([8, 8], 10)))
    expect(ev[action]).toBeCloseTo(value, action === 'split' ? 5 : 9);
});

test('before the peek, playing on risks the blackjack, and insurance pays 2:1 on half a bet', () => {
  const blackjack = 95 / 309;
  const playOn = (1 - blackjack) * referenceValues([9, 10], 1).stand - blackjack;
  const insurance = adviceAfter('9S AD TH 7C');
  expect(insurance.best).toBe('decline-insurance');
  expect(insurance.ev['decline-insurance']).toBeCloseTo(playOn, 9);
  expect(insurance.ev.insurance).toBeCloseTo(playOn + blackjack - (1 - blackjack) / 2, 9);
  expect(adviceAfter('9S AD TH 7C', { rules: { surrender: 'early' } }).ev).toEqual({
    surrender: -0.5,
    'decline-surrender': expect.closeTo(playOn, 9),
  });
});

test('a blackjack fully insured at 3:2 is even money', () => {
  expect(adviceAfter('AS AD TH 7C').ev).toEqual({
    insurance: expect.closeTo(1, 12),
    'even-money': 1,
    'decline-insurance': expect.closeTo(1.5 * (1 - 95 / 309), 12),
  });
});

test('insurance is advised when tens abound, for as much as the balance covers', () => {
  const { best, ev } = adviceAfter('9S AD TH 7C', { balance: 200, unseen: only({ 9: 20, 10: 20 }) });
  expect(best).toBe('insurance');
  expect(ev.insurance - ev['decline-insurance']).toBeCloseTo(0.2 * (2 * 0.5 - 0.5), 12);
});

test('resplits count only as far as the hands and the balance go', () => {
  const unseen = only({ 10: 40 });
  expect(adviceAfter('TS 6D TH 7C', { unseen, balance: 2 * BET }).ev.split).toBeCloseTo(3, 12);
  expect(adviceAfter('TS 6D TH 7C TC', { unseen, actions: 'split' }).ev.split).toBeCloseTo(3, 12);
});

test('a split ace that pairs again may stand or split', () => {
  const rules = { resplitAces: true };
  expect(adviceAfter('AS 9D AH 7C AC', { rules, actions: 'split', unseen: only({ 10: 40 }) })).toEqual({
    best: 'split',
    ev: { stand: -1, split: 2 },
  });
});

test('where only original bets are lost, a blackjack takes nothing from the second hand', () => {
  const table = { rules: { holeCard: 'no-peek-original-bets' }, unseen: only({ 1: 20 }) };
  expect(adviceAfter('8S TD 8H AC 9C', { ...table, actions: 'split' }).ev.stand).toBeCloseTo(-1, 12);
  expect(adviceAfter('8S TD 8H AC 9C 9H', { ...table, actions: 'split stand' }).ev.stand).toBeCloseTo(0, 12);
});

test.each([
  { rules: { surrender: 'early' }, holeCards: 'KC 5C AC' },
  { rules: {}, holeCards: 'KC 5C AC' },
  { rules: {}, actions: 'decline-insurance', holeCards: '9C 5C AC' },
  { rules: { holeCard: 'no-peek-all-bets' }, actions: 'decline-insurance', holeCards: 'KC 5C AC' },
])('advice is the same whatever the hole card: %j', ({ holeCards, ...table }) => {
  const [first, ...others] = words(holeCards).map((hole) => adviceAfter(`TS AD 6H ${hole}`, table));
  for (const other of others) expect(other).toEqual(first);
});

test('every legal action of any round gets a value, however few cards are unseen', () => {
  const fewCards = fc.array(fc.constantFrom(-1, 0, 0, 0, 1, 2, 5), { minLength: 10, maxLength: 10 });
  const balances = fc.constantFrom(0, 300, BET, 2 * BET, 50 * BET);
  const pairProneCards = words('AS AH AD 2C 8C 8D JS JH KD 5C').map(parseCard);
  const mostWon = (rules) =>
    variantOf(rules).startingHands * (rules.maxHands * Math.max(2 ** rules.maxDoubles, 3) + 1);
  const check = (rules, choices, unseen, balance) => {
    const choose = chooser(choices);
    const round = new Round(rules, { draw: () => choose(pairProneCards) }, [{ seat: 1, amount: BET }]);
    while (round.phase !== 'settled') {
      const legal = round.legalActions(balance);
      const { best, ev } = advise(structuredClone(situationIn(round, balance, unseen)));
      expect(Object.keys(ev)).toEqual(legal);
      for (const value of Object.values(ev)) expect(Math.abs(value)).toBeLessThanOrEqual(mostWon(rules));
      expect(ev[best]).toBe(Math.max(...Object.values(ev)));
      round.act(legal.includes('split') ? 'split' : choose(legal));
    }
  };
  fc.assert(fc.property(anyRules, anyChoices, fewCards, balances, check), { seed: 1, numRuns: 1000 });
});
