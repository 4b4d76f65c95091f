import { isDeepStrictEqual } from 'node:util';
import { Injectable, type OnModuleInit } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { completeRules, type Rules } from '../../core/engine/rules.js';
import type { SideBetType } from '../../core/engine/side-bets.js';
import type { Table } from '../../core/play/circumstances.js';
import { notFound, Problem } from '../../core/problems/problem.js';
import { Database } from '../../store/database/database.js';
import { Prisma, type Table as TableRow } from '../../store/database/generated/client.js';
import { type Change, writing } from '../../store/writes/change.js';
import { CommandRunner, type Outcome } from '../../store/writes/command-runner.js';
import type { CommandRequest } from '../../store/writes/idempotency.js';
import { logEntry } from '../../store/writes/operator-log.js';
import { replying } from '../../store/writes/replying.js';
import type { TableSettings } from '../../store/writes/write.js';
import { type Page, Pager } from '../http/paging.js';
import type { ReasonDto } from '../http/reason.dto.js';
import { builtInTables, defineTable } from './table.js';
import {
  type ChangeTableDto,
  type CreateTableDto,
  SLUG_PATTERN,
  type TableDto,
  type TablesQuery,
  tableSlug,
} from './tables.dto.js';

const MAX_REMEMBERED = 10_000;
const pager = new Pager<TableRow>(
  'tables',
  `(\\d{1,14}):(${SLUG_PATTERN})`,
  (row) => `${row.createdAt.getTime()}:${row.id}`,
);

function present(row: TableRow): TableDto {
  return {
    ...row,
    rules: completeRules(row.rules as Partial<Rules>),
    sideBets: row.sideBets as SideBetType[],
    createdAt: row.createdAt.toISOString(),
    retiredAt: row.retiredAt?.toISOString() ?? null,
  };
}

const settingsOf = ({ name, paused, live }: TableDto): TableSettings => ({ name, paused, live });

function toRow(table: Table, createdAt: Date): Prisma.TableCreateManyInput {
  return { ...table, rules: { ...table.rules }, createdAt };
}

@Injectable()
export class TablesService implements OnModuleInit {
  private readonly remembered = new LRUCache<string, Table>({ max: MAX_REMEMBERED });

  constructor(
    private readonly database: Database,
    private readonly commands: CommandRunner,
  ) {}

  /** Only a new database gets the built-in tables, so that an upgrade opens no game by itself. */
  async onModuleInit(): Promise<void> {
    if (await this.database.run((prisma) => prisma.table.findFirst({ select: { id: true } }))) return;
    const now = new Date(await this.database.now());
    const data = builtInTables().map((table) => toRow(table, now));
    await this.database.run((prisma) => prisma.table.createMany({ data, skipDuplicates: true }));
  }

  /** `whyBeatable` is null for terms that cannot be beaten, or that were not judged. */
  create(
    request: CommandRequest,
    dto: CreateTableDto,
    whyBeatable: string | null,
  ): Promise<Outcome<TableDto>> {
    const table = { ...defineTable(dto), live: dto.live ?? true };
    return this.commands.run({
      request,
      dto,
      decide: async ({ now }) => {
        if (await this.find(table.id))
          throw new Problem(
            'already-exists',
            `Table ${table.id} exists, and its rules never change. Pick another id.`,
          );
        if (whyBeatable)
          throw new Problem(
            'table-beatable',
            `A program could beat this table: ${whyBeatable}. Change the terms, or send "live": false for play chips only, or "live": true to take the risk.`,
          );
        const at = new Date(now).toISOString();
        const operatorLog = logEntry('table-created', table.id, { details: table, after: table });
        return replying(writing({ kind: 'create-table', table }, operatorLog), {
          ...table,
          createdAt: at,
          retiredAt: null,
          paused: false,
        });
      },
    });
  }

  /** The live tables that staff made before terms were judged. Their log entries have no `live`. */
  async unjudged(): Promise<Table[]> {
    const rows = await this.database.query<{ id: string }>(Prisma.sql`
      SELECT t.id FROM $schema.tables t JOIN $schema.operator_log l ON l.subject_id = t.id
       WHERE t.live AND t.retired_at IS NULL AND l.action = 'table-created' AND l.details->'live' IS NULL`);
    const where = { id: { in: rows.map(({ id }) => id) } };
    return (
      await this.database.run((prisma) => prisma.table.findMany({ where, orderBy: { id: 'asc' } }))
    ).map(present);
  }

  async get(id: string): Promise<TableDto> {
    const row = tableSlug.accepts(id) && (await this.find(id));
    if (!row) throw notFound('table');
    return present(row);
  }

  /** For play, from memory. An audit calls `get`, so that it sees a row that was tampered with. */
  async definition(id: string): Promise<Table> {
    let table = this.remembered.get(id);
    if (!table) {
      table = await this.get(id);
      this.remembered.set(id, table);
    }
    return table;
  }

  async list(query: TablesQuery): Promise<Page<TableDto>> {
    const [time, id] = pager.after(query);
    const createdAt = new Date(Number(time));
    const where = {
      live: query.live,
      OR: id ? [{ createdAt: { lt: createdAt } }, { createdAt, id: { gt: id } }] : undefined,
      ...(query.retired !== undefined && { retiredAt: query.retired ? { not: null } : null }),
    };
    const rows = await this.database.run((prisma) =>
      prisma.table.findMany({
        where,
        orderBy: [{ createdAt: 'desc' }, { id: 'asc' }],
        take: query.limit + 1,
      }),
    );
    return pager.page(query, rows, present);
  }

  change(request: CommandRequest, id: string, dto: ChangeTableDto): Promise<Outcome<TableDto>> {
    return this.commands.run({
      request,
      dto,
      decide: async () => {
        const table = await this.get(id);
        if (table.retiredAt)
          throw new Problem('table-retired', `Table ${id} is retired, and cannot be changed.`);
        const before = settingsOf(table);
        const after = {
          name: dto.name ?? table.name,
          paused: dto.paused ?? table.paused,
          live: dto.live ?? table.live,
        };
        const change: Change = {
          conditions: [{ kind: 'table-unchanged', id, ...before }],
          writes: [{ kind: 'change-table', id, ...after }, logEntry('table-changed', id, { before, after })],
        };
        return replying(isDeepStrictEqual(before, after) ? null : change, { ...table, ...after });
      },
    });
  }

  retire(request: CommandRequest, id: string, dto?: ReasonDto): Promise<Outcome<TableDto>> {
    return this.commands.run({
      request,
      dto,
      decide: async ({ now }) => {
        const table = await this.get(id);
        if (table.retiredAt) return replying(null, table);
        const [at, was] = [new Date(now).toISOString(), settingsOf(table)];
        const operatorLog = logEntry('table-retired', id, {
          before: { retiredAt: null },
          after: { retiredAt: at },
        });
        return replying(
          {
            conditions: [{ kind: 'table-unchanged', id, ...was }],
            writes: [{ kind: 'retire-table', id }, operatorLog],
          },
          { ...table, retiredAt: at },
        );
      },
    });
  }

  private find(id: string): Promise<TableRow | null> {
    return this.database.run((prisma) => prisma.table.findUnique({ where: { id } }));
  }
}
