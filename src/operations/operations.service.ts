import { Injectable } from '@nestjs/common';
import { Database } from '../database/database.js';
import { type OperatorLogEntry, Prisma } from '../database/generated/client.js';
import { type Page, type PageQuery, Pager } from '../http/paging.js';
import type { HealthDto, OperatorLogEntryDto } from './operations.dto.js';

const REAL_WRITE_EVERY_MS = 1000;
const pager = Pager.byId<OperatorLogEntry>('log');

@Injectable()
export class OperationsService {
  private probe: Promise<unknown> | undefined;
  private lastWriteAt = -Infinity;

  constructor(private readonly database: Database) {}

  async operatorLog(query: PageQuery): Promise<Page<OperatorLogEntryDto>> {
    const [before] = pager.after(query);
    const rows = await this.database.run((prisma) =>
      prisma.operatorLogEntry.findMany({
        where: { id: { lt: before } },
        orderBy: { id: 'desc' },
        take: query.limit + 1,
      }),
    );
    return pager.page(query, rows, (row) => ({ ...row, createdAt: row.createdAt.toISOString() }));
  }

  /** Probes have no rate limit, so those that arrive together share one query. */
  async readiness(): Promise<HealthDto> {
    this.probe ??= this.tryWriting().finally(() => (this.probe = undefined));
    await this.probe;
    return { status: 'ok' };
  }

  /** A standby refuses even an update of no row. Only a real one meets a full disk or a stalled replication. */
  private async tryWriting(): Promise<void> {
    const real = performance.now() - this.lastWriteAt > REAL_WRITE_EVERY_MS;
    await this.database.query(Prisma.sql`UPDATE $schema.books SET closed_until = closed_until WHERE ${real}`);
    if (real) this.lastWriteAt = performance.now();
  }
}
