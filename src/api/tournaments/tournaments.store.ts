import { Injectable } from '@nestjs/common';
import { type Chips, chipsAskedFor, fieldsOf, PLAY_CHIPS } from '../../core/books/chips.js';
import type { PlayerCaller } from '../../core/identity/caller.js';
import { Database } from '../../store/database/database.js';
import { Prisma, type Tournament as Row } from '../../store/database/generated/client.js';
import { isUuid } from '../../store/database/ids.js';
import { scan } from '../../store/database/scan.js';
import { allOf, instant, type SqlCondition } from '../../store/database/sql-parts.js';
import type { Tournament } from './tournament.js';
import type { TournamentsQuery, TournamentStatus } from './tournaments.dto.js';

const { sql } = Prisma;

function tournamentOf(row: Row): Tournament {
  const { id, name, tableId, brand, rounds, prizePercents, maxEntrants, entrants, hasBets, cancelled, paid } =
    row;
  const terms = {
    name,
    tableId,
    startsAt: row.startsAt.toISOString(),
    endsAt: row.endsAt.toISOString(),
    rounds,
    startingChips: Number(row.startingChips),
    entryFee: Number(row.entryFee),
    addedPrize: Number(row.addedPrize),
    prizePercents,
    ...fieldsOf(row.chips as Chips),
    brand,
    maxEntrants,
    invited: row.invited as string[] | null,
  };
  const progress = { entrants, hasBets, closedAt: row.closedAt?.getTime() ?? null, cancelled, paid };
  return { id, terms, createdAt: row.createdAt.toISOString(), ...progress, settled: row.settledAt !== null };
}

/** `statusOf`, for a list. */
const hasStatus = (status: TournamentStatus, now: number): Prisma.Sql => sql`${status} = CASE
  WHEN cancelled THEN 'cancelled' WHEN settled_at IS NOT NULL THEN 'finished'
  WHEN starts_at > ${instant(now)} THEN 'scheduled' ELSE 'running' END`;

/** `TournamentsService.shownTo`, for a list. */
const isFor = ({ id, chips, brand }: PlayerCaller): Prisma.Sql => sql`
  chips = ${chips} AND (brand IS NULL OR brand = ${brand}::text)
  AND (invited IS NULL OR invited @> to_jsonb(${id}::text))
  AND (closed_at IS NULL OR (
    SELECT true FROM $schema.tournament_entries WHERE tournament_id = examined.id AND player_id = ${id}::uuid))`;

function conditionsOf(
  query: TournamentsQuery,
  player: PlayerCaller | undefined,
  now: number,
): SqlCondition[] {
  const chips = chipsAskedFor(query);
  return [
    player && isFor(player),
    query.status && hasStatus(query.status, now),
    query.brand && sql`brand = ${query.brand}`,
    chips && (chips === 'any-live' ? sql`chips <> ${PLAY_CHIPS}` : sql`chips = ${chips}`),
  ];
}

@Injectable()
export class TournamentsStore {
  constructor(private readonly database: Database) {}

  async find(id: string): Promise<Tournament | null> {
    const row =
      isUuid(id) && (await this.database.run((prisma) => prisma.tournament.findUnique({ where: { id } })));
    return row ? tournamentOf(row) : null;
  }

  async *newestFirst(
    query: TournamentsQuery,
    player: PlayerCaller | undefined,
    beforeId: string | undefined,
    now: number,
    signal: AbortSignal,
  ): AsyncGenerator<Tournament[]> {
    const pages = scan<{ id: string }>(this.database, {
      pageSize: query.limit + 1,
      signal,
      after(last) {
        const before = last?.id ?? beforeId;
        return sql`SELECT * FROM $schema.tournaments WHERE ${allOf(before && sql`id < ${before}::uuid`)} ORDER BY id DESC`;
      },
      unindexed: conditionsOf(query, player, now),
      columns: sql`id`,
    });
    for await (const page of pages) {
      const where = { id: { in: page.map(({ id }) => id) } };
      const rows = await this.database.run((prisma) =>
        prisma.tournament.findMany({ where, orderBy: { id: 'desc' } }),
      );
      yield rows.map(tournamentOf);
    }
  }

  /** Those that are over and not yet settled, the longest over first. */
  async due(most: number, exceptIds: string[]): Promise<string[]> {
    const rows = await this.database.query<{ id: string }>(sql`
      SELECT id FROM $schema.tournaments
       WHERE settled_at IS NULL AND (cancelled OR ends_at <= (SELECT $schema.service_time()))
         AND id <> ALL (${exceptIds}::uuid[])
       ORDER BY ends_at LIMIT ${most}`);
    return rows.map(({ id }) => id);
  }

  async openSessions(tournamentId: string, take: number): Promise<string[]> {
    const sessions = await this.database.run((prisma) =>
      prisma.session.findMany({
        where: { tournamentId, status: 'open' },
        select: { id: true },
        orderBy: [{ tournamentId: 'asc' }, { status: 'asc' }],
        take,
      }),
    );
    return sessions.map(({ id }) => id);
  }
}
