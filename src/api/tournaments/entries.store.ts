import { Injectable } from '@nestjs/common';
import { Database } from '../../store/database/database.js';
import { Prisma } from '../../store/database/generated/client.js';
import { hasEnded, type Tournament } from './tournament.js';
import type { EntryDto, StandingDto } from './tournaments.dto.js';

const { sql } = Prisma;

/** An entry's place in the standings. */
export interface EntryKey {
  chips: number;
  number: number;
}

export interface RankedEntry extends StandingDto, EntryKey {
  walletId: string | null;
}

const scoreIn = (tournament: Tournament): Prisma.Sql =>
  hasEnded(tournament) ? sql`final_chips` : sql`chips`;

@Injectable()
export class EntriesStore {
  constructor(private readonly database: Database) {}

  /** A player's entries in these tournaments, by their ids. */
  async of(playerId: string, tournaments: Tournament[]): Promise<Map<string, EntryDto>> {
    const ended = new Set(tournaments.filter(hasEnded).map(({ id }) => id));
    const where = { playerId, tournamentId: { in: tournaments.map(({ id }) => id) } };
    const rows = await this.database.run((prisma) => prisma.tournamentEntry.findMany({ where }));
    return new Map(
      rows.map(({ tournamentId, sessionId, chips, finalChips, roundsLeft }) => [
        tournamentId,
        { playerId, sessionId, chips: Number(ended.has(tournamentId) ? finalChips : chips), roundsLeft },
      ]),
    );
  }

  following(tournament: Tournament, key: EntryKey | undefined, take: number): Promise<RankedEntry[]> {
    const where = key ? sql`(-score, number) > (${-key.chips}::bigint, ${key.number}::bigint)` : sql`true`;
    return this.ranked(tournament, sql`${where} LIMIT ${take}`);
  }

  /** Those that come next to be paid. */
  unpaid(tournament: Tournament, take: number): Promise<RankedEntry[]> {
    return this.ranked(tournament, sql`true OFFSET ${tournament.paid} LIMIT ${take}`);
  }

  async rankedOf(tournament: Tournament, playerId: string): Promise<RankedEntry | undefined> {
    return (await this.ranked(tournament, sql`player_id = ${playerId}::uuid LIMIT 1`)).at(0);
  }

  /** How many entrants ended with each number of chips, from the most down. */
  async ties(tournamentId: string, take: number): Promise<number[]> {
    const groups = await this.database.run((prisma) =>
      prisma.tournamentEntry.groupBy({
        by: 'finalChips',
        where: { tournamentId },
        _count: true,
        orderBy: { finalChips: 'desc' },
        take,
      }),
    );
    return groups.map(({ _count }) => _count);
  }

  /** One statement, so that the ranks are of one moment. It walks an index from the top until it has its rows. */
  private ranked(tournament: Tournament, which: Prisma.Sql): Promise<RankedEntry[]> {
    const score = scoreIn(tournament);
    return this.database.query(sql`
      SELECT rank::integer, player_id AS "playerId", score::float8 AS chips, rounds_left AS "roundsLeft",
             prize::float8, number, (SELECT name FROM $schema.players WHERE id = page.player_id),
             (SELECT wallet_id FROM $schema.accounts WHERE id = page.player_id) AS "walletId"
        FROM (SELECT * FROM (
                SELECT *, ${score} AS score, rank() OVER (ORDER BY ${score} DESC) FROM (
                  SELECT * FROM $schema.tournament_entries WHERE tournament_id = ${tournament.id}::uuid
                   ORDER BY ${score} DESC, number) ordered
                 ORDER BY ${score} DESC, number) ranked
               WHERE ${which}) page
       ORDER BY score DESC, number`);
  }
}
