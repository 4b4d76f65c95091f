import { Injectable } from '@nestjs/common';
import { chipsOf } from '../../core/books/chips.js';
import type { RoundRecord } from '../../core/engine/record.js';
import type { RoundRow } from '../../core/history/round-row.js';
import { parseSession } from '../../core/play/session-state.js';
import type { SessionAccess } from '../../core/play/visibility.js';
import { Database } from '../../store/database/database.js';
import { Prisma, type Round } from '../../store/database/generated/client.js';
import { hex } from '../../store/database/hex.js';
import { leading } from '../../store/database/index-order.js';
import { scan } from '../../store/database/scan.js';
import { allOf } from '../../store/database/sql-parts.js';
import { CHIPS_SELECT, playedWith } from '../../store/database/which-chips.js';
import { damagedRound, type Remains } from './damaged-round.js';
import { leastIdAt } from './round-ids.sql.js';
import {
  needsNoSearch,
  type Order,
  type RoundFilter,
  type RoundKey,
  stretchesOf,
  type TournamentHours,
} from './round-walks.sql.js';
import type { StoredRound, StoredSeat } from './stored-round.js';

const { sql } = Prisma;
const PAGE_SIZE = 250;
const LATEST = new Date('5000-01-01');

const iso = (column: string): Prisma.Sql =>
  Prisma.raw(`to_char(${column} AT TIME ZONE 'UTC', 'YYYY-MM-DD"T"HH24:MI:SS.MS"Z"')`);

/** A walk goes on from this time, so even a damaged one must be a time that a cursor can hold. */
const SETTLED_AT = iso(`least(greatest(r.settled_at, 'epoch'), '${LATEST.toISOString()}')`);

/** For searches, exports and the feed. As one JSON text, a page of rows costs half the CPU of Prisma's typed ones. */
const ROW = sql`json_build_object(
  'id', r.id, 'sessionId', r.session_id, 'tableId', r.table_id, 'number', r.number, 'sandbox', r.sandbox,
  'stacked', r.stacked, 'formatVersion', r.format_version, 'shoeNumber', r.shoe_number, 'firstCard', r.first_card,
  'committedAt', ${iso('r.committed_at')}, 'startedAt', ${iso('r.started_at')}, 'settledAt', ${SETTLED_AT},
  'playerIds', r.player_ids, 'events', r.events, 'clientSeed', r.client_seed, 'verbatim', r.verbatim,
  'serverSeedHash', encode(r.server_seed_hash, 'hex'), 'serverSeed', encode(r.server_seed, 'hex'),
  'release', r.release, 'paytables', r.paytables,
  'currency', r.currency, 'triedCurrency', r.tried_currency, 'brand', r.brand, 'tournamentId', r.tournament_id,
  'previousHash', encode(r.previous_hash, 'hex'), 'hash', encode(r.hash, 'hex'),
  'revealedSeed', CASE WHEN r.server_seed IS NULL THEN (
    SELECT server_seed FROM $schema.revealed_seeds s WHERE s.session_id = r.session_id AND s.shoe_number = r.shoe_number) END
)::text`;

interface Row {
  json: string;
}

const parse = ({ json }: Row): StoredRound => JSON.parse(json) as StoredRound;

function rowOf(round: Round): RoundRow {
  const { committedAt, startedAt, settledAt, serverSeedHash, serverSeed, previousHash, hash } = round;
  return {
    ...round,
    // Unlike `toISOString`, this lets a damaged time through to the checks that name it.
    committedAt: committedAt.toJSON(),
    startedAt: startedAt.toJSON(),
    settledAt: settledAt.toJSON(),
    serverSeedHash: hex(serverSeedHash),
    serverSeed: serverSeed && hex(serverSeed),
    previousHash: previousHash && hex(previousHash),
    hash: hex(hash),
  };
}

/** The history of settled rounds, and the way to those that their sessions still hold. */
@Injectable()
export class RoundsStore {
  constructor(private readonly database: Database) {}

  async find(id: string): Promise<StoredRound | undefined> {
    return (await this.typed({ where: { id } })).at(0);
  }

