import { Injectable } from '@nestjs/common';
import { Database } from '../database/database.js';
import { Prisma } from '../database/generated/client.js';
import { type Scan, scan } from '../database/scan.js';
import { allOf, type Condition, instant } from '../database/sql-parts.js';
import type { RoundRecord } from '../engine/record.js';
import { actionPattern } from '../history/notation.js';
import type { RoundRow } from '../history/round-row.js';
import { parseSession } from '../play/session-state.js';
import type { RoundFilter } from './search.dto.js';
import type { StoredRound, StoredSeat } from './stored-round.js';

const { sql } = Prisma;
const PAGE_SIZE = 250;

export type RoundKey = Pick<RoundRow, 'id' | 'settledAt'>;

const iso = (column: string): Prisma.Sql =>
  Prisma.raw(`to_char(${column} AT TIME ZONE 'UTC', 'YYYY-MM-DD"T"HH24:MI:SS.MS"Z"')`);

/** The row travels as one JSON text, which costs Prisma far less than twenty columns do. */
const ROW = sql`json_build_object(
  'id', r.id, 'sessionId', r.session_id, 'tableId', r.table_id, 'number', r.number, 'sandbox', r.sandbox,
  'stacked', r.stacked, 'formatVersion', r.format_version, 'shoeNumber', r.shoe_number, 'firstCard', r.first_card,
  'committedAt', ${iso('r.committed_at')}, 'startedAt', ${iso('r.started_at')}, 'settledAt', ${iso('r.settled_at')},
  'playerIds', r.player_ids, 'events', r.events, 'clientSeed', r.client_seed, 'verbatim', r.verbatim,
  'serverSeedHash', encode(r.server_seed_hash, 'hex'), 'serverSeed', encode(r.server_seed, 'hex'),
  'previousHash', encode(r.previous_hash, 'hex'), 'hash', encode(r.hash, 'hex'),
  'revealedSeed', CASE WHEN r.server_seed IS NULL THEN (
    SELECT server_seed FROM $schema.revealed_seeds s WHERE s.session_id = r.session_id AND s.shoe_number = r.shoe_number) END
)::text`;

interface Row {
  json: string;
}

const parse = ({ json }: Row): StoredRound => JSON.parse(json) as StoredRound;

function select(where: Prisma.Sql, order: Prisma.Sql): Prisma.Sql {
  return sql`SELECT r.* FROM $schema.rounds r WHERE ${where} ORDER BY ${order}`;
}

function playedBy({ playerId, sessionId }: RoundFilter): Prisma.Sql {
  return allOf(
    playerId && sql`r.id IN (SELECT round_id FROM $schema.round_seats WHERE player_id = ${playerId}::uuid)`,
    sessionId && sql`r.session_id = ${sessionId}::uuid`,
  );
}

function unindexedOf({
  playerId,
  tableId,
  outcome,
  action,
  sandbox,
  hash,
  split,
  minStake,
  formatVersion,
}: RoundFilter & { formatVersion?: number }): Condition[] {
  const overSeats = (aggregate: Prisma.Sql): Prisma.Sql => sql`(
    SELECT ${aggregate} FROM $schema.round_seats s
     WHERE s.settled_at = examined.settled_at AND s.round_id = examined.id
       AND ${allOf(playerId && sql`s.player_id = ${playerId}::uuid`)})`;
  return [
    tableId && sql`table_id = ${tableId}`,
    sandbox !== undefined && sql`sandbox = ${sandbox}`,
    formatVersion !== undefined && sql`format_version = ${formatVersion}`,
    hash && sql`hash = decode(${hash}, 'hex')`,
    outcome && overSeats(sql`bool_or(${outcome} = ANY (s.outcomes))`),
    action && overSeats(sql`bool_or(examined.events ~ (' ' || s.seat || ${actionPattern(action)}))`),
    split !== undefined && overSeats(sql`bool_or(s.split) = ${split}`),
    minStake !== undefined && overSeats(sql`sum(s.wagered) >= ${minStake}::bigint`),
  ];
}

const settlementKey = ({ settledAt, id }: RoundKey): Prisma.Sql =>
  sql`(${instant(Date.parse(settledAt))}, ${id}::uuid)`;

// A page's cursor replaces the bound on its side: given both, PostgreSQL may start every scan at the bound.

function startedBefore(filter: RoundFilter, before: RoundKey | undefined): Prisma.Sql {
  const where = allOf(
    playedBy(filter),
    // In this order an index finds a table's rounds.
    filter.tableId && sql`r.table_id = ${filter.tableId}`,
    before && sql`r.id < ${before.id}::uuid`,
  );
  return select(where, sql`r.id DESC`);
}

function settledBefore(filter: RoundFilter, before: RoundKey | undefined): Prisma.Sql {
  const { from, to } = filter;
  const where = allOf(
    playedBy(filter),
    from && sql`r.settled_at >= ${instant(from)}`,
    before && !(to && Date.parse(before.settledAt) >= to.getTime())
      ? sql`(r.settled_at, r.id) < ${settlementKey(before)}`
      : to && sql`r.settled_at < ${instant(to)}`,
  );
  return select(where, sql`r.settled_at DESC, r.id DESC`);
}

