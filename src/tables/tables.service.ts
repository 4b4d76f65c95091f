import { Injectable, type OnModuleInit } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { CommandRunner } from '../commands/command-runner.js';
import { logEntry } from '../commands/operator-log.js';
import { Database } from '../database/database.js';
import type { Prisma, Table as TableRow } from '../database/generated/client.js';
import { completeRules, type Rules } from '../engine/rules.js';
import type { SideBetType } from '../engine/side-bets.js';
import { type Page, type PageQuery, Pager } from '../http/paging.js';
import type { Table } from '../play/circumstances.js';
import { notFound, Problem } from '../problems/problem.js';
import { builtInTables, defineTable } from './table.js';
import { type CreateTableDto, SLUG_PATTERN, type TableDto, tableSlug } from './tables.dto.js';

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

  async onModuleInit(): Promise<void> {
    const now = new Date(await this.database.now());
    const data = builtInTables().map((table) => toRow(table, now));
    await this.database.run((prisma) => prisma.table.createMany({ data, skipDuplicates: true }));
  }

  async create(dto: CreateTableDto): Promise<TableDto> {
    const table = defineTable(dto);
    const { reply } = await this.commands.run({
      decide: async ({ now }) => {
        if (await this.find(table.id))
          throw new Problem(
            'already-exists',
            `Table ${table.id} exists, and a table never changes. Pick another id.`,
          );
        const at = new Date(now).toISOString();
        return {
          change: { at, newTable: table, operatorLog: logEntry('table-created', table.id, table) },
          finish: () => ({ ...table, createdAt: at, retiredAt: null }),
        };
      },
    });
    return reply;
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

  async list(query: PageQuery): Promise<Page<TableDto>> {
    const [time, id] = pager.after(query);
    const createdAt = new Date(Number(time));
    const where = id ? { OR: [{ createdAt: { lt: createdAt } }, { createdAt, id: { gt: id } }] } : {};
    const rows = await this.database.run((prisma) =>
      prisma.table.findMany({
        where,
        orderBy: [{ createdAt: 'desc' }, { id: 'asc' }],
        take: query.limit + 1,
      }),
    );
    return pager.page(query, rows, present);
  }

  async retire(id: string): Promise<TableDto> {
    const { reply } = await this.commands.run({
      decide: async ({ now }) => {
        const table = await this.get(id);
        const at = new Date(now).toISOString();
        return {
          change: table.retiredAt
            ? null
            : { at, retiredTableId: id, operatorLog: logEntry('table-retired', id) },
          finish: () => ({ ...table, retiredAt: table.retiredAt ?? at }),
        };
      },
    });
    return reply;
  }

  private find(id: string): Promise<TableRow | null> {
    return this.database.run((prisma) => prisma.table.findUnique({ where: { id } }));
  }
}
