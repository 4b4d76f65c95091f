import { dueAt, passTime } from '../../../src/core/play/deadlines.js';
import { play } from '../../../src/core/play/moves.js';
import { newSession } from '../../../src/core/play/session.js';
import { ANN, at, BOB, NO_OUTAGE, START } from '../../support/pure-play.js';

const BET = { type: 'bet', bets: [{ amount: 100 }] };
const SIT = { type: 'take-seat' };
const leave = (seat) => ({ type: 'leave-seat', seat });

const secondsOf = (time) => (new Date(time) - START) / 1000;
const due = (session, terms) => secondsOf(dueAt(session, at(0, terms).patience));
const seated = ({ seats }) => seats.map(({ name }) => name);
const decisions = ({ round }) => round.events.filter(({ type }) => type === 'action');

/** Ann's session after these moves, each given as its time, its player and itself. */
const after = (shared, ...moves) =>
  moves.reduce(
    (session, [seconds, player, move]) => play(session, move, player, at(seconds)).session,
    newSession('session', ANN, shared, at(0)),
  );
const wait = (session, seconds, { outageUntil, ...terms } = {}) =>
  passTime(session, at(seconds, terms), outageUntil ? at(outageUntil).now : NO_OUTAGE)?.session ?? null;

const privateTurn = () => after(false, [0, ANN, { ...BET, stackedCards: ['5S', '9D', '3H', '8C'] }]);
const sharedTurn = () => after(true, [0, ANN, BET]);
const bettingWindow = () => after(true, [0, BOB, SIT], [0, ANN, BET]);

describe('a timer takes the best action that stakes nothing', () => {
  test.each([
    ['draws to hard 9', '5S TD 4H 7C KD', ['hit', 'stand'], 100],
    ['hits 11, and does not double it', '6S 6D 5H TC KD TD', ['hit'], 100],
    ['stands on 12 against a six', 'TS 6D 2H TC TD', ['stand'], 100],
    ['surrenders 16 against an ace, uninsured', 'TS AD 6H 7C', ['decline-insurance', 'surrender'], -50],
  ])('it %s', (_, cards, actions, net) => {
    const closed = wait(after(false, [0, ANN, { ...BET, stackedCards: cards.split(' ') }]), 86_400);
    expect([decisions(closed).map(({ action }) => action), closed.round.seats[0].net]).toEqual([
      actions,
      net,
    ]);
  });

  test('at a shared table too, as a forced finish does', () => {
    const finished = play(sharedTurn(), { type: 'finish', because: 'staff' }, null, at(30)).session;
    const [first] = decisions(finished);
    expect(first.automaticBecause).toBe('staff');
    expect(decisions(wait(sharedTurn(), 30))).toEqual([{ ...first, automaticBecause: 'timeout' }]);
  });
});

describe('an outage', () => {
  test('without one, a turn is decided at its deadline and not before', () => {
    expect(wait(sharedTurn(), 29.999)).toBeNull();
    expect(decisions(wait(sharedTurn(), 30))).toMatchObject([{ automatic: true }]);
  });

  test.each([
    ['turn', sharedTurn, 30],
    ['betting window', bettingWindow, 15],
    ['private round', privateTurn, 86_400],
  ])('gives a %s that ran out in it afresh, once', (_, begin, length) => {
    const before = begin();
    const back = length + 20;
    const afresh = wait(before, back + 1, { outageUntil: back });
    expect(afresh.round.events).toEqual(before.round.events);
    expect(secondsOf(afresh.round.deadline)).toBe(back + 1 + length);
    expect(wait(afresh, back + length, { outageUntil: back })).toBeNull();
    const { round } = wait(afresh, back + 1 + length, { outageUntil: back });
    expect(round.events.length).toBeGreaterThan(before.round.events.length);
  });

  test('that ended before the deadline gives nothing', () => {
    expect(decisions(wait(sharedTurn(), 31, { outageUntil: 29 }))).toMatchObject([{ automatic: true }]);
  });

  test("does not make a player's expectedVersion stale", () => {
    const before = sharedTurn();
    const stand = { type: 'act', action: 'stand', expectedVersion: before.version };
    const { session } = play(wait(before, 60, { outageUntil: 60 }), stand, ANN, at(61));
    expect(decisions(session)).toMatchObject([{ automatic: false }]);
  });

  test('costs nobody a seat', () => {
    const afresh = wait(after(true), 700, { outageUntil: 700 });
    expect([seated(afresh), due(afresh)]).toEqual([['Ann'], 1300]);
  });
});

