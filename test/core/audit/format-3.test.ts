import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { jest } from '@jest/globals';
import { hashRound, receiptOf } from '../../../src/core/audit/receipt.js';
import { verifyRound } from '../../../src/core/audit/verify-round.js';
import { PAYTABLES } from '../../../src/core/engine/side-bets.js';
import { roundOf, rowsOf } from '../../../src/core/history/round-row.js';
import { play } from '../../../src/core/play/moves.js';
import { parseSession, stateOf } from '../../../src/core/play/session-state.js';
import { newSession } from '../../../src/core/play/session.js';
import { ROOT } from '../../support/database.js';
import { ANN, at } from '../../support/pure-play.js';
import { frozenReceipts } from '../../support/receipts.js';

const faultsOf = (receipt) =>
  verifyRound(receipt).checks.flatMap(({ name, ok, detail }) => (ok ? [] : `[${name}] ${detail}`));
const rehashed = (receipt) => ({ ...receipt, hash: hashRound(receipt) });
const ndjson = (receipts) => receipts.map((receipt) => `${JSON.stringify(receipt)}\n`).join('');

function edited(receipt, edit) {
  const copy = structuredClone(receipt);
  edit(copy);
  return copy;
}

// The token bet, a key hit, and staff had it finished.
const [receipt] = frozenReceipts(3);
const bet = ({ events }) => events[0];
const byKey = ({ events }) => events.find(({ keyId }) => keyId);
const automatic = ({ events }) => events.find(({ automatic }) => automatic);

test.each([
  ['release', (round) => (round.release = '1.2.4')],
  ['a missing tournamentId', (round) => delete round.tournamentId],
  ['currency', (round) => (round.table.currency = 'EUR')],
  ['a missing currency', (round) => delete round.table.currency],
  ['a line that did not pay', (round) => round.table.paytables.luckyLucky['777']++],
  ['a further line', (round) => (round.table.paytables.perfectPairs.none = 1)],
  ['a further paytable', (round) => (round.table.paytables.other = {})],
  ['tokenId', (round) => (bet(round).tokenId = 'another')],
  ['keyId', (round) => (byKey(round).keyId = 'another')],
  [
    'a token made a key',
    (round) => Object.assign(bet(round), { keyId: bet(round).tokenId, tokenId: undefined }),
  ],
  ['automaticBecause', (round) => (automatic(round).automaticBecause = 'timeout')],
  ['formatVersion', (round) => (round.formatVersion = 2)],
])('a change of %s fails the hash', (_, edit) => {
  expect(faultsOf(receipt)).toEqual([]);
  expect(faultsOf(edited(receipt, edit))).toEqual([expect.stringMatching(/^\[hash\] hash: expected/)]);
});

test.each([
  ['release: expected', (round) => delete round.release],
  ['table.paytables.luckyLucky: expected', (round) => delete round.table.paytables.luckyLucky],
  ['table.paytables.luckyLucky: expected', (round) => (round.table.paytables.luckyLucky['777'] = '50')],
  ['events[0]: expected tokenId or keyId', (round) => delete bet(round).tokenId],
  ['events[0]: expected tokenId or keyId', (round) => (bet(round).keyId = 'operator')],
  ['expected automaticBecause', (round) => delete automatic(round).automaticBecause],
  ['expected automaticBecause', (round) => (automatic(round).tokenId = 'another')],
])('a hash made for an incomplete receipt does not save it: %s', (fault, edit) => {
  expect(faultsOf(rehashed(edited(receipt, edit)))).toEqual([expect.stringContaining(fault)]);
});

test('a change of tournamentId fails the hash', () => {
  const moved = edited(receipt, (round) => (round.tournamentId = round.id));
  expect(faultsOf(moved)).toContainEqual(expect.stringMatching(/^\[hash\] hash: expected/));
});

test('a currency and a new cause need no new format', () => {
  const later = edited(receipt, (round) => {
    round.table.currency = 'EUR';
    automatic(round).automaticBecause = 'a-later-cause';
  });
  expect(faultsOf(rehashed(later))).toEqual([]);
});

describe.each([1, 2])('format %i would not hash it, so a round fails with', (format) => {
  test.each([
    ['release', (round) => (round.release = '1.2.3')],
    ['tournamentId', (round) => (round.tournamentId = round.id)],
    ['currency', (round) => (round.table.currency = 'EUR')],
    ['paytables', (round) => (round.table.paytables = {})],
    ['tokenId', (round) => (bet(round).tokenId = 'a-token')],
  ])('a %s', (name, edit) => {
    expect(faultsOf(edited(frozenReceipts(format)[0], edit))).toEqual([expect.stringContaining(name)]);
  });
});

