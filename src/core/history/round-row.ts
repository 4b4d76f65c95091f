import type { Action } from '../engine/legality.js';
import type { RoundRecord, SeatRecord, ShoeRecord, SideBetRecord } from '../engine/record.js';
import { bettorsOf } from './layout.js';
import { writeEvents } from './notation.js';
import { packPaytables } from './packed-paytables.js';
import { type PackedRound, triedCurrencyOf, unpackRound } from './packed-round.js';

/** A row of `rounds`, with times in ISO 8601 and bytes in hex. */
export interface RoundRow
  extends Omit<PackedRound, 'phase' | 'turn' | 'deadline' | 'shoe'>, Omit<ShoeRecord, 'number'> {
  shoeNumber: number;
  settledAt: string;
  verbatim?: string | null;
}

/** A row of `round_seats`, less what it repeats of its round. Its `bet` counts every starting hand. */
export interface SeatRow extends Pick<
  SeatRecord,
  'seat' | 'playerId' | 'bet' | 'insurance' | 'wagered' | 'payout'
> {
  split: boolean;
  doubled: boolean;
  outcomes: (string | null)[];
  sideBets: SideBetRecord[] | null;
}

export interface RoundRows extends RoundRow {
  seats: SeatRow[];
}

export function seatRowsOf({ seats, events }: RoundRecord): SeatRow[] {
  const startingHands = events.find((event) => event.type === 'bet')?.hands ?? 1;
  const took = (seat: number, action: Action): boolean =>
    events.some((event) => event.type === 'action' && event.seat === seat && event.action === action);
  return seats.map(({ seat, playerId, bet, insurance, wagered, payout, hands, sideBets }) => ({
    seat,
    playerId,
    bet: bet * startingHands,
    insurance,
    wagered,
    payout,
    split: took(seat, 'split'),
    doubled: took(seat, 'double'),
    outcomes: hands.map(({ outcome }) => outcome),
    sideBets: sideBets.length > 0 ? sideBets : null,
  }));
}

export function rowsOf(round: RoundRecord): RoundRows {
  const { shoe, settledAt } = round;
  if (settledAt === null) throw new Error('only a settled round goes into the history');
  return {
    id: round.id,
    sessionId: round.sessionId,
    tableId: round.tableId,
    number: round.number,
    sandbox: round.sandbox,
    currency: round.currency,
    triedCurrency: triedCurrencyOf(round),
    brand: round.brand,
    tournamentId: round.tournamentId ?? undefined,
    stacked: round.stacked,
    formatVersion: round.formatVersion,
    release: round.release,
    paytables: packPaytables(round.table?.paytables),
    shoeNumber: shoe.number,
    serverSeedHash: shoe.serverSeedHash,
    committedAt: shoe.committedAt,
    clientSeed: shoe.clientSeed,
    firstCard: shoe.firstCard,
    serverSeed: shoe.serverSeed,
    playerIds: bettorsOf(round),
    events: writeEvents(round.events),
    startedAt: round.startedAt,
    settledAt,
    previousHash: round.previousHash,
    hash: round.hash,
    seats: seatRowsOf(round),
  };
}

/** Throws if the row is damaged. */
export function roundOf(row: RoundRow): RoundRecord {
  const { verbatim, formatVersion } = row;
  if (typeof verbatim === 'string')
    return Object.assign(JSON.parse(verbatim) as RoundRecord, { formatVersion });
  const { shoeNumber, serverSeedHash, committedAt, clientSeed, firstCard, serverSeed } = row;
  return unpackRound({
    id: row.id,
    sessionId: row.sessionId,
    tableId: row.tableId,
    number: row.number,
    phase: 'settled',
    sandbox: row.sandbox,
    currency: row.currency,
    triedCurrency: row.triedCurrency,
    brand: row.brand,
    tournamentId: row.tournamentId,
    stacked: row.stacked,
    turn: null,
    deadline: null,
    shoe: { number: shoeNumber, serverSeedHash, committedAt, clientSeed, firstCard, serverSeed },
    playerIds: row.playerIds,
    events: row.events,
    startedAt: row.startedAt,
    previousHash: row.previousHash,
    hash: row.hash,
    release: row.release,
    paytables: row.paytables,
    formatVersion,
  });
}
