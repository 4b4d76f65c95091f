import type { Action } from '../engine/legality.js';
import { playerAt, type RoundRecord } from '../engine/record.js';
import { affordable } from '../engine/round.js';
import type { Session, TakenSeat } from './session.js';

export interface SessionView extends Pick<
  Session,
  'id' | 'tableId' | 'shared' | 'sandbox' | 'status' | 'version' | 'createdAt'
> {
  seats?: Pick<TakenSeat, 'seat' | 'playerId' | 'name'>[];
  shoe: { number: number; serverSeedHash: string; cardsDealt: number; serverSeed: string | null };
  balance: number | null;
  legalActions: Action[];
  round: RoundRecord | null;
}

/** What a view is made from: a session, or what one was when a stored reply was given. */
export interface Viewable extends Omit<SessionView, 'balance' | 'legalActions'>, Pick<Session, 'offers'> {}

function offersTo({ round, offers }: Viewable, viewerId: string): Session['offers'] {
  return round?.turn && playerAt(round, round.turn.seat) === viewerId ? offers : [];
}

/**
 * The one place where a session becomes something to send: replies, stored replies and streams all come from here.
 * The round needs no filter, since its record is made only of what the engine has shown.
 */
export function viewOf(session: Viewable, viewerId: string, balance: number | null): SessionView {
  const { id, tableId, shared, sandbox, status, version, createdAt, shoe, round } = session;
  const { number, serverSeedHash, cardsDealt } = shoe;
  const serverSeed = status === 'closed' ? shoe.serverSeed : null;
  const revealsRound = serverSeed !== null && round?.shoe.number === number;
  return {
    id,
    tableId,
    shared,
    sandbox,
    status,
    version,
    createdAt,
    seats: shared ? session.seats?.map(({ seat, playerId, name }) => ({ seat, playerId, name })) : undefined,
    shoe: { number, serverSeedHash, cardsDealt, serverSeed },
    balance,
    legalActions: affordable(offersTo(session, viewerId), balance ?? 0),
    round: revealsRound ? { ...round, shoe: { ...round.shoe, serverSeed } } : round,
  };
}
