import { Injectable } from '@nestjs/common';
import { arePlayChips, chipsNamed, currencyOf } from '../../core/books/chips.js';
import { completeRules, type Rules } from '../../core/engine/rules.js';
import type { SideBetType } from '../../core/engine/side-bets.js';
import type { Table } from '../../core/play/circumstances.js';
import type { Belonging } from '../../core/play/visibility.js';
import { Database } from '../../store/database/database.js';
import { Prisma, type Table as TableRow } from '../../store/database/generated/client.js';
import { isoOrNull } from '../http/time.js';
import type { TableDto, TablesQuery } from './tables.dto.js';

/** A table's place in the list. */
type TableKey = Pick<TableRow, 'createdAt' | 'id'>;

/** Only a commit reads it. */
const omit = { changedAt: true } as const;

function present(row: Omit<TableRow, keyof typeof omit>): TableDto {
  return {
    ...row,
    rules: completeRules(row.rules as Partial<Rules>),
    sideBets: row.sideBets as SideBetType[],
    createdAt: row.createdAt.toISOString(),
    retiredAt: isoOrNull(row.retiredAt),
  };
}

/** `serves`, for a list. Live chips also need a live table. */
function offeredTo({ chips, brand }: Belonging): Prisma.TableWhereInput {
  const ofBrand = { OR: [{ brand: null }, { brand }] };
  return arePlayChips(chips) ? ofBrand : { ...ofBrand, live: true, currency: currencyOf(chips) };
}

@Injectable()
export class TablesStore {
  constructor(private readonly database: Database) {}

  async find(id: string): Promise<TableDto | null> {
    const row = await this.database.run((prisma) => prisma.table.findUnique({ where: { id }, omit }));
    return row && present(row);
  }

  async hasTournamentFor(tableId: string, { chips, brand }: Belonging): Promise<boolean> {
    const where = { tableId, chips, OR: [{ brand: null }, { brand }] };
    return Boolean(
      await this.database.run((prisma) => prisma.tournament.findFirst({ where, select: { id: true } })),
    );
  }

  /** One for live chips that has neither ended nor been cancelled. */
  async openTournamentAt(tableId: string): Promise<string | null> {
    const [{ id }] = await this.database.query<{ id: string | null }>(
      Prisma.sql`SELECT $schema.open_tournament_at(${tableId})::text AS id`,
    );
    return id;
  }

  newestFirst(
    { live, retired, currency, brand }: TablesQuery,
    player: Belonging | undefined,
    after: TableKey | undefined,
    take: number,
  ): Promise<TableDto[]> {
    const where = {
      live,
      currency: currency && currencyOf(chipsNamed(currency)),
      brand,
      AND: player && offeredTo(player),
      OR: after && [
        { createdAt: { lt: after.createdAt } },
        { createdAt: after.createdAt, id: { gt: after.id } },
      ],
      ...(retired !== undefined && { retiredAt: retired ? { not: null } : null }),
    };
    return this.findMany({ where, orderBy: [{ createdAt: 'desc' }, { id: 'asc' }], take });
  }

  /** The live tables that staff made before terms were judged. Their log entries have no `live`. */
  async unjudged(): Promise<TableDto[]> {
    const where = { action: 'table-created', details: { path: ['live'], equals: Prisma.DbNull } };
    const entries = await this.database.run((prisma) =>
      prisma.operatorLogEntry.findMany({ where, select: { subjectId: true } }),
    );
    const id = { in: entries.map(({ subjectId }) => subjectId) };
    return this.findMany({ where: { id, live: true, retiredAt: null }, orderBy: { id: 'asc' } });
  }

  /** Adds them to a database that has no table. Two replicas may do so at once. */
  async seed(tables: Table[]): Promise<void> {
    if (await this.database.run((prisma) => prisma.table.findFirst({ select: { id: true } }))) return;
    const createdAt = new Date(await this.database.now());
    const data = tables.map((table) => ({ ...table, rules: { ...table.rules }, createdAt }));
    await this.database.run((prisma) => prisma.table.createMany({ data, skipDuplicates: true }));
  }

  private async findMany(query: Omit<Prisma.TableFindManyArgs, 'select' | 'include'>): Promise<TableDto[]> {
    return (await this.database.run((prisma) => prisma.table.findMany({ ...query, omit }))).map(present);
  }
}