  async withIds(ids: string[]): Promise<StoredRound[]> {
    const rows = sql`SELECT ${ROW} AS json FROM $schema.rounds r WHERE r.id = ANY (${ids}::uuid[])`;
    return (await this.database.query<Row>(rows)).map(parse);
  }

  async previous({ id, sessionId }: StoredRound): Promise<StoredRound | undefined> {
    return (await this.latest({ sessionId }, id, 1)).at(0);
  }

  /** By when they began or, within a period, by when they were settled. It may end after `pageSize` of them. */
  async *newestFirst(
    filter: RoundFilter,
    before: RoundKey | undefined,
    pageSize: number,
    signal: AbortSignal,
  ): AsyncGenerator<StoredRound[]> {
    if (needsNoSearch(filter)) yield await this.latest(filter, before?.id, pageSize);
    else yield* this.allNewestFirst(filter, before, pageSize, signal);
  }

  /** In the same order, to the end. */
  allNewestFirst(
    filter: RoundFilter,
    before: RoundKey | undefined,
    pageSize: number,
    signal: AbortSignal,
  ): AsyncGenerator<StoredRound[]> {
    const order = filter.from || filter.to ? 'last settled first' : 'last begun first';
    return this.pages(filter, order, pageSize, signal, before);
  }

  oldestFirst(filter: RoundFilter & { to: Date }, signal?: AbortSignal): AsyncGenerator<StoredRound[]> {
    return this.pages(filter, 'first settled first', PAGE_SIZE, signal);
  }

  /** What `round_seats` holds for these rounds, in seat order. Prisma would refuse a damaged round's null outcome. */
  async seatsOf(rounds: RoundKey[]): Promise<StoredSeat[]> {
    const keys = JSON.stringify(rounds.map(({ id, settledAt }) => ({ id, settledAt })));
    const [{ seats }] = await this.database.query<{ seats: string | null }>(sql`
      SELECT json_agg(s)::text AS seats
        FROM json_to_recordset(${keys}::json) AS k (id uuid, "settledAt" timestamptz), LATERAL (
               SELECT round_id AS "roundId", table_id AS "tableId", sandbox, currency, brand, stacked, seat,
                      tournament_id AS "tournamentId", player_id AS "playerId", bet, insurance, wagered, payout, split, doubled, outcomes,
                      side_bets AS "sideBets"
                 FROM $schema.round_seats WHERE settled_at = k."settledAt" AND round_id = k.id ORDER BY seat) s`);
    return JSON.parse(seats ?? '[]') as StoredSeat[];
  }

  /** Rounds under way, newest first. */
  async underWay(
    {
      id,
      beforeId,
      playerId,
      sessionId,
      tableId,
      tournamentId,
      chips,
      brand,
      underWayTo,
    }: RoundFilter & { id?: string; beforeId?: string },
    take: number,
  ): Promise<RoundRecord[]> {
    const where = allOf(
      id && sql`o.round_id = ${id}::uuid`,
      beforeId && sql`o.round_id < ${beforeId}::uuid`,
      underWayTo && sql`o.round_id < ${leastIdAt(underWayTo)}`,
      playerId && sql`o.player_id = ${playerId}::uuid`,
      sessionId && sql`s.id = ${sessionId}::uuid`,
      tableId && sql`s.table_id = ${tableId}`,
      tournamentId && sql`s.tournament_id = ${tournamentId}::uuid`,
      chips && playedWith(chips, 's'),
      brand && sql`s.brand = ${brand}`,
    );
    const rows = await this.database.query<Remains & { state: string }>(sql`
      SELECT DISTINCT ON (o.round_id) s.state, o.round_id AS id, s.id AS "sessionId", s.table_id AS "tableId",
             s.sandbox, s.currency, s.brand, s.tournament_id AS "tournamentId"
        FROM $schema.open_stakes o JOIN $schema.sessions s ON s.id = o.session_id AND s.round_id = o.round_id
       WHERE ${where} ORDER BY o.round_id DESC LIMIT ${take}`);
    return rows.map(({ state, ...remains }) => {
      try {
        return parseSession(state, null).round ?? damagedRound(remains);
      } catch {
        return damagedRound(remains);
      }
    });
  }

