import { Injectable } from '@nestjs/common';
import { OPERATOR_ID, SERVICE_ID } from '../../core/identity/caller.js';
import { Database } from '../../store/database/database.js';
import { type OperatorLogEntry, Prisma } from '../../store/database/generated/client.js';
import { isUuid } from '../../store/database/ids.js';
import { type Scan, scan } from '../../store/database/scan.js';
import { allOf, instant } from '../../store/database/sql-parts.js';
import { Books } from '../../store/writes/books.js';
import type { Cell } from '../http/csv.js';
import type { Export } from '../http/exporter.js';
import { type Page, Pager } from '../http/paging.js';
import { checkPeriod } from '../http/period.js';
import { PlayersService } from '../players/players.service.js';
import type { OperatorLogEntryDto, OperatorLogFilter, OperatorLogQuery } from './operator-log.dto.js';

const { sql } = Prisma;
const PAGE_SIZE = 500;
const CSV_COLUMNS =
  'id createdAt action subjectId actorId actorName reason requestId details before after'.split(' ');
const pager = Pager.byId<OperatorLogEntryDto>('log');

const SELECT = sql`
  SELECT id, action, subject_id AS "subjectId", details, created_at AS "createdAt", actor_id AS "actorId", reason,
         request_id AS "requestId", before, after FROM $schema.operator_log`;

function csvRow(entry: OperatorLogEntryDto): Cell[] {
  const { id, createdAt, action, subjectId, actor, reason, requestId, details, before, after } = entry;
  const values = [details, before, after].map((value) => (value === null ? null : JSON.stringify(value)));
  return [
    id,
    createdAt,
    action,
    subjectId,
    actor?.id ?? null,
    actor?.name ?? null,
    reason,
    requestId,
    ...values,
  ];
}

@Injectable()
export class OperatorLogService {
  constructor(
    private readonly database: Database,
    private readonly players: PlayersService,
    private readonly books: Books,
  ) {}

  async list(query: OperatorLogQuery, signal: AbortSignal): Promise<Page<OperatorLogEntryDto>> {
    checkPeriod(query);
    const { subjectId, action, limit } = query;
    const [start] = pager.after(query);
    await this.books.closeIfPast(query.to);
    const after = (last?: OperatorLogEntry): Prisma.Sql => {
      const before = last?.id ?? start;
      const indexed = subjectId ? sql`subject_id = ${subjectId}` : action && sql`action = ${action}`;
      return sql`${SELECT} WHERE ${allOf(indexed, before && sql`id < ${before}::uuid`)} ORDER BY id DESC`;
    };
    return pager.firstOf(query, this.pages(query, { pageSize: limit + 1, signal, after }));
  }

  async export(filter: OperatorLogFilter): Promise<Export<OperatorLogEntryDto>> {
    checkPeriod(filter);
    const { from } = filter;
    const to = await this.books.close(filter.to);
    const after = (last?: OperatorLogEntry): Prisma.Sql => {
      const start = last
        ? sql`(created_at, id) > (${instant(last.createdAt)}, ${last.id}::uuid)`
        : from && sql`created_at >= ${instant(from)}`;
      return sql`${SELECT} WHERE ${allOf(start, sql`created_at < ${instant(to)}`)} ORDER BY created_at, id`;
    };
    return {
      name: 'operator-log',
      pages: this.pages(filter, { pageSize: PAGE_SIZE, after }),
      columns: CSV_COLUMNS,
      csvRows: (entries) => entries.map(csvRow),
    };
  }

  async withIds(ids: string[]): Promise<OperatorLogEntryDto[]> {
    return this.withNames(await this.database.query(sql`${SELECT} WHERE id = ANY (${ids}::uuid[])`));
  }

  private async *pages(
    { subjectId, action, actorId, from, to }: OperatorLogFilter,
    order: Scan<OperatorLogEntry>,
  ): AsyncGenerator<OperatorLogEntryDto[]> {
    const unindexed = [
      subjectId && sql`"subjectId" = ${subjectId}`,
      action && sql`action = ${action}`,
      actorId && sql`"actorId" = ${actorId}`,
      from && sql`"createdAt" >= ${instant(from)}`,
      to && sql`"createdAt" < ${instant(to)}`,
    ];
    for await (const page of scan(this.database, { ...order, unindexed })) yield await this.withNames(page);
  }

  /** The log holds no player's name or external id, so that an erasure need not change it. */
  private async withNames(rows: OperatorLogEntry[]): Promise<OperatorLogEntryDto[]> {
    if (rows.length === 0) return [];
    const ids = [...new Set(rows.flatMap(({ actorId, subjectId }) => [actorId ?? '', subjectId]))].filter(
      isUuid,
    );
    const players = await this.players.withIds(ids);
    const keys = await this.database.run((prisma) =>
      prisma.staffKey.findMany({ where: { id: { in: ids } } }),
    );
    // A player acts only on itself, which is how the journal's hash knows a name to leave out.
    const nameOf = (id: string, subjectId: string): string =>
      id === OPERATOR_ID || id === SERVICE_ID
        ? id
        : ((keys.find((key) => key.id === id) ?? (id === subjectId ? players.get(id) : null))?.name ?? '');

    return rows.map(
      ({ id, action, subjectId, details, createdAt, actorId, reason, requestId, before, after }) => {
        const created = action === 'player-created' && players.get(subjectId);
        return {
          id,
          action,
          subjectId,
          details: created
            ? { name: created.name, externalId: created.externalId ?? undefined, ...(details as object) }
            : details,
          createdAt: createdAt.toISOString(),
          actor: actorId === null ? null : { id: actorId, name: nameOf(actorId, subjectId) },
          reason,
          requestId,
          before,
          after,
        };
      },
    );
  }
}
