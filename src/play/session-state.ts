import { type PackedRound, packRound, unpackRound } from '../history/packed-round.js';
import type { Session, TakenSeat } from './session.js';

type Lists = Pick<Session, 'leftSeats' | 'stackedCards' | 'clientSeeds' | 'offers'>;

/** The JSON in `sessions.state`. It has no empty list, and no names, so that a name is stored in one place only. */
interface State
  extends Omit<Session, keyof Lists | 'variant' | 'seats' | 'round' | 'shoeInHand'>, Partial<Lists> {
  variant?: Session['variant'];
  seats?: Omit<TakenSeat, 'name'>[];
  round: PackedRound | null;
}

const unlessEmpty = <Item>(list: Item[]): Item[] | undefined => (list.length > 0 ? list : undefined);

export function stateOf(session: Session): string {
  const state: State = {
    id: session.id,
    tableId: session.tableId,
    decks: session.decks,
    variant: session.variant === 'classic' ? undefined : session.variant,
    ownerId: session.ownerId,
    shared: session.shared,
    sandbox: session.sandbox,
    status: session.status,
    closedBecause: session.closedBecause,
    version: session.version,
    turnVersion: session.turnVersion,
    createdAt: session.createdAt,
    changedAt: session.changedAt,
    shoe: session.shoe,
    seats: unlessEmpty(session.seats)?.map(({ name, ...seat }) => seat),
    leftSeats: unlessEmpty(session.leftSeats),
    formatVersion: session.formatVersion,
    stackedCards: unlessEmpty(session.stackedCards),
    clientSeeds: unlessEmpty(session.clientSeeds),
    offers: unlessEmpty(session.offers),
    round: session.round && packRound(session.round),
  };
  return JSON.stringify(state);
}

/** `names` are by player id. */
export function parseSession(text: string, names: Record<string, string> | null): Session {
  const state = JSON.parse(text) as State;
  return Object.assign(state, {
    variant: state.variant ?? 'classic',
    seats: (state.seats ?? []).map((seat) => ({ name: names?.[seat.playerId] ?? '', ...seat })),
    leftSeats: state.leftSeats ?? [],
    stackedCards: state.stackedCards ?? [],
    clientSeeds: state.clientSeeds ?? [],
    offers: state.offers ?? [],
    round: state.round === null ? null : unpackRound(state.round),
    shoeInHand: undefined,
  });
}
