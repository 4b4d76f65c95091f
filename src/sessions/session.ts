import type { Account, StoredSession } from '../commands/loader.js';
import { takeRandomBytes } from '../database/random-bytes.js';
import type { RoundRecord } from '../engine/record.js';
import type { Offer } from '../engine/round.js';
import { sha256OfHex } from '../engine/sha256.js';
import type { SessionAccess } from './visibility.js';

export const SESSION_STATUSES = ['open', 'closed'] as const;
export type SessionStatus = (typeof SESSION_STATUSES)[number];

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
}

/** A session as it is stored. It holds secrets: only `viewOf` may turn it into something to send. */
export interface Session extends SessionAccess {
  id: string;
  tableId: string;
  status: SessionStatus;
  version: number;
  /** The version at which the current turn or betting window began. */
  turnVersion: number;
  createdAt: string;
  changedAt: number;
  /** When the timer next acts; null once the session is closed. */
  dueAt: number | null;
  shoe: LiveShoe;
  /** Empty in a private session. */
  seats: TakenSeat[];
  /** These three belong to the round under way. */
  stackedCards: string[];
  clientSeeds: { seat: number; seed: string }[];
  offers: Offer[];
  /** The round under way, else the last one. It is stored in its own row. */
  round: RoundRecord | null;
}

export function newShoe(number: number, committedAt: string): LiveShoe {
  const serverSeed = takeRandomBytes(32).toString('hex');
  const serverSeedHash = sha256OfHex(serverSeed);
  return { number, serverSeed, serverSeedHash, committedAt, clientSeed: '', cardsDealt: 0, roundsSettled: 0 };
}

export function seatFor(seat: number, { id, name }: Account): TakenSeat {
  return { seat, playerId: id, name, roundsSatOut: 0 };
}

export function parseSession({ state, record }: Pick<StoredSession, 'state' | 'record'>): Session {
  const session = JSON.parse(state) as Session;
  session.round = record === null ? null : (JSON.parse(record) as RoundRecord);
  return session;
}

export function stateOf(session: Session): string {
  return JSON.stringify({ ...session, round: undefined });
}

export function roundUnderWay({ round }: Session): RoundRecord | null {
  return round && round.phase !== 'settled' ? round : null;
}
