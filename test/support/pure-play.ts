// Play with no database, clock or randomness: every session here is a function of its arguments.
import { hash } from 'node:crypto';
import fc from 'fast-check';
import { completeRules } from '../../src/core/engine/rules.js';
import { dueAt, passTime } from '../../src/core/play/deadlines.js';
import { play } from '../../src/core/play/moves.js';
import { newSession, roundUnderWay } from '../../src/core/play/session.js';
import { anyChoices, anyRules, chooser, sideBetsAt } from './random-rules.js';

export const START = Date.parse('2030-01-01T00:00:00.000Z');
export const NO_OUTAGE = -Infinity;
export const [ANN, BOB] = ['Ann', 'Bob'].map((name, index) => ({
  id: `player-${index}`,
  name,
  brand: null,
  account: { id: `player-${index}`, chips: 'sandbox', balance: 1_000_000 },
}));

const CREDENTIALS = [
  { tokenId: 'a-token' },
  { tokenId: 'a-token' },
  { tokenId: 'another' },
  { keyId: 'operator' },
];
const SIDE_BETS = { perfectPairs: 10, twentyOnePlusThree: 20, luckyLucky: 30 };

/** The circumstances so many seconds after the start. A window lasts 15 seconds, and a turn 30. */
export function at(seconds, { rules = {}, seed = 0, ...patience } = {}) {
  const limits = { minBet: 10, maxBet: 10_000, betStep: 10, seats: 7, maxSideBet: 100 };
  return {
    now: START + Math.round(seconds * 1000),
    table: {
      ...{ id: 'table', name: 'Table', advice: true, betSeconds: 15, turnSeconds: 30, ...limits },
      ...{ currency: null, brand: null },
      rules: completeRules(rules),
      sideBets: Object.keys(sideBetsAt(rules, SIDE_BETS)),
    },
    tableStatus: 'open',
    release: '1.2.3',
    credential: { tokenId: 'a-token' },
    patience: { abandonSeconds: 86_400, idleSeatSeconds: 600, ...patience },
    chance: {
      serverSeed: () => hash('sha256', `${seed} ${seconds}`),
      roundId: (_, number) => `round-${number}`,
    },
  };
}

export const anyGame = fc.record({
  rules: anyRules,
  shared: fc.boolean(),
  seed: fc.nat(),
  choices: anyChoices,
});

function nextMove(session, choose) {
  const round = roundUnderWay(session);
  const playerOf = ({ playerId }) => [ANN, BOB].find(({ id }) => id === playerId);
  if (round?.turn) {
    const actions = session.offers.map(({ action }) => action);
    const action = actions.includes('split') ? 'split' : choose(actions);
    return [{ type: 'act', action }, playerOf(round.seats.find(({ seat }) => seat === round.turn.seat))];
  }
  const stake = (seat) => ({
    seat,
    amount: choose([10, 100, 2500]),
    sideBets: choose([{}, sideBetsAt(session, SIDE_BETS)]),
  });
  const bet = (seats) => ({ type: 'bet', bets: seats.map(stake), clientSeed: choose([undefined, 'x', 'y']) });
  if (!session.shared) {
    const stackedCards = choose([[], [], ['8S', '8D', 'AH', '8C', '8H']]);
    return [{ ...bet(choose([[1], [5, 2], [1, 2, 3, 4, 5, 6, 7]])), stackedCards }, ANN];
  }
  const absent = [ANN, BOB].find(({ id }) => !session.seats.some(({ playerId }) => playerId === id));
  if (absent) return [{ type: 'take-seat' }, absent];
  const waiting = session.seats.filter(({ seat }) => !round?.seats.some((staked) => staked.seat === seat));
  const taken = choose(waiting);
  return choose([true, true, true, true, false]) || round
    ? [bet([taken.seat]), playerOf(taken)]
    : [{ type: 'leave-seat', seat: taken.seat }, playerOf(taken)];
}

/** Each state of a session, from its opening to its close. `prepare` gets a session before each move on it. */
export function sessionsOf({ rules, shared, seed, choices }, prepare = (session) => session) {
  const choose = chooser(choices);
  const terms = { rules, seed };
  const sessions = [newSession('session', ANN, shared, at(0, terms))];
  let seconds = 0;
  while (sessions.length < 30) {
    const session = prepare(sessions.at(-1));
    const late = shared && roundUnderWay(session) && choose([true, false, false, false, false]);
    seconds = late ? (dueAt(session, at(0).patience) - START) / 1000 : seconds + choose([0, 0.001, 2.5]);
    const step = late
      ? passTime(session, at(seconds, terms), NO_OUTAGE)
      : play(session, ...nextMove(session, choose), {
          ...at(seconds, terms),
          credential: CREDENTIALS[sessions.length % 4],
        });
    sessions.push(step.session);
  }
  const finish = { type: 'finish', because: 'staff' };
  return [...sessions, play(prepare(sessions.at(-1)), finish, null, at(seconds, terms)).session];
}

export const forAnyGame = (check) => fc.assert(fc.property(anyGame, check), { seed: 21, numRuns: 40 });
