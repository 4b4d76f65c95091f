import { Injectable, type OnModuleInit } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import type { Caller } from '../../core/identity/caller.js';
import type { Table } from '../../core/play/circumstances.js';
import { serves } from '../../core/play/visibility.js';
import { notFound } from '../../core/problems/problem.js';
import { CurrenciesService } from '../currencies/currencies.service.js';
import { type Page, Pager } from '../http/paging.js';
import { builtInTables } from './table.js';
import { SLUG_PATTERN, type TableDto, type TablesQuery, tableSlug } from './tables.dto.js';
import { TablesStore } from './tables.store.js';

const MAX_REMEMBERED = 10_000;
const pager = new Pager<TableDto>(
  'tables',
  `(\\d{1,14}):(${SLUG_PATTERN})`,
  ({ createdAt, id }) => `${Date.parse(createdAt)}:${id}`,
);

/** Reads tables. */
@Injectable()
export class TablesService implements OnModuleInit {
  private readonly remembered = new LRUCache<string, Table>({ max: MAX_REMEMBERED });

  constructor(
    private readonly store: TablesStore,
    private readonly currencies: CurrenciesService,
  ) {}

  /** Only a new database gets the built-in tables, so that an upgrade opens no game by itself. */
  onModuleInit(): Promise<void> {
    return this.store.seed(builtInTables());
  }

  async get(id: string): Promise<TableDto> {
    const table = tableSlug.accepts(id) && (await this.store.find(id));
    if (!table) throw notFound('table');
    return table;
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

  /** A player may read a table that is no longer live, or is retired, since it may have played there. */
  async show(caller: Caller | null, id: string): Promise<TableDto> {
    return this.shownTo(caller, await this.get(id));
  }

  async definitionFor(caller: Caller | null, id: string): Promise<Table> {
    return this.shownTo(caller, await this.definition(id));
  }

  async list(caller: Caller | null, query: TablesQuery): Promise<Page<TableDto>> {
    await this.currencies.check(query);
    const player = caller?.role === 'player' ? caller : undefined;
    const filter = player ? { ...query, retired: query.retired ?? false } : query;
    const [time, id] = pager.after(query);
    const after = id ? { createdAt: new Date(Number(time)), id } : undefined;
    const tables = await this.store.newestFirst(filter, player, after, query.limit + 1);
    return pager.page(query, tables, (table) => table);
  }

  unjudged(): Promise<Table[]> {
    return this.store.unjudged();
  }

  /** A tournament may take the rules of a table in another currency, and its entrants must be able to read them. */
  private async shownTo<Found extends Table>(caller: Caller | null, table: Found): Promise<Found> {
    if (caller?.role !== 'player' || serves(table, caller)) return table;
    if (await this.store.hasTournamentFor(table.id, caller)) return table;
    throw notFound('table');
  }
}
