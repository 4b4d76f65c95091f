import { FIRST_PAYTABLES } from '../../../src/core/engine/paytables.js';
import { readEvents, writeEvents } from '../../../src/core/history/notation.js';
import { packPaytables, unpackPaytables } from '../../../src/core/history/packed-paytables.js';
import { packRound, unpackRound } from '../../../src/core/history/packed-round.js';
import { roundOf, rowsOf } from '../../../src/core/history/round-row.js';
import { forAnyGame, sessionsOf } from '../../support/pure-play.js';

const STARTED_AT = '2030-01-01T23:59:59.000Z';
const roundsOf = (game) => sessionsOf(game).flatMap(({ round }) => round ?? []);
const stored = (value) => JSON.parse(JSON.stringify(value));
const action = (fields) => ({ type: 'action', seat: 2, hand: 0, amount: 0, automatic: false, ...fields });
const payout = (fields) => ({ type: 'payout', seat: 2, hand: null, ...fields });

// Stored rounds are in this notation, so no word may ever change its meaning.
test.each([
  ['2:bet=100', { type: 'bet', seat: 2, amount: 100, sideBets: {} }],
  ['7:bet=10,luckyLucky=5', { type: 'bet', seat: 7, amount: 10, sideBets: { luckyLucky: 5 } }],
  ['2:TS', { type: 'card', seat: 2, hand: 0, card: 'TS' }],
  ['2.3:AD', { type: 'card', seat: 2, hand: 3, card: 'AD' }],
  ['D:9C', { type: 'dealer-card', card: '9C' }],
  ['D:down', { type: 'hole-card-dealt' }],
  ['D:peek', { type: 'dealer-peeked' }],
  ['D:up=KH', { type: 'hole-card-revealed', card: 'KH' }],
  ['2:decline-insurance!', action({ action: 'decline-insurance', automatic: true })],
  ['2.1:split=100>2', action({ action: 'split', hand: 1, amount: 100, newHand: 2 })],
  ['2.1$win=200', payout({ for: 'hand', hand: 1, outcome: 'win', amount: 200 })],
  ['2$insurance:lose=0', payout({ for: 'insurance', outcome: 'lose', amount: 0 })],
  ['2:bet=100x2', { type: 'bet', seat: 2, amount: 100, sideBets: {}, hands: 2 }],
  [
    '2:bet=100+0,luckyLucky=5',
    { type: 'bet', seat: 2, amount: 100, sideBets: { luckyLucky: 5 }, freeBet: 0 },
  ],
  ['2:double+100', action({ action: 'double', freeBet: 100 })],
  ['2:split+100>1!', action({ action: 'split', freeBet: 100, newHand: 1, automatic: true })],
  [
    '2$bonus/mixed-678=250',
    payout({ for: 'hand', hand: 0, outcome: 'bonus', bonus: 'mixed-678', amount: 250 }),
  ],
  ['2:hit!timeout', action({ action: 'hit', automatic: true, automaticBecause: 'timeout' })],
  ['@01a2-b3 2:hit', action({ action: 'hit', tokenId: '01a2-b3' })],
  ['@key:operator 2:bet=100', { type: 'bet', seat: 2, amount: 100, sideBets: {}, keyId: 'operator' }],
])('%s is read and written', (word, event) => {
  const events = [{ sequence: 1, ...event, at: STARTED_AT }];
  expect(readEvents(word, STARTED_AT)).toStrictEqual(events);
  expect(writeEvents(events)).toBe(word);
});

test('a pause is in milliseconds since the event before', () => {
  const line = '1:2C +1500 1:3C 1:4C +1 1:5C';
  const events = readEvents(line, STARTED_AT);
  expect(events.map(({ sequence, at }) => [sequence, at])).toEqual([
    [1, STARTED_AT],
    [2, '2030-01-02T00:00:00.500Z'],
    [3, '2030-01-02T00:00:00.500Z'],
    [4, '2030-01-02T00:00:00.501Z'],
  ]);
  expect(writeEvents(events)).toBe(line);
});

test("a credential holds for the players' moves until the next is named", () => {
  const line = '@a 1:bet=10 1:2C 1:hit 1:hit!timeout 1:hit @key:b 1:hit @a 1:stand';
  const events = readEvents(line, STARTED_AT);
  expect(events.map(({ tokenId, keyId }) => tokenId ?? keyId ?? '-').join('')).toBe('a-a-aba');
  expect(writeEvents(events)).toBe(line);
});

test.each([
  [undefined, {}],
  ['[0]', { perfectPairs: { 'same-suit': 25, 'same-colour': 12, mixed: 6 } }],
  [
    '[2,1]',
    { luckyLucky: FIRST_PAYTABLES.luckyLucky, twentyOnePlusThree: FIRST_PAYTABLES.twentyOnePlusThree },
  ],
  ['[["perfectPairs",{"mixed":5}]]', { perfectPairs: { mixed: 5 } }],
])('paytables stored as %s are read and written', (packed, paytables) => {
  expect([unpackPaytables(packed), packPaytables(paytables)]).toEqual([paytables, packed]);
});

test.each(['', 'damaged', '1:1S', 'D:up', '1:2C  1:3C', '+soon 1:2C', '1$win'])(
  '%j cannot be read',
  (line) => {
    expect(() => readEvents(line, STARTED_AT)).toThrow(RangeError);
  },
);

test('a packed round comes back letter for letter, at any point of its play', () => {
  forAnyGame((game) => {
    for (const round of roundsOf(game))
      expect(JSON.stringify(unpackRound(stored(packRound(round))))).toBe(JSON.stringify(round));
  });
});

test('so does the row of a settled round, and no other round has one', () => {
  forAnyGame((game) => {
    for (const round of roundsOf(game)) {
      if (round.phase !== 'settled') expect(() => rowsOf(round)).toThrow('only a settled round');
      else expect(JSON.stringify(roundOf(stored(rowsOf(round))))).toBe(JSON.stringify(round));
    }
  });
});