describe('ABANDON_SECONDS', () => {
  const lowered = { abandonSeconds: 60 };

  test('lowered, it binds a round that began before, whose player is shown the new deadline', () => {
    expect([due(privateTurn()), due(privateTurn(), lowered)]).toEqual([86_400, 60]);
    const shown = wait(privateTurn(), 10, lowered);
    expect([secondsOf(shown.round.deadline), due(shown, lowered)]).toEqual([60, 60]);
    expect(wait(shown, 59, lowered)).toBeNull();
    for (const session of [privateTurn(), shown]) {
      const closed = wait(session, 60, lowered);
      expect(closed).toMatchObject({ status: 'closed', round: { phase: 'settled' } });
      expect([dueAt(closed, at(0).patience), wait(closed, 1e6)]).toEqual([null, null]);
    }
  });

  test('lowered, it closes a session with no round, and cuts no shared turn short', () => {
    expect(wait(after(false), 60, lowered).status).toBe('closed');
    expect(wait(sharedTurn(), 29, { abandonSeconds: 5 })).toBeNull();
  });

  test('raised, it moves no deadline that was shown', () => {
    expect(due(privateTurn(), { abandonSeconds: 200_000 })).toBe(86_400);
  });
});

describe('an idle seat', () => {
  test('is freed after 600 seconds without a bet, and the last one closes the session', () => {
    const session = after(true, [100, BOB, SIT]);
    expect(wait(session, 599.999)).toBeNull();
    const withoutAnn = wait(session, 600);
    expect([seated(withoutAnn), withoutAnn.status, due(withoutAnn)]).toEqual([['Bob'], 'open', 700]);
    expect(wait(withoutAnn, 700)).toMatchObject({ seats: [], status: 'closed' });
  });

  test('is never one with a stake, and the round no longer waits for it', () => {
    const dealt = wait(after(true, [0, BOB, SIT], [595, ANN, BET]), 600);
    expect([seated(dealt), dealt.round.dealer.cards.length > 0]).toEqual([['Ann'], true]);
    expect(wait(sharedTurn(), 29, { idleSeatSeconds: 1 })).toBeNull();
  });

  test('counts from the end of its last round', () => {
    expect(due(after(true, [0, ANN, BET], [20, ANN, { type: 'act', action: 'stand' }]))).toBe(620);
  });

  test.each([
    ['leaving and retaking it', [500, ANN, leave(1)], [500, ANN, SIT]],
    ['moving to another', [500, ANN, SIT], [500, ANN, leave(1)]],
  ])('is not made new by %s', (_, ...moves) => {
    expect(seated(wait(after(true, [400, BOB, SIT], ...moves), 600))).toEqual(['Bob']);
  });

  test('keeps its count of rounds sat out when it is left and retaken', () => {
    let session = after(true, [0, BOB, SIT]);
    for (const seconds of [0, 100, 200]) {
      expect(seated(session)).toEqual(['Ann', 'Bob']);
      for (const [player, move] of [
        [BOB, leave(2)],
        [BOB, SIT],
        [ANN, BET],
      ])
        ({ session } = play(session, move, player, at(seconds)));
      while (session.round.phase !== 'settled') session = wait(session, due(session));
    }
    expect(seated(session)).toEqual(['Ann']);
  });
});
