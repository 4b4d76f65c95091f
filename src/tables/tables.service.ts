import { Injectable, type OnModuleInit } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { CommandRunner } from '../commands/command-runner.js';
import type { CommandRequest } from '../commands/idempotency.js';
import { logEntry } from '../commands/operator-log.js';
import { Database } from '../database/database.js';
import type { Prisma, Table as TableRow } from '../database/generated/client.js';
import { completeRules, type Rules } from '../engine/rules.js';
import type { SideBetType } from '../engine/side-bets.js';
import { type Page, Pager } from '../http/paging.js';
import type { ReasonDto } from '../http/reason.dto.js';
import type { Table } from '../play/circumstances.js';
import { notFound, Problem } from '../problems/problem.js';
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

  create(request: CommandRequest, dto: CreateTableDto): Promise<TableDto> {
    const table = defineTable(dto);
    return this.commands.reply({
      request,
      dto,
      decide: async ({ now }) => {
        if (await this.find(table.id))
          throw new Problem(
            'already-exists',
            `Table ${table.id} exists, and its rules never change. Pick another id.`,
          );
        const at = new Date(now).toISOString();
        return {
          change: {
            at,
            newTable: table,
            operatorLog: logEntry('table-created', table.id, { details: table, after: table }),
          },
          finish: () => ({ ...table, createdAt: at, retiredAt: null, paused: false, live: true }),
        };
      },
    });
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

  change(request: CommandRequest, id: string, dto: ChangeTableDto): Promise<TableDto> {
    return this.commands.reply({
      request,
      dto,
      decide: async ({ now }) => {
        const table = await this.get(id);
        if (table.retiredAt)
          throw new Problem('table-retired', `Table ${id} is retired, and cannot be changed.`);
        const before = { name: table.name, paused: table.paused };
        const after = { name: dto.name ?? table.name, paused: dto.paused ?? table.paused };
        const change = {
          at: new Date(now).toISOString(),
          table: { id, ...after, retiredAt: null, was: before },
          operatorLog: logEntry('table-changed', id, { before, after }),
        };
        const same = before.name === after.name && before.paused === after.paused;
        return { change: same ? null : change, finish: () => ({ ...table, ...after }) };
      },
    });
  }

  retire(request: CommandRequest, id: string, dto?: ReasonDto): Promise<TableDto> {
    return this.commands.reply({
      request,
      dto,
      decide: async ({ now }) => {
        const table = await this.get(id);
        const [at, was] = [new Date(now).toISOString(), { name: table.name, paused: table.paused }];
        const operatorLog = logEntry('table-retired', id, {
          before: { retiredAt: null },
          after: { retiredAt: at },
        });
        return {
          change: table.retiredAt ? null : { at, table: { id, ...was, retiredAt: at, was }, operatorLog },
          finish: () => ({ ...table, retiredAt: table.retiredAt ?? at }),
        };
      },
    });
  }

  private find(id: string): Promise<TableRow | null> {
    return this.database.run((prisma) => prisma.table.findUnique({ where: { id } }));
  }
}
