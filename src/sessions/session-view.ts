import { playerAt, type RoundRecord } from '../engine/record.js';
import { affordable, type Offer } from '../engine/round.js';
import type { Caller } from '../http/caller.js';
import type { Session } from './session.js';
import type { SessionDto } from './sessions.dto.js';

/** A caller's view of a session, but for its balance, which a command learns only from its commit. */
export interface SessionView {
  shown: Omit<SessionDto, 'balance' | 'legalActions' | 'round'>;
  /** Empty unless it is the caller's turn. */
  offers: Offer[];
  round: RoundRecord | null;
}

type ViewLessRound = Omit<SessionView, 'round'>;

/**
 * The one place where a session becomes something to send: replies, stored replies and streams all come from here.
 * The round needs no filter, since its record is made only of what the engine has shown.
 */
export function viewOf(session: Session, callerId: Caller['id'] | null): SessionView {
  const { id, tableId, shared, sandbox, status, version, createdAt, shoe, round } = session;
  const { number, serverSeedHash, cardsDealt } = shoe;
  const serverSeed = status === 'closed' ? shoe.serverSeed : null;
  const revealsRound = serverSeed !== null && round?.shoe.number === number;
  const hasTurn = round?.turn && playerAt(round, round.turn.seat) === callerId;
  return {
    shown: {
      id,
      tableId,
      shared,
      sandbox,
      status,
      version,
      createdAt,
      seats: shared ? session.seats.map(({ seat, playerId, name }) => ({ seat, playerId, name })) : undefined,
      shoe: { number, serverSeedHash, cardsDealt, serverSeed },
    },
    offers: hasTurn ? session.offers : [],
    round: revealsRound ? { ...round, shoe: { ...round.shoe, serverSeed } } : round,
  };
}

export function withBalance({ shown, offers, round }: SessionView, balance: number | null): SessionDto {
  return { ...shown, balance, legalActions: affordable(offers, balance ?? 0), round };
}

/** The JSON of `withBalance`, around a round that is JSON already: it is most of a reply, and costly to write twice. */
export function textWithBalance(
  { shown, offers }: ViewLessRound,
  balance: number | null,
  record: string | null,
): string {
  const legalActions = JSON.stringify(affordable(offers, balance ?? 0));
  return `${JSON.stringify(shown).slice(0, -1)},"balance":${balance},"legalActions":${legalActions},"round":${record}}`;
}

export function showSession(session: Session, caller: Caller): SessionDto {
  return withBalance(viewOf(session, caller.id), caller.role === 'player' ? caller.balance : null);
}
