import { arePlayChips, chipsOf, currencyOf } from '../books/chips.js';
import { type PackedRound, packRound, unpackRound } from '../history/packed-round.js';
import type { LiveShoe, Session, TakenSeat } from './session.js';
import { drawnEarlier } from './unseen-counts.js';

type Lists = Pick<Session, 'leftSeats' | 'stackedCards' | 'clientSeeds' | 'offers' | 'walletPlayers'>;

/** The JSON in `sessions.state`. It has none of `Lists` empty, and no names, so that a name is stored in one place. */
interface State
  extends
    Omit<Session, keyof Lists | 'chips' | 'brand' | 'variant' | 'seats' | 'round' | 'shoeInHand'>,
    Partial<Lists> {
  sandbox: boolean;
  currency?: string;
  brand?: string;
  variant?: Session['variant'];
  seats?: Omit<TakenSeat, 'name'>[];
  round: PackedRound | null;
  /** Where releases up to 0.2.0 kept the round's format. */
  formatVersion?: number;
}

const unlessEmpty = <Item>(list: Item[]): Item[] | undefined => (list.length > 0 ? list : undefined);

export interface SeedCipher {
  encrypt(seed: string, sessionId: string): string;
  decrypt(stored: string, sessionId: string): string;
}

/** A closed session's seed is out, so it is stored as it is and needs no key. */
function storedShoe({ id, status, shoe }: Session, cipher: SeedCipher | undefined): LiveShoe {
  const serverSeed = status === 'open' && cipher ? cipher.encrypt(shoe.serverSeed, id) : shoe.serverSeed;
  return serverSeed === shoe.serverSeed ? shoe : { ...shoe, serverSeed };
}

export function stateOf(session: Session, cipher?: SeedCipher): string {
  const state: State = {
    id: session.id,
    tableId: session.tableId,
    decks: session.decks,
    variant: session.variant === 'classic' ? undefined : session.variant,
    ownerId: session.ownerId,
    shared: session.shared,
    invited: session.invited,
    seatsPerPlayer: session.seatsPerPlayer,
    status: session.status,
    closedBecause: session.closedBecause,
    version: session.version,
    turnVersion: session.turnVersion,
    createdAt: session.createdAt,
    changedAt: session.changedAt,
    shoe: storedShoe(session, cipher),
    seats: unlessEmpty(session.seats)?.map(({ name, ...seat }) => seat),
    leftSeats: unlessEmpty(session.leftSeats),
    stackedCards: unlessEmpty(session.stackedCards),
    clientSeeds: unlessEmpty(session.clientSeeds),
    offers: unlessEmpty(session.offers),
    round: session.round && packRound(session.round),
    walletPlayers: unlessEmpty(session.walletPlayers),
    entry: session.entry,
    sandbox: arePlayChips(session.chips),
    currency: currencyOf(session.chips) ?? undefined,
    brand: session.brand ?? undefined,
  };
  return JSON.stringify(state);
}

/** `names` are by player id. Without the `cipher` its seed stays as it is stored. */
export function parseSession(
  text: string,
  names: Record<string, string> | null,
  cipher?: SeedCipher,
): Session {
  const { sandbox, currency, formatVersion, ...state } = JSON.parse(text) as State;
  if (state.round && formatVersion) state.round.formatVersion = formatVersion;
  if (cipher) state.shoe.serverSeed = cipher.decrypt(state.shoe.serverSeed, state.id);
  return Object.assign(state, {
    chips: chipsOf({ sandbox, currency }),
    brand: state.brand ?? null,
    variant: state.variant ?? 'classic',
    seats: (state.seats ?? []).map((seat) => ({ name: names?.[seat.playerId] ?? '', ...seat })),
    leftSeats: state.leftSeats ?? [],
    stackedCards: state.stackedCards ?? [],
    clientSeeds: state.clientSeeds ?? [],
    offers: state.offers ?? [],
    round: state.round === null ? null : unpackRound(state.round),
    walletPlayers: state.walletPlayers ?? [],
    shoeInHand: undefined,
  });
}

/** It can be shown, but not played. The seed is decrypted only if a view may count its cards, and a lost key fails nothing. */
export function parseToShow(
  text: string,
  names: Record<string, string> | null,
  cipher?: SeedCipher,
): Session {
  const session = parseSession(text, names);
  if (!cipher || drawnEarlier(session) === 0) return session;
  try {
    session.shoe.serverSeed = cipher.decrypt(session.shoe.serverSeed, session.id);
  } catch {
    session.shoe.serverSeed = '';
  }
  return session;
}
