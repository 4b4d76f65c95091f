import { play } from '../../../src/core/play/moves.js';
import { parseSession, stateOf } from '../../../src/core/play/session-state.js';
import { newSession } from '../../../src/core/play/session.js';
import { ANN, at, BOB, forAnyGame, sessionsOf } from '../../support/pure-play.js';

const NAMES = { [ANN.id]: ANN.name, [BOB.id]: BOB.name };
const withoutShoe = (session) => ({ ...session, shoeInHand: undefined });

/** Typed arrays cannot be frozen. The cards in a remembered shoe are watched by dealing from it twice. */
function frozen(value) {
  if (typeof value !== 'object' || value === null || ArrayBuffer.isView(value)) return value;
  Object.values(value).forEach(frozen);
  return Object.freeze(value);
}

test('no move and no timer alters the session that it is given', () => {
  forAnyGame((game) =>
    expect(sessionsOf(game, frozen).map((each) => stateOf(each))).toEqual(
      sessionsOf(game).map((each) => stateOf(each)),
    ),
  );
});

test('a stored state gives its session back, and holds no name', () => {
  forAnyGame((game) => {
    for (const session of sessionsOf(game)) {
      expect(parseSession(stateOf(session), NAMES)).toEqual(withoutShoe(session));
      expect(stateOf(session)).not.toMatch(/Ann|Bob|shoeInHand/);
    }
  });
});

test('a remembered shoe deals the same as one rebuilt from its seed', () => {
  let remembered = 0;
  forAnyGame((game) => {
    const sessions = sessionsOf(game);
    remembered += sessions.filter(({ shoeInHand }) => shoeInHand).length;
    const reloaded = sessionsOf(game, (session) => parseSession(stateOf(session), NAMES));
    expect(sessions.map((each) => stateOf(each))).toEqual(reloaded.map((each) => stateOf(each)));
  });
  expect(remembered).toBeGreaterThan(100);
});

test('a move that is decided twice draws the same cards from a remembered shoe', () => {
  const circumstances = at(0, { rules: { penetrationPercent: 75 } });
  const bet = (session, stackedCards) =>
    play(session, { type: 'bet', bets: [{ amount: 100 }], stackedCards }, ANN, circumstances).session;
  const session = bet(newSession('session', ANN, false, circumstances), ['AS', '9D', 'KS']);
  expect(session.shoeInHand).toBeDefined();
  const rebuilt = stateOf(bet(withoutShoe(session)));
  expect([stateOf(bet(session)), stateOf(bet(session))]).toEqual([rebuilt, rebuilt]);
});

test.each([
  ['another card', ({ round }) => (round.events[1].card = '3S')],
  ['an event too few', ({ round }) => round.events.pop()],
  ['an event too many', ({ round }) => round.events.push({ ...round.events[1] })],
  ['another shoe', (session) => (session.stackedCards = ['2S', '9D', '4H', '8C'])],
])('a stored round with %s is not played on, and the error names no card', (_, damage) => {
  const bet = { type: 'bet', bets: [{ amount: 100 }], stackedCards: ['2S', '9D', '3H', '8C'] };
  const { session } = play(newSession('session', ANN, false, at(0)), bet, ANN, at(0));
  const stand = () => play(session, { type: 'act', action: 'stand' }, ANN, at(1));
  expect(stand().session.round.seats[0].net).toBe(-100);
  damage(session);
  expect(stand).toThrow(/^dealing round round-1 again did not give its stored events$/);
});
