import { Injectable } from '@nestjs/common';
import { arePlayChips, chipsNamed } from '../../core/books/chips.js';
import type { SessionStatus } from '../../core/play/session.js';
import type { Belonging } from '../../core/play/visibility.js';
import { Database } from '../../store/database/database.js';
import { Prisma } from '../../store/database/generated/client.js';
import { lazily, leadsWith } from '../../store/database/index-order.js';
import { MAX_EXAMINED, scan } from '../../store/database/scan.js';
import { allOf, type SqlCondition } from '../../store/database/sql-parts.js';
import { CHIPS_COLUMNS, playedWith } from '../../store/database/which-chips.js';

const { sql } = Prisma;

export interface SessionFilter {
  playerId?: string;
  shared?: boolean;
  /** A player sees only sessions with its own chips and brand, and none that it is not invited to. */
  viewer?: Belonging & { id: string };
  currency?: string;
  brand?: string;
  status?: SessionStatus;
  tableId?: string;
}

interface Row {
  id: string;
}

const COLUMNS = sql`id, shared, ${CHIPS_COLUMNS}, brand, status, table_id, viewers`;
const olderThan = (column: Prisma.Sql, id?: string): SqlCondition => id && sql`${column} < ${id}::uuid`;

/** Play chips and all others lie apart in the indexes, so staff get a stretch of each, merged. */
function lobby(filter: SessionFilter, pageSize: number, before?: string): Prisma.Sql {
  const { viewer, currency, brand, status, tableId } = filter;
  const [first, value] = tableId ? [sql`table_id`, tableId] : [sql`status`, status];
  const rowsWith = (sandbox: boolean): Prisma.Sql => {
    const where = allOf(
      leadsWith(first, sql`${value}::text`),
      tableId && sql`status = ${status}`,
      sql`shared AND sandbox = ${sandbox}`,
      olderThan(sql`id`, before),
    );
    const rows = sql`SELECT ${COLUMNS} FROM $schema.sessions WHERE ${where} ORDER BY ${first} DESC, id DESC`;
    return sql`SELECT * FROM ${lazily(rows)} page`;
  };
  if (viewer || currency) return rowsWith(viewer ? arePlayChips(viewer.chips) : false);
  // The merged rows are in order only as far as each stretch goes.
  const pages = [false, true].map(
    (sandbox) => sql`(${rowsWith(sandbox)} LIMIT ${brand ? MAX_EXAMINED : pageSize})`,
  );
  return sql`SELECT * FROM (${Prisma.join(pages, ' UNION ALL ')}) pages ORDER BY id DESC`;
}

function ofPlayer(playerId: string, before?: string): Prisma.Sql {
  const where = allOf(leadsWith(sql`player_id`, sql`${playerId}::uuid`), olderThan(sql`session_id`, before));
  const seats = lazily(
    sql`SELECT session_id FROM $schema.session_players WHERE ${where} ORDER BY player_id DESC, session_id DESC`,
  );
  // The LIMIT keeps a look-up for each seat, and so their order.
  return sql`
    SELECT s.* FROM ${seats} p, LATERAL (SELECT ${COLUMNS} FROM $schema.sessions WHERE id = p.session_id LIMIT 1) s`;
}

function ofAll({ status }: SessionFilter, before?: string): Prisma.Sql {
  // Spelt as `sessions_open_idx` has it.
  const where = allOf(status === 'open' && sql`status || '' = 'open'`, olderThan(sql`id`, before));
  return sql`SELECT ${COLUMNS} FROM $schema.sessions WHERE ${where} ORDER BY id DESC`;
}

@Injectable()
export class SessionsStore {
  constructor(private readonly database: Database) {}

  countOpen(ownerId: string): Promise<number> {
    return this.database.run((prisma) => prisma.session.count({ where: { ownerId, status: 'open' } }));
  }

  async toResume(ownerId: string, tableId: string): Promise<string | null> {
    const [{ id }] = await this.database.query<{ id: string | null }>(
      sql`SELECT $schema.session_to_resume(${ownerId}::uuid, ${tableId}) AS id`,
    );
    return id;
  }

  newestFirst(filter: SessionFilter, beforeId: string | undefined, pageSize: number): AsyncGenerator<Row[]> {
    const { playerId, shared, viewer, currency, brand, status, tableId } = filter;
    return scan<Row>(this.database, {
      pageSize,
      after(last) {
        const before = last?.id ?? beforeId;
        if (playerId) return ofPlayer(playerId, before);
        return shared && status ? lobby(filter, pageSize, before) : ofAll(filter, before);
      },
      unindexed: [
        shared !== undefined && sql`shared = ${shared}`,
        viewer && sql`${playedWith(viewer.chips)} AND brand IS NOT DISTINCT FROM ${viewer.brand}::text`,
        viewer && sql`(viewers IS NULL OR ${viewer.id}::uuid = ANY (viewers))`,
        currency && playedWith(chipsNamed(currency)),
        brand && sql`brand = ${brand}`,
        status && sql`status = ${status}`,
        tableId && sql`table_id = ${tableId}`,
      ],
    });
  }
}