describe("after an edit of today's paytables", () => {
  const { table } = at(0);
  const stored = (value) => JSON.parse(JSON.stringify(value));
  const betOnMixedPair = () => {
    const bets = [{ amount: 100, sideBets: { perfectPairs: 10 } }];
    const move = { type: 'bet', bets, stackedCards: ['TS', '9D', 'TH', '8C'] };
    return stateOf(play(newSession('session', ANN, false, at(0)), move, ANN, at(0)).session);
  };
  const finished = (state) => {
    const { round } = play(parseSession(state, null), { type: 'act', action: 'stand' }, ANN, at(1)).session;
    return receiptOf(roundOf(stored(rowsOf(round))), table);
  };
  const paid = ({ seats }) => seats[0].sideBets[0].payout;

  function lowerEveryLine() {
    for (const [type, lines] of Object.entries(PAYTABLES))
      jest.replaceProperty(PAYTABLES, type, Object.fromEntries(Object.keys(lines).map((line) => [line, 1])));
  }
  afterEach(() => jest.restoreAllMocks());

  test('the frozen receipts of every format still verify', () => {
    lowerEveryLine();
    const wonSideBet = ({ seats }) => seats.some(({ sideBets }) => sideBets.some(({ payout }) => payout > 0));
    expect([1, 3].map((format) => frozenReceipts(format).some(wonSideBet))).toEqual([true, true]);
    expect([1, 2, 3].flatMap(frozenReceipts).flatMap(faultsOf)).toEqual([]);
  });

  test('a round under way is paid 6 to 1, as it was when the bet was taken', () => {
    const state = betOnMixedPair();
    lowerEveryLine();
    expect([paid(finished(state)), faultsOf(finished(state))]).toEqual([70, []]);
  });

  test.each([1, 2])('so is one that a release left in format %i, which it keeps', (formatVersion) => {
    const { round, ...session } = JSON.parse(betOnMixedPair());
    const { release, paytables, formatVersion: latest, ...old } = round;
    lowerEveryLine();
    const done = finished(
      JSON.stringify({
        ...session,
        formatVersion,
        round: { ...old, events: old.events.replace('@a-token ', '') },
      }),
    );
    expect([done.formatVersion, paid(done), faultsOf(done)]).toEqual([formatVersion, 70, []]);
  });

  test('a new round keeps the new odds, which a release that never published them refuses', () => {
    lowerEveryLine();
    const done = finished(betOnMixedPair());
    expect([paid(done), faultsOf(done)]).toEqual([20, []]);
    jest.restoreAllMocks();
    expect(faultsOf(done)).toEqual([
      expect.stringMatching(/perfectPairs: expected published odds.*update blackjack/),
    ]);
  });

  test('a side bet that was paid by another published paytable than its own fails the replay', () => {
    const paidSixToOne = finished(betOnMixedPair());
    lowerEveryLine();
    const statesEvens = edited(
      paidSixToOne,
      (round) => (round.table.paytables.perfectPairs = PAYTABLES.perfectPairs),
    );
    expect(faultsOf(rehashed(statesEvens))).toEqual([
      expect.stringMatching(/^\[replay\].*expected 20, found 70/),
    ]);
  });
});

test("the lines' names sort in a JavaScript object as RFC 8785 sorts them", () => {
  for (const lines of Object.values(PAYTABLES)) {
    const names = Object.keys(lines).sort();
    expect(Object.keys(Object.fromEntries(names.map((name) => [name, 0])))).toEqual(names);
  }
});

const hasPython = spawnSync('python3', ['--version']).status === 0;

(hasPython ? test : test.skip).each([
  [0, /are the shuffle's/, frozenReceipts(3)],
  [1, /its hash does not cover it/, [{ ...receipt, release: '1.2.4' }]],
  [1, /format 4; update blackjack/, [{ ...receipt, formatVersion: 4 }]],
  [1, /has changed/, [{ ...receipt, formatVersion: 2, release: '1.2.4' }]],
])('verify_cards.py exits %i with %s', (code, message, receipts) => {
  const run = spawnSync('python3', [join(ROOT, 'docs/verify_cards.py')], {
    input: ndjson(receipts),
    encoding: 'utf8',
  });
  expect([run.status, run.stdout + run.stderr]).toEqual([code, expect.stringMatching(message)]);
});
