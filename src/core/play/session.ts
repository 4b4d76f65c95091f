import type { RoundRecord } from '../engine/record.js';
import type { Offer } from '../engine/round.js';
import type { SeededWords } from '../engine/seeded-words.js';
import { sha256OfHex } from '../engine/sha256.js';
import type { Shoe, ShoeRules } from '../engine/shoe.js';
import { Problem } from '../problems/problem.js';
import type { Player, Circumstances } from './circumstances.js';
import { type Entry, tournamentNotOpen } from './entry.js';
import { requireUnrestricted } from './restrictions.js';
import type { SessionAccess } from './visibility.js';

export const SESSION_STATUSES = ['open', 'closed'] as const;
export type SessionStatus = (typeof SESSION_STATUSES)[number];

export const CLOSING_CAUSES = [
  'player',
  'staff',
  'abandoned',
  'empty',
  'recovery',
  'played-out',
  'tournament-end',
] as const;
export type ClosingCause = (typeof CLOSING_CAUSES)[number];

export interface LiveShoe {
  number: number;
  serverSeed: string;
  serverSeedHash: string;
  committedAt: string;
  clientSeed: string;
  cardsDealt: number;
  roundsSettled: number;
}

export interface TakenSeat {
  seat: number;
  playerId: string;
  name: string;
  roundsSatOut: number;
  /** When it was taken, or last had a stake. */
  idleSince: number;
}

/** How idle a seat was when its player left it. Sitting down again takes that up. */
export interface LeftSeat extends Pick<TakenSeat, 'playerId' | 'roundsSatOut' | 'idleSince'> {
  leftAt: number;
}

/** It holds secrets: only `viewOf` may turn it into something to send. No move alters it; each makes a new one. */
export interface Session extends SessionAccess, ShoeRules {
  id: string;
  tableId: string;
  status: SessionStatus;
  /** Unknown for a session that the first release closed. */
  closedBecause?: ClosingCause;
  version: number;
  /** The version at which the current turn or betting window began. */
  turnVersion: number;
  createdAt: string;
  changedAt: number;
  shoe: LiveShoe;
  /** These two are empty in a private session. */
  seats: TakenSeat[];
  leftSeats: LeftSeat[];
  seatsPerPlayer?: number;
  /** These three belong to the round under way. */
  stackedCards: string[];
  clientSeeds: { seat: number; seed: string }[];
  offers: Offer[];
  /** The round under way, else the last one. */
  round: RoundRecord | null;
  /** Those of its players whose money is in a wallet. */
  walletPlayers: { playerId: string; walletId: string }[];
  /** Only in a tournament. */
  entry?: Entry;
  /** The shoe as the last settled round left it. It is not stored, and only spares dealing those cards again. */
  shoeInHand: Shoe<SeededWords> | undefined;
}

/** Who may come to a shared session, and how many seats each may hold. */
export type Company = Pick<Session, 'invited' | 'seatsPerPlayer'>;

export function newShoe(number: number, committedAt: string, serverSeed: string): LiveShoe {
  const serverSeedHash = sha256OfHex(serverSeed);
  return { number, serverSeed, serverSeedHash, committedAt, clientSeed: '', cardsDealt: 0, roundsSettled: 0 };
}

export function requireOpenTable({ table, tableStatus }: Pick<Circumstances, 'table' | 'tableStatus'>): void {
  if (tableStatus === 'tournament-cancelled') throw tournamentNotOpen('was cancelled');
  if (tableStatus === 'retired')
    throw new Problem('table-retired', `Table ${table.id} is retired. Choose another.`);
  if (tableStatus === 'not-offered')
    throw new Problem(
      'table-not-offered',
      `Table ${table.id} is for play chips only. Choose one that is live.`,
    );
}

export function requireBetsTaken(circumstances: Pick<Circumstances, 'table' | 'tableStatus'>): void {
  requireOpenTable(circumstances);
  if (circumstances.tableStatus === 'paused')
    throw new Problem('table-paused', `Table ${circumstances.table.id} is paused. Bet later, or at another.`);
}

export function newSession(
  id: string,
  owner: Player,
  shared: boolean,
  circumstances: Circumstances,
): Session {
  requireUnrestricted(owner, circumstances.now);
  requireOpenTable(circumstances);
  const { now, table, chance } = circumstances;
  const createdAt = new Date(now).toISOString();
  return {
    id,
    tableId: table.id,
    decks: table.rules.decks,
    variant: table.rules.variant,
    ownerId: owner.id,
    shared,
    chips: owner.account.chips,
    brand: owner.brand,
    status: 'open',
    version: 0,
    turnVersion: 0,
    createdAt,
    changedAt: now,
    shoe: newShoe(1, createdAt, chance.serverSeed()),
    seats: shared ? [{ seat: 1, playerId: owner.id, name: owner.name, roundsSatOut: 0, idleSince: now }] : [],
    leftSeats: [],
    stackedCards: [],
    clientSeeds: [],
    offers: [],
    round: null,
    walletPlayers: [],
    shoeInHand: undefined,
  };
}

/** Carries on an entry whose session a recovery had to close, with a shoe that nobody can have seen. */
export function successorOf(closed: Session, id: string, { chance }: Circumstances): Session {
  const createdAt = new Date(closed.changedAt).toISOString();
  const shoe = newShoe(1, createdAt, chance.serverSeed());
  const fresh = { version: 0, turnVersion: 0, createdAt, shoe, round: null, shoeInHand: undefined };
  return { ...closed, id, status: 'open', closedBecause: undefined, ...fresh };
}

export function roundUnderWay({ round }: Session): RoundRecord | null {
  return round && round.phase !== 'settled' ? round : null;
}

export function hasStake(round: RoundRecord | null, seat: number): boolean {
  return round?.seats.some((staked) => staked.seat === seat) ?? false;
}

export function bySeat(a: { seat: number }, b: { seat: number }): number {
  return a.seat - b.seat;
}
