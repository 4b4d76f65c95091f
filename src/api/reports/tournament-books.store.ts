import { Injectable } from '@nestjs/common';
import type { Chips } from '../../core/books/chips.js';
import { referenceOf, type Score } from '../../core/books/tournament.js';
import { Database } from '../../store/database/database.js';
import { Prisma } from '../../store/database/generated/client.js';
import { lazily, leadsWith } from '../../store/database/index-order.js';
import { scan } from '../../store/database/scan.js';
import { allOf, instant } from '../../store/database/sql-parts.js';
import type { ClosedPeriod } from './closed-period.js';
import { OF_TOURNAMENT, tournamentIdIn } from './tournament-entries.sql.js';

const { sql } = Prisma;
const PAGE_SIZE = 500;
const SEATS_A_QUERY = 5000;

export interface StoredTournament {
  id: string;
  tableId: string;
  minBet: number;
  rounds: number;
  startingChips: number;
  entryFee: number;
  addedPrize: number;
  prizePercents: number[];
  entrants: number;
  cancelled: boolean;
  paid: number;
}

/** An entry beside its rounds and its ledger entries, read at one moment. */
export interface EntryBooks extends Score {
  playerId: string;
  finalChips: number;
  prize: number | null;
  cancelled: boolean;
  hasWallet: boolean;
  played: { seats: number; rounds: number; net: number };
  booked: { type: string; amount: number }[];
}

export interface PaidEntry {
  playerId: string;
  finalChips: number;
  number: number;
  prize: number | null;
}

/** What a reconciliation reads of the tournaments. */
@Injectable()
export class TournamentBooksStore {
  constructor(private readonly database: Database) {}

  /** For each of these ledger entries, the tournament of these chips that it names, if its player has entered that. */
  async entered(
    entries: { playerId: string; reference: string | null }[],
    chips: Chips,
  ): Promise<(string | null)[]> {
    if (entries.length === 0) return [];
    const keys = JSON.stringify(entries.map(({ playerId, reference }) => ({ playerId, reference })));
    const rows = await this.database.query<{ id: string | null }>(sql`
      SELECT (SELECT (SELECT id FROM $schema.tournaments WHERE id = tournament_id AND chips = ${chips})
                FROM $schema.tournament_entries
               WHERE tournament_id = ${tournamentIdIn(sql`k.reference`)} AND player_id = k."playerId") AS id
        FROM json_to_recordset(${keys}::json) AS k ("playerId" uuid, reference text)`);
    return rows.map(({ id }) => id);
  }

  /** Those of the period's chips that were unsettled at some time in it, and those with these ids. */
  tournaments({ from, to, chips, signal }: ClosedPeriod, ids: string[]): AsyncGenerator<StoredTournament[]> {
    const inPeriod = allOf(
      sql`created_at < ${instant(to)}`,
      from && sql`coalesce(settled_at >= ${instant(from)}, true)`,
    );
    return scan<StoredTournament>(this.database, {
      pageSize: PAGE_SIZE,
      signal,
      after: (last) =>
        sql`SELECT * FROM $schema.tournaments WHERE ${allOf(last && sql`id > ${last.id}::uuid`)} ORDER BY id`,
      unindexed: [sql`chips = ${chips}`, sql`(${inPeriod} OR id = ANY (${ids}::uuid[]))`],
      columns: sql`
        id, table_id AS "tableId", (SELECT min_bet FROM $schema.tables t WHERE t.id = r.table_id) AS "minBet", rounds,
        starting_chips::float8 AS "startingChips", entry_fee::float8 AS "entryFee", added_prize::float8 AS "addedPrize",
        prize_percents AS "prizePercents", entrants, cancelled, paid`,
    });
  }

  async *entries({ id, rounds }: StoredTournament, signal?: AbortSignal): AsyncGenerator<EntryBooks[]> {
    const pages = scan<{ playerId: string; json: string }>(this.database, {
      pageSize: Math.min(PAGE_SIZE, Math.ceil(SEATS_A_QUERY / Math.max(rounds, 1))),
      signal,
      after(last) {
        const where = allOf(
          leadsWith(sql`tournament_id`, sql`${id}::uuid`),
          last && sql`player_id > ${last.playerId}::uuid`,
        );
        const rows = sql`SELECT * FROM $schema.tournament_entries WHERE ${where} ORDER BY tournament_id, player_id`;
        return sql`SELECT * FROM ${lazily(rows)} e`;
      },
      columns: sql`r.player_id AS "playerId", json_build_object(
        'playerId', r.player_id, 'chips', r.chips, 'roundsLeft', r.rounds_left, 'finalChips', r.final_chips,
        'prize', r.prize, 'cancelled', (SELECT cancelled FROM $schema.tournaments WHERE id = ${id}::uuid),
        'hasWallet', (SELECT wallet_id FROM $schema.accounts WHERE id = r.player_id) IS NOT NULL,
        'played', (
          SELECT json_build_object(
                   'seats', count(*), 'net', coalesce(sum(payout - wagered), 0),
                   'rounds', count((SELECT 1 FROM $schema.rounds WHERE id = s.round_id AND tournament_id = s.tournament_id)))
            FROM $schema.round_seats s WHERE s.tournament_id = r.tournament_id AND s.player_id = r.player_id),
        'booked', (
          SELECT coalesce(json_agg(json_build_object('type', type, 'amount', amount) ORDER BY sequence), '[]')
            FROM $schema.ledger
           WHERE player_id = r.player_id AND reference = ${referenceOf(id)} AND round_id IS NULL AND ${OF_TOURNAMENT})
      )::text AS json`,
    });
    for await (const page of pages) yield page.map(({ json }) => JSON.parse(json) as EntryBooks);
  }

  /** In the order of the result, which holds still only from the first payment on. */
  result({ id }: StoredTournament, signal?: AbortSignal): AsyncGenerator<PaidEntry[]> {
    return scan<PaidEntry>(this.database, {
      pageSize: 4 * PAGE_SIZE,
      signal,
      after: (last) => sql`
        SELECT player_id AS "playerId", final_chips::float8 AS "finalChips", number, prize::float8
          FROM $schema.tournament_entries
         WHERE ${allOf(
           sql`tournament_id = ${id}::uuid`,
           last &&
             sql`final_chips <= ${last.finalChips}::bigint
                 AND (final_chips < ${last.finalChips}::bigint OR number > ${last.number})`,
         )}
         ORDER BY final_chips DESC, number`,
    });
  }
}