  /** What decides who may see the rounds of each of these sessions. */
  async sessions(ids: string[]): Promise<Map<string, SessionAccess>> {
    if (ids.length === 0) return new Map();
    const select = {
      id: true,
      ownerId: true,
      shared: true,
      brand: true,
      viewers: true,
      ...CHIPS_SELECT,
    } as const;
    const sessions = await this.database.run((prisma) =>
      prisma.session.findMany({ where: { id: { in: ids } }, select }),
    );
    return new Map(
      sessions.map(({ viewers, ...session }) => [
        session.id,
        { ...session, chips: chipsOf(session), invited: viewers.length > 0 ? viewers : undefined },
      ]),
    );
  }

  /** Unlike a round's own column, its session's has a foreign key. */
  async tableOfSession(id: string): Promise<string | undefined> {
    const select = { tableId: true } as const;
    return (await this.database.run((prisma) => prisma.session.findUnique({ where: { id }, select })))
      ?.tableId;
  }

  /** Of a session, else of a table, else of all. */
  private async latest(
    { sessionId, tableId }: RoundFilter,
    beforeId: string | undefined,
    take: number,
  ): Promise<StoredRound[]> {
    const [column, value] = sessionId ? ['sessionId', sessionId] : ['tableId', tableId];
    return this.typed({
      where: { id: { lt: beforeId }, ...(value && { [column]: leading(value) }) },
      orderBy: value ? [{ [column]: 'desc' }, { id: 'desc' }] : { id: 'desc' },
      take,
    });
  }

  /** Prisma refuses a whole page for one value that fits no type, so such a page is read again as JSON. */
  private async typed(
    query: Pick<Prisma.RoundFindManyArgs, 'where' | 'orderBy' | 'take'>,
  ): Promise<StoredRound[]> {
    try {
      const rounds = await this.database.run((prisma) => prisma.round.findMany(query));
      if (rounds.every(({ settledAt }) => settledAt.getTime() > 0 && settledAt < LATEST))
        return await this.withSeeds(rounds);
    } catch (error) {
      if (!(error instanceof Prisma.PrismaClientKnownRequestError)) throw error;
    }
    const keys = await this.database.run((prisma) =>
      prisma.round.findMany({ ...query, select: { id: true } }),
    );
    const rounds = await this.withIds(keys.map(({ id }) => id));
    return rounds.sort((a, b) => (a.id < b.id ? 1 : -1));
  }

  private async withSeeds(rounds: Round[]): Promise<StoredRound[]> {
    const shoes = rounds
      .filter(({ serverSeed }) => !serverSeed)
      .map(({ sessionId, shoeNumber }) => ({ sessionId, shoeNumber }));
    const seeds =
      shoes.length > 0
        ? await this.database.run((prisma) => prisma.revealedSeed.findMany({ where: { OR: shoes } }))
        : [];
    return rounds.map((round) => {
      const seed = seeds.find(
        ({ sessionId, shoeNumber }) => sessionId === round.sessionId && shoeNumber === round.shoeNumber,
      );
      return { ...rowOf(round), revealedSeed: seed?.serverSeed ?? null };
    });
  }

  private hoursOf(id: string): Promise<TournamentHours | null> {
    const select = { tableId: true, startsAt: true, endsAt: true, settledAt: true } as const;
    return this.database.run((prisma) => prisma.tournament.findUnique({ where: { id }, select }));
  }

  private async *pages(
    filter: RoundFilter,
    order: Order,
    pageSize: number,
    signal?: AbortSignal,
    start?: RoundKey,
  ): AsyncGenerator<StoredRound[]> {
    const hours = filter.tournamentId ? await this.hoursOf(filter.tournamentId) : undefined;
    if (hours === null) return;
    for (const { after, unindexed } of stretchesOf(filter, order, hours)) {
      const pages = scan<Row>(this.database, {
        pageSize,
        signal,
        after: (last) => after(last ? parse(last) : start),
        unindexed,
        columns: sql`${ROW} AS json`,
      });
      for await (const page of pages) yield page.map(parse);
    }
  }

  async currentSessionOf(playerId: string): Promise<string | null> {
    const [{ id }] = await this.database.query<{ id: string | null }>(
      sql`SELECT $schema.current_session(${playerId}::uuid) AS id`,
    );
    return id;
  }
}
