import { difference } from '../../core/audit/difference.js';
import {
  type ExportedRound,
  receiptOf,
  type TableTerms,
  termsInFormat,
  termsOf,
} from '../../core/audit/receipt.js';
import type { RoundRecord } from '../../core/engine/record.js';
import { roundOf, type RoundRow, type SeatRow, seatRowsOf } from '../../core/history/round-row.js';
import type { TablesService } from '../tables/tables.service.js';
import { whyMisshapen, whyUnreadable } from './readable.js';

export interface StoredRound extends RoundRow {
  /** Its shoe's seed, if that came out after the round was settled. */
  revealedSeed: string | null;
}

export interface StoredSeat
  extends SeatRow, Pick<RoundRow, 'tableId' | 'sandbox' | 'currency' | 'brand' | 'stacked' | 'tournamentId'> {
  roundId: string;
}

/** The round as callers see it. Throws if the row is damaged. */
function recordOf(stored: StoredRound): RoundRecord {
  const round = roundOf(stored);
  if (stored.revealedSeed) round.shoe.serverSeed ??= stored.revealedSeed;
  const fault = whyUnreadable(round) ?? (typeof stored.verbatim === 'string' ? whyMisshapen(round) : null);
  if (fault) throw new RangeError(fault);
  return round;
}

/** The round, or else why it cannot be read. */
export function tryRecordOf(stored: StoredRound): RoundRecord | string {
  try {
    return recordOf(stored);
  } catch (error) {
    return error instanceof RangeError ? error.message : 'a field is missing or of the wrong type';
  }
}

export type TermsReader = (tableId: string, formatVersion: number) => Promise<TableTerms>;

/** Finds a table's terms as a format states them. It reads them once, and never from the cache of play. */
export function termsReader(tables: TablesService): TermsReader {
  const read = new Map<string, TableTerms>();
  return async (tableId, formatVersion) => {
    const key = `${formatVersion} ${tableId}`;
    const terms = read.get(key) ?? termsInFormat(termsOf(await tables.get(tableId)), formatVersion);
    read.set(key, terms);
    return terms;
  };
}

/** `table` is in the round's format, as `termsReader` gives it. Rounds share its parts, so they must not be changed. */
export function exportedOf(stored: StoredRound, table: TableTerms): ExportedRound {
  return receiptOf(recordOf(stored), table);
}

/** Whether the columns that searches and reports go by say what the round says. Its hash does not cover them. */
export function checkColumns(stored: StoredRound, round: RoundRecord, seats: StoredSeat[]): string | null {
  const { id, sessionId, tableId, sandbox, currency = null, brand = null, stacked, settledAt } = round;
  const repeated = { tableId, sandbox, currency, brand, stacked, tournamentId: round.tournamentId ?? null };
  const expectedSeats = seatRowsOf(round).map((seat) => Object.assign(seat, repeated));
  return (
    difference('the stored row', { id, sessionId, ...repeated, settledAt }, stored) ??
    difference('the stored seats', expectedSeats, seats)
  );
}
