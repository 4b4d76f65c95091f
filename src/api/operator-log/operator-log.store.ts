import { Injectable } from '@nestjs/common';
import { type Chips, chipsNamed } from '../../core/books/chips.js';
import { Database } from '../../store/database/database.js';
import { type OperatorLogEntry, Prisma } from '../../store/database/generated/client.js';
import { UUID_PATTERN } from '../../store/database/ids.js';
import { scan } from '../../store/database/scan.js';
import { allOf, type SqlCondition, instant } from '../../store/database/sql-parts.js';
import { currencyCode } from '../currencies/currencies.dto.js';
import type { OperatorLogFilter } from './operator-log.dto.js';

const { sql } = Prisma;
const EXPORT_PAGE_SIZE = 500;

const SELECT = sql`
  SELECT id, action, subject_id AS "subjectId", details, created_at AS "createdAt", actor_id AS "actorId", reason,
         request_id AS "requestId", before, after, committed_at AS "committedAt" FROM $schema.operator_log`;

const SUBJECT_UUID = sql`CASE WHEN "subjectId" ~ ${`^${UUID_PATTERN}$`} THEN "subjectId"::uuid END`;

/** What the subject has, if it is a player, a session, a tournament or a table. Neither ever changes. */
const SUBJECT_CHIPS = sql`coalesce(
  (SELECT chips FROM $schema.accounts WHERE id = ${SUBJECT_UUID}),
  (SELECT CASE WHEN sandbox THEN 'sandbox' ELSE coalesce(currency, 'live') END FROM $schema.sessions WHERE id = ${SUBJECT_UUID}),
  (SELECT chips FROM $schema.tournaments WHERE id = ${SUBJECT_UUID}),
  (SELECT coalesce(currency, 'live') FROM $schema.tables WHERE id = "subjectId"))`;
const SUBJECT_BRAND = sql`coalesce(
  (SELECT brand FROM $schema.players WHERE id = ${SUBJECT_UUID}),
  (SELECT brand FROM $schema.sessions WHERE id = ${SUBJECT_UUID}),
  (SELECT brand FROM $schema.tournaments WHERE id = ${SUBJECT_UUID}),
  (SELECT brand FROM $schema.tables WHERE id = "subjectId"))`;

/** A webhook may be gone, and its whole URL is not for every reader of the log. */
const SUBJECT_NAME = sql`coalesce(
  (SELECT name FROM $schema.players WHERE id = ${SUBJECT_UUID} AND erased_at IS NULL),
  (SELECT t.name FROM $schema.sessions s JOIN $schema.tables t ON t.id = s.table_id WHERE s.id = ${SUBJECT_UUID}),
  (SELECT name FROM $schema.tournaments WHERE id = ${SUBJECT_UUID}),
  (SELECT name FROM $schema.staff_keys WHERE id = ${SUBJECT_UUID}),
  (SELECT name FROM $schema.tables WHERE id = "subjectId"),
  (SELECT after ->> 'origin' FROM $schema.operator_log
    WHERE subject_id = "subjectId" AND action IN ('webhook-created', 'webhook-changed') ORDER BY id DESC LIMIT 1))`;

export interface Filter extends OperatorLogFilter {
  /** Those that `actorName` finds. */
  actorIds?: string[];
}

export interface Subject {
  subjectId: string;
  chips: Chips | null;
  brand: string | null;
}

/** Ids are asked for in lower case, and a currency's code is the only one that is not so. */
function isSubject(column: Prisma.Sql, id: string): Prisma.Sql {
  const code = id.toUpperCase();
  return currencyCode.accepts(code) ? sql`${column} IN (${id}, ${code})` : sql`${column} = ${id}`;
}

function conditionsOf(filter: Filter): SqlCondition[] {
  const { subjectId, action, actorId, actorIds, currency, brand, from, to } = filter;
  return [
    subjectId && isSubject(sql`"subjectId"`, subjectId),
    currency && sql`${SUBJECT_CHIPS} = ${chipsNamed(currency)}`,
    brand && sql`${SUBJECT_BRAND} = ${brand}`,
    action && sql`action = ${action}`,
    actorId && sql`"actorId" = ${actorId}`,
    actorIds && sql`"actorId" = ANY (${actorIds}::text[])`,
    from && sql`"createdAt" >= ${instant(from)}`,
    to && sql`"createdAt" < ${instant(to)}`,
  ];
}

@Injectable()
export class OperatorLogStore {
  constructor(private readonly database: Database) {}

  newestFirst(
    filter: Filter,
    beforeId: string | undefined,
    pageSize: number,
    signal: AbortSignal,
  ): AsyncGenerator<OperatorLogEntry[]> {
    const { subjectId, action } = filter;
    const indexed = subjectId ? isSubject(sql`subject_id`, subjectId) : action && sql`action = ${action}`;
    return scan<OperatorLogEntry>(this.database, {
      pageSize,
      signal,
      after(last) {
        const before = last?.id ?? beforeId;
        return sql`${SELECT} WHERE ${allOf(indexed, before && sql`id < ${before}::uuid`)} ORDER BY id DESC`;
      },
      unindexed: conditionsOf(filter),
    });
  }

  oldestFirst(filter: Filter, closedUntil: Date): AsyncGenerator<OperatorLogEntry[]> {
    return scan<OperatorLogEntry>(this.database, {
      pageSize: EXPORT_PAGE_SIZE,
      after(last) {
        const start = last
          ? sql`(created_at, id) > (${instant(last.createdAt)}, ${last.id}::uuid)`
          : filter.from && sql`created_at >= ${instant(filter.from)}`;
        return sql`${SELECT} WHERE ${allOf(start, sql`created_at < ${instant(closedUntil)}`)} ORDER BY created_at, id`;
      },
      unindexed: conditionsOf(filter),
    });
  }

  withIds(ids: string[]): Promise<OperatorLogEntry[]> {
    return this.database.run((prisma) => prisma.operatorLogEntry.findMany({ where: { id: { in: ids } } }));
  }

  /** The chips and brand that the filters find these subjects by. */
  async subjects(ids: string[]): Promise<Map<string, Subject>> {
    const subjects = await this.database.query<Subject>(sql`
      SELECT "subjectId", ${SUBJECT_CHIPS} AS chips, ${SUBJECT_BRAND} AS brand
        FROM unnest(${[...new Set(ids)]}::text[]) AS "subjectId"`);
    return new Map(subjects.map((subject) => [subject.subjectId, subject]));
  }

  names(ids: string[]): Promise<{ id: string; name: string | null; chips: Chips | null }[]> {
    return this.database.query(sql`
      SELECT "subjectId" AS id, ${SUBJECT_NAME} AS name, ${SUBJECT_CHIPS} AS chips
        FROM unnest(${[...new Set(ids)]}::text[]) AS "subjectId"`);
  }

  allKeys(): Promise<{ id: string; name: string }[]> {
    return this.database.run((prisma) => prisma.staffKey.findMany({ select: { id: true, name: true } }));
  }

  /** The staff keys among these ids, by id. */
  async keysAmong(ids: string[]): Promise<Map<string, { name: string }>> {
    const keys = await this.database.run((prisma) =>
      prisma.staffKey.findMany({ where: { id: { in: ids } }, select: { id: true, name: true } }),
    );
    return new Map(keys.map((key) => [key.id, key]));
  }
}
