import { Injectable, type OnModuleInit } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import type { Table } from '../../core/play/circumstances.js';
import { notFound } from '../../core/problems/problem.js';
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

  constructor(private readonly store: TablesStore) {}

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

  async list(query: TablesQuery): Promise<Page<TableDto>> {
    const [time, id] = pager.after(query);
    const after = id ? { createdAt: new Date(Number(time)), id } : undefined;
    return pager.page(query, await this.store.newestFirst(query, after, query.limit + 1), (table) => table);
  }

  unjudged(): Promise<Table[]> {
    return this.store.unjudged();
  }
}
