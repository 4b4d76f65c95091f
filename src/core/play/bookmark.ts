// A stored reply is a bookmark into its session. Events only grow, so it need keep just the few facts that change.
// It is a list rather than an object because there is one for every request.
import type { Score } from '../books/tournament.js';
import type { Action, Phase } from '../engine/legality.js';
import type { RoundRecord } from '../engine/record.js';
import { packRound, unpackRound } from '../history/packed-round.js';
import type { Session, SessionStatus } from './session.js';
import type { Viewable } from './view.js';

type UnderWay = [
  eventCount: number,
  phase: Phase,
  deadline: number,
  turn: [seat: number, hand: number] | null,
  /** Only while bets, and so client seeds, are still being taken. */
  clientSeed?: string,
];

export type Bookmark = [
  /** The round that was shown; the session itself if it had none. */
  subjectId: string,
  version: number,
  status: SessionStatus,
  /** The hash is left out where the round has it. */
  shoe: [number: number, cardsDealt: number, serverSeedHash?: string],
  seats: [seat: number, playerId: string][],
  offers: Partial<Record<Action, number>>,
  underWay?: UnderWay | null,
  /** How many had been invited, if any. */
  guests?: number | null,
  score?: Score,
];

function underWayOf({ events, phase, deadline, turn, shoe }: RoundRecord): UnderWay {
  const point: UnderWay = [events.length, phase, Date.parse(deadline ?? ''), turn && [turn.seat, turn.hand]];
  if (phase === 'betting') point.push(shoe.clientSeed);
  return point;
}

export function bookmarkOf(session: Viewable): Bookmark {
  const { id, version, status, shoe, seats = [], offers, round, invited, entry } = session;
  const { number, cardsDealt, serverSeedHash } = shoe;
  const bookmark: Bookmark = [
    round?.id ?? id,
    version,
    status,
    round?.shoe.number === number ? [number, cardsDealt] : [number, cardsDealt, serverSeedHash],
    seats.map(({ seat, playerId }) => [seat, playerId]),
    Object.fromEntries(offers.map(({ action, cost }) => [action, cost])),
  ];
  if (round && round.phase !== 'settled') bookmark.push(underWayOf(round));
  if (invited?.length) bookmark[7] = invited.length;
  if (entry) bookmark[8] = { chips: entry.chips, roundsLeft: entry.roundsLeft };
  return bookmark;
}

function rewind(round: RoundRecord, [eventCount, phase, deadline, turn, clientSeed]: UnderWay): RoundRecord {
  const then = {
    phase,
    turn: turn && { seat: turn[0], hand: turn[1] },
    deadline: new Date(deadline).toISOString(),
    shoe: { ...round.shoe, clientSeed: clientSeed ?? round.shoe.clientSeed, serverSeed: null },
    hash: null,
  };
  return unpackRound({ ...packRound(round), ...then }, eventCount);
}

/** The session as it was at the bookmark, from the session and that round as they are now. `revealedSeed` is the round's, if it came out later. */
export function sessionAt(
  [, version, status, [number, cardsDealt, hash], seats, offers, underWay, guests, score]: Bookmark,
  session: Session,
  round: RoundRecord | null,
  players: Map<string, { name: string }>,
  revealedSeed: string | null = null,
): Viewable {
  const serverSeedHash = hash ?? (round as RoundRecord).shoe.serverSeedHash;
  const retiredSeed = round?.shoe.number === number ? (round.shoe.serverSeed ?? revealedSeed) : null;
  const serverSeed = session.shoe.number === number ? session.shoe.serverSeed : retiredSeed;
  return {
    ...session,
    version,
    status,
    invited: session.invited?.slice(0, guests ?? 0),
    shoe: { number, serverSeedHash, cardsDealt, serverSeed },
    shoeInHand: undefined,
    seats: seats.map(([seat, playerId]) => ({ seat, playerId, name: players.get(playerId)?.name ?? '' })),
    offers: Object.entries(offers).map(([action, cost]) => ({ action: action as Action, cost })),
    entry: session.entry && { ...session.entry, ...score },
    round: round && underWay ? rewind(round, underWay) : round,
  };
}
