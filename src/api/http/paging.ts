import type { Type } from '@nestjs/common';
import { invalidRequest } from '../../core/problems/problem.js';
import { UUID_PATTERN } from '../../store/database/ids.js';
import { Nested, Text } from './reply-fields.js';
import { inQuery, matching, Optional, whole } from './request-fields.js';

const DEFAULT_LIMIT = 50;
const NOT_A_CURSOR = 'the nextCursor of an earlier page of this list';

export class PageQuery {
  @Optional(inQuery(whole(1, 200)), 'How many rows at most.', { default: DEFAULT_LIMIT })
  limit: number = DEFAULT_LIMIT;

  @Optional(matching(/^[\w-]+$/, 200, NOT_A_CURSOR), 'The `nextCursor` of the page before.')
  cursor?: string;
}

export interface Page<Item> {
  data: Item[];
  nextCursor: string | null;
}

/** The base of the DTO that documents a page of `item`. */
export function PageOf<Item>(item: Type<Item>, order = 'Newest first.'): Type<Page<Item>> {
  class ItemPage implements Page<Item> {
    @Nested(order, item, { isArray: true }) data!: Item[];
    @Text('Pass it as `cursor` for the next page. Null at the end.', { nullable: true }) nextCursor!:
      string | null;
  }
  return ItemPage;
}

/** Pages one list by a key that never changes, so that writes neither repeat nor skip a row. */
export class Pager<Row> {
  private readonly pattern: RegExp;

  /** `keyPattern` is the form of the key, with a group for each of its parts. */
  constructor(
    private readonly list: string,
    keyPattern: string,
    private readonly keyOf: (row: Row) => string | number,
  ) {
    this.pattern = new RegExp(`^${list}:${keyPattern}$`);
  }

  static byId<Row extends { id: string }>(list: string): Pager<Row> {
    return new Pager(list, `(${UUID_PATTERN})`, (row) => row.id);
  }

  /** The parts of the key that the page starts after; none for the first page. */
  after({ cursor }: PageQuery): (string | undefined)[] {
    if (cursor === undefined) return [];
    const parts = this.pattern.exec(Buffer.from(cursor, 'base64url').toString());
    if (!parts) throw invalidRequest({ pointer: '/cursor', detail: `must be ${NOT_A_CURSOR}` });
    return parts.slice(1);
  }

  /** Reads on until it has a page. */
  async firstOf(query: PageQuery, found: AsyncIterable<Row[]>): Promise<Page<Row>> {
    const rows: Row[] = [];
    for await (const some of found) if (rows.push(...some) > query.limit) break;
    return this.page(query, rows, (row) => row);
  }

  /** `rows` were fetched with one more than the limit, which shows whether another page follows. */
  page<Item>({ limit }: PageQuery, rows: Row[], present: (row: Row) => Item): Page<Item> {
    return {
      data: rows.slice(0, limit).map(present),
      nextCursor: rows.length > limit ? this.cursorAfter(rows[limit - 1]) : null,
    };
  }

  cursorAfter(row: Row): string {
    return Buffer.from(`${this.list}:${this.keyOf(row)}`).toString('base64url');
  }
}
