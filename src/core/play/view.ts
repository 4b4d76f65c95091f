import { arePlayChips, type ChipsFields, currencyOf } from '../books/chips.js';
import type { Action } from '../engine/legality.js';
import type { RoundRecord } from '../engine/record.js';
import { shoeSize } from '../engine/shoe.js';
import type { Table } from './circumstances.js';
import { fundsIn } from './entry.js';
import { givesAdvice } from './gives-advice.js';
import type { ClosingCause, Company, LiveShoe, Session, TakenSeat } from './session.js';
import { type Funds, spendable } from './spending.js';
import { unseenCounts } from './unseen-counts.js';

type Costs = Partial<Record<Action, number>>;
type Shown = 'id' | 'tableId' | 'ownerId' | 'shared' | 'brand' | 'status' | 'version' | 'createdAt';

export const SHORTFALL_CAUSES = ['balance', 'loss-limit'] as const;

/** Why the viewer cannot pay in full for some actions that the rules allow. */
export interface Shortfall {
  cause: (typeof SHORTFALL_CAUSES)[number];
  left: number;
  needs: Costs;
}

/** What a view is made from: a session, or what one was when a stored reply was given. */
export interface Viewable extends Pick<
  Session,
  | Shown
  | keyof Company
  | 'chips'
  | 'decks'
  | 'variant'
  | 'changedAt'
  | 'closedBecause'
  | 'offers'
  | 'round'
  | 'entry'
  | 'shoeInHand'
> {
  seats?: Pick<TakenSeat, 'seat' | 'playerId' | 'name'>[];
  shoe: Pick<LiveShoe, 'number' | 'serverSeedHash' | 'cardsDealt'> & { serverSeed: string | null };
}

export interface SessionView extends Pick<Viewable, Shown | keyof Company | 'seats'>, ChipsFields {
  closedAt: string | null;
  closedBecause: ClosingCause | null;
  shoe: Viewable['shoe'] & { cardsLeft: number; unseen?: number[] };
  tournamentId: string | null;
  roundsLeft?: number;
  balance: number | null;
  legalActions: Action[];
  costs: Costs;
  shortfall?: Shortfall;
  round: RoundRecord | null;
}

/** Insurance is shown at what it stakes if no amount is sent. */
function choicesOf(
  { round, offers }: Viewable,
  viewerId: string,
  funds: Funds,
): Pick<SessionView, 'costs' | 'shortfall'> {
  const costs: Costs = {};
  const seat = round?.seats.find((staked) => staked.seat === round.turn?.seat);
  if (seat?.playerId !== viewerId) return { costs };
  const left = spendable(funds);
  const onHands = seat.hands.reduce((total, { bet }) => total + bet, 0);
  let needs: Costs | undefined;
  for (const { action, cost } of offers) {
    const inFull = action === 'insurance' ? onHands / 2 : cost;
    if (cost <= left) costs[action] = Math.min(inFull, left);
    if (inFull > left) (needs ??= {})[action] = inFull;
  }
  const cause = !funds.inWallet && left === funds.balance ? 'balance' : 'loss-limit';
  return { costs, shortfall: needs && { cause, left, needs } };
}

/**
 * The one place where a session becomes something to send: replies, stored replies and streams all come from here.
 * The round needs no filter, since its record is made only of what the engine has shown.
 */
export function viewOf(
  session: Viewable,
  viewerId: string,
  own: Funds,
  table: Pick<Table, 'advice'>,
): SessionView {
  const funds = fundsIn(session, own);
  const { id, tableId, ownerId, shared, chips, status, version, createdAt, shoe, round } = session;
  const { number, serverSeedHash, cardsDealt } = shoe;
  const closed = status === 'closed';
  const serverSeed = closed ? shoe.serverSeed : null;
  const revealsRound = serverSeed !== null && round?.shoe.number === number;
  const cardsLeft = Math.max(0, shoeSize(session) - cardsDealt);
  const unseen = givesAdvice(table, session) ? unseenCounts(session) : undefined;
  const { costs, shortfall } = choicesOf(session, viewerId, funds);
  return {
    id,
    tableId,
    ownerId,
    shared,
    invited: session.invited,
    seatsPerPlayer: session.seatsPerPlayer,
    sandbox: arePlayChips(chips),
    currency: currencyOf(chips),
    brand: session.brand,
    status,
    version,
    createdAt,
    // Closing is a session's last change.
    closedAt: closed ? new Date(session.changedAt).toISOString() : null,
    closedBecause: (closed && session.closedBecause) || null,
    seats: shared ? session.seats?.map(({ seat, playerId, name }) => ({ seat, playerId, name })) : undefined,
    shoe: { number, serverSeedHash, cardsDealt, cardsLeft, unseen, serverSeed },
    tournamentId: session.entry?.tournamentId ?? null,
    roundsLeft: session.entry?.roundsLeft,
    balance: funds.balance,
    legalActions: Object.keys(costs) as Action[],
    costs,
    shortfall,
    round: revealsRound ? { ...round, shoe: { ...round.shoe, serverSeed } } : round,
  };
}
