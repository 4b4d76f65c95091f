import { hasProvenance, type RoundRecord } from '../engine/record.js';
import { bettorsOf, layOut } from './layout.js';
import { readEvents, writeEvents } from './notation.js';
import { packPaytables, unpackPaytables } from './packed-paytables.js';

/** A round without what its events imply. What only some rounds have is left out of the others. */
export interface PackedRound extends Omit<
  RoundRecord,
  'dealer' | 'seats' | 'events' | 'settledAt' | 'release' | 'tournamentId' | 'table' | 'currency' | 'brand'
> {
  playerIds: string[];
  events: string;
  release?: string | null;
  paytables?: string | null;
  currency?: string | null;
  /** The currency of a table at which play chips or a tournament's were played. */
  triedCurrency?: string | null;
  brand?: string | null;
  tournamentId?: string | null;
}

export const triedCurrencyOf = ({ currency, table }: RoundRecord): string | undefined =>
  (!currency && table?.currency) || undefined;

export function packRound(round: RoundRecord): PackedRound {
  return {
    id: round.id,
    sessionId: round.sessionId,
    tableId: round.tableId,
    number: round.number,
    phase: round.phase,
    sandbox: round.sandbox,
    currency: round.currency,
    triedCurrency: triedCurrencyOf(round),
    brand: round.brand,
    tournamentId: round.tournamentId ?? undefined,
    stacked: round.stacked,
    turn: round.turn,
    deadline: round.deadline,
    shoe: round.shoe,
    playerIds: bettorsOf(round),
    events: writeEvents(round.events),
    startedAt: round.startedAt,
    previousHash: round.previousHash,
    hash: round.hash,
    release: round.release,
    paytables: packPaytables(round.table?.paytables),
    formatVersion: round.formatVersion,
  };
}

/** With `eventCount`, only so many events are taken. */
export function unpackRound(packed: PackedRound, eventCount?: number): RoundRecord {
  const events = readEvents(packed.events, packed.startedAt).slice(0, eventCount);
  const { dealer, seats } = layOut(events, packed.playerIds);
  return {
    id: packed.id,
    sessionId: packed.sessionId,
    tableId: packed.tableId,
    number: packed.number,
    phase: packed.phase,
    sandbox: packed.sandbox,
    currency: packed.currency ?? undefined,
    brand: packed.brand ?? undefined,
    stacked: packed.stacked,
    turn: packed.turn,
    deadline: packed.deadline,
    dealer,
    seats,
    shoe: packed.shoe,
    events,
    startedAt: packed.startedAt,
    settledAt: packed.phase === 'settled' ? events[events.length - 1].at : null,
    previousHash: packed.previousHash,
    hash: packed.hash,
    ...(hasProvenance(packed) && {
      release: packed.release ?? undefined,
      tournamentId: packed.tournamentId ?? null,
      table: {
        currency: packed.currency ?? packed.triedCurrency ?? null,
        paytables: unpackPaytables(packed.paytables),
      },
    }),
    formatVersion: packed.formatVersion,
  };
}
