import { Injectable, type OnModuleInit } from '@nestjs/common';
import { StatementError } from '../database/database-error.js';
import { Database } from '../database/database.js';
import type { Prisma, Table as TableRow } from '../database/generated/client.js';
import { completeRules, type Rules } from '../engine/rules.js';
import type { SideBetType } from '../engine/side-bets.js';
import { type Page, type PageQuery, Pager } from '../http/paging.js';
import { notFound, Problem } from '../problems/problem.js';
import { logEntry } from '../operations/operator-log.js';
import { builtInTables, defineTable, type Table } from './table.js';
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
  private readonly remembered = new Map<string, Table>();

  constructor(private readonly database: Database) {}

  async onModuleInit(): Promise<void> {
    const now = await this.database.now();
    const data = builtInTables().map((table) => toRow(table, now));
    await this.database.run((prisma) => prisma.table.createMany({ data, skipDuplicates: true }));
  }

  async create(dto: CreateTableDto): Promise<TableDto> {
    const table = defineTable(dto);
    const now = await this.database.now();
    const logged = logEntry('table-created', table.id, now.toISOString(), table);
    try {
      const [row] = await this.database.run((prisma) =>
        prisma.$transaction([
          prisma.table.create({ data: toRow(table, now) }),
          prisma.operatorLogEntry.create({ data: logged }),
        ]),
      );
      return present(row);
    } catch (error) {
      if (!(error instanceof StatementError && error.isDuplicate)) throw error;
      throw new Problem(
        'already-exists',
        `Table ${table.id} exists, and a table never changes. Pick another id.`,
      );
    }
  }

  async get(id: string): Promise<TableDto> {
    const row =
      tableSlug.accepts(id) &&
      (await this.database.run((prisma) => prisma.table.findUnique({ where: { id } })));
    if (!row) throw notFound('table');
    return present(row);
  }

  /** For play, from memory. An audit calls `get`, so that it sees a row that was tampered with. */
  async definition(id: string): Promise<Table> {
    let table = this.remembered.get(id);
    if (!table) {
      table = await this.get(id);
      if (this.remembered.size >= MAX_REMEMBERED) this.remembered.clear();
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
    await this.get(id);
    const retiredAt = await this.database.now();
    await this.database.run((prisma) =>
      prisma.$transaction(async (transaction) => {
        const { count } = await transaction.table.updateMany({
          where: { id, retiredAt: null },
          data: { retiredAt },
        });
        if (count > 0)
          await transaction.operatorLogEntry.create({
            data: logEntry('table-retired', id, retiredAt.toISOString()),
          });
      }),
    );
    return this.get(id);
  }
}