function settledAfter(filter: RoundFilter & { to: Date }, last: RoundKey | undefined): Prisma.Sql {
  const { from, to } = filter;
  const where = allOf(
    playedBy(filter),
    last ? sql`(r.settled_at, r.id) > ${settlementKey(last)}` : from && sql`r.settled_at >= ${instant(from)}`,
    sql`r.settled_at < ${instant(to)}`,
  );
  return select(where, sql`r.settled_at, r.id`);
}

/** The history of settled rounds, and the way to those that their sessions still hold. */
@Injectable()
export class RoundsStore {
  constructor(private readonly database: Database) {}

  find(id: string): Promise<StoredRound | undefined> {
    return this.first(select(sql`r.id = ${id}::uuid`, sql`r.id`));
  }

  async withIds(ids: string[]): Promise<StoredRound[]> {
    const rows = sql`SELECT ${ROW} AS json FROM $schema.rounds r WHERE r.id = ANY (${ids}::uuid[])`;
    return (await this.database.query<Row>(rows)).map(parse);
  }

  previous(round: StoredRound): Promise<StoredRound | undefined> {
    return this.first(startedBefore({ sessionId: round.sessionId }, round));
  }

  /** By when they began or, within a period, by when they were settled. */
  newestFirst(
    filter: RoundFilter,
    before: RoundKey | undefined,
    pageSize: number,
    signal: AbortSignal,
  ): AsyncGenerator<StoredRound[]> {
    const olderThan = filter.from || filter.to ? settledBefore : startedBefore;
    return this.pages(filter, { pageSize, signal, after: (last) => olderThan(filter, last ?? before) });
  }

  oldestFirst(filter: RoundFilter & { to: Date }, signal?: AbortSignal): AsyncGenerator<StoredRound[]> {
    return this.pages(filter, { pageSize: PAGE_SIZE, signal, after: (last) => settledAfter(filter, last) });
  }

  /** What `round_seats` holds for these rounds, in seat order. */
  async seatsOf(rounds: RoundKey[]): Promise<StoredSeat[]> {
    const keys = JSON.stringify(rounds.map(({ id, settledAt }) => ({ id, settledAt })));
    const [{ seats }] = await this.database.query<{ seats: string | null }>(sql`
      SELECT json_agg(s)::text AS seats
        FROM json_to_recordset(${keys}::json) AS k (id uuid, "settledAt" timestamptz), LATERAL (
               SELECT round_id AS "roundId", table_id AS "tableId", sandbox, stacked, seat, player_id AS "playerId",
                      bet, insurance, wagered, payout, split, doubled, outcomes, side_bets AS "sideBets"
                 FROM $schema.round_seats WHERE settled_at = k."settledAt" AND round_id = k.id ORDER BY seat) s`);
    return JSON.parse(seats ?? '[]') as StoredSeat[];
  }

  /** Rounds under way, newest first. */
  async underWay(
    { id, beforeId, playerId, sessionId, tableId, sandbox }: RoundFilter & { id?: string; beforeId?: string },
    take: number,
  ): Promise<RoundRecord[]> {
    const where = allOf(
      id && sql`o.round_id = ${id}::uuid`,
      beforeId && sql`o.round_id < ${beforeId}::uuid`,
      playerId && sql`o.player_id = ${playerId}::uuid`,
      sessionId && sql`s.id = ${sessionId}::uuid`,
      tableId && sql`s.table_id = ${tableId}`,
      sandbox !== undefined && sql`s.sandbox = ${sandbox}`,
    );
    const rows = await this.database.query<{ state: string }>(sql`
      SELECT DISTINCT ON (o.round_id) s.state
        FROM $schema.open_stakes o JOIN $schema.sessions s ON s.id = o.session_id AND s.round_id = o.round_id
       WHERE ${where} ORDER BY o.round_id DESC LIMIT ${take}`);
    return rows.flatMap(({ state }) => parseSession(state, null).round ?? []);
  }

  private async first(rows: Prisma.Sql): Promise<StoredRound | undefined> {
    const [row] = await this.database.query<Row>(sql`SELECT ${ROW} AS json FROM (${rows} LIMIT 1) r`);
    return row && parse(row);
  }

  private async *pages(
    filter: RoundFilter,
    { pageSize, signal, after }: Omit<Scan<RoundKey>, 'after'> & { after: Scan<RoundKey>['after'] },
  ): AsyncGenerator<StoredRound[]> {
    const pages = scan<Row>(this.database, {
      pageSize,
      signal,
      after: (last) => after(last && parse(last)),
      unindexed: unindexedOf(filter),
      columns: sql`${ROW} AS json`,
    });
    for await (const page of pages) yield page.map(parse);
  }
}
