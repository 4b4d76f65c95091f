import type { RoundRecord, SeatRecord } from '../../core/engine/record.js';
import { startOfRound } from '../../core/history/round-id.js';
import type { RoundRow, SeatRow } from '../../core/history/round-row.js';
import { isHash, isTime } from './readable.js';

/** What is known of a round whose record cannot be read. Of one under way, that is what its session's row says. */
export interface Remains
  extends
    Pick<RoundRow, 'id' | 'sessionId' | 'tableId' | 'sandbox' | 'currency' | 'brand' | 'tournamentId'>,
    Partial<Pick<RoundRow, 'number' | 'stacked' | 'formatVersion' | 'settledAt' | 'previousHash' | 'hash'>>,
    Partial<Pick<RoundRow, 'shoeNumber' | 'serverSeedHash' | 'committedAt' | 'clientSeed' | 'firstCard'>> {}

function seatOf({ seat, playerId, bet, insurance, wagered, payout }: SeatRow): SeatRecord {
  const net = payout === null ? null : payout - wagered;
  return { seat, playerId, bet, insurance, sideBets: [], wagered, payout, net, hands: [] };
}

/** It has every field of a round, so that a program which knows nothing of damage can read on. */
export function damagedRound(remains: Remains, seats: SeatRow[] = []): RoundRecord {
  const { id, settledAt, committedAt, serverSeedHash, previousHash, hash } = remains;
  const startedAt = startOfRound(id).toISOString();
  return {
    id,
    damaged: true,
    sessionId: remains.sessionId,
    tableId: remains.tableId,
    number: remains.number ?? 0,
    phase: settledAt ? 'settled' : 'playing',
    sandbox: remains.sandbox,
    currency: remains.currency ?? undefined,
    brand: remains.brand ?? undefined,
    stacked: remains.stacked ?? false,
    turn: null,
    deadline: null,
    dealer: { cards: [], total: 0, soft: false },
    seats: seats.map(seatOf),
    shoe: {
      number: remains.shoeNumber ?? 0,
      serverSeedHash: isHash(serverSeedHash) ? serverSeedHash : '0'.repeat(64),
      committedAt: isTime(committedAt) ? committedAt : startedAt,
      clientSeed: remains.clientSeed ?? '',
      firstCard: remains.firstCard ?? 0,
      serverSeed: null,
    },
    events: [],
    startedAt,
    settledAt: settledAt ?? null,
    previousHash: isHash(previousHash) ? previousHash : null,
    hash: isHash(hash) ? hash : null,
    tournamentId: remains.tournamentId ?? undefined,
    formatVersion: remains.formatVersion ?? 0,
  };
}
