import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import { type Edges, whyBeatable } from '../../core/analysis/beatable.js';
import { describeError, Log } from '../../runtime/log.js';
import type { Outcome } from '../../store/writes/command-runner.js';
import type { CommandRequest } from '../../store/writes/idempotency.js';
import { STAFF_ASKER } from '../odds/analyst.js';
import { OddsService } from '../odds/odds.service.js';
import { TableChangesService } from '../tables/table-changes.service.js';
import { defineTable } from '../tables/table.js';
import type { CreateTableDto, TableDto } from '../tables/tables.dto.js';
import { TablesService } from '../tables/tables.service.js';

/** A variant's edge takes seconds, and a start must not wait for hundreds of them. */
const LONGEST_WAIT_AT_START_MS = 5000;

/** Keeps the house from offering live chips a game that it would lose. */
@Injectable()
export class ExposureService implements OnModuleDestroy {
  private readonly edges: Edges;
  private stopped = false;

  constructor(
    private readonly tables: TablesService,
    private readonly changes: TableChangesService,
    private readonly log: Log,
    odds: OddsService,
  ) {
    this.edges = {
      main: (rules) => odds.houseEdge(rules, STAFF_ASKER),
      side: (type, rules) => odds.sideBetEdge(type, rules, STAFF_ASKER),
    };
  }

  onModuleDestroy(): void {
    this.stopped = true;
  }

  async createTable(request: CommandRequest, dto: CreateTableDto): Promise<Outcome<TableDto>> {
    const reason = dto.live === undefined ? await whyBeatable(defineTable(dto), this.edges) : null;
    return this.changes.create(request, dto, reason);
  }

  /** Tells of the live tables from before an upgrade that can be beaten. With many, it goes on after it resolves. */
  async nameBeatableTables(tell: (news: string) => void): Promise<void> {
    const naming = this.judgeEach(tell).catch((error: unknown) => {
      if (!this.stopped) this.log.error({ error: describeError(error) }, 'judging the live tables failed');
    });
    await Promise.race([naming, sleep(LONGEST_WAIT_AT_START_MS, undefined, { ref: false })]);
  }

  private async judgeEach(tell: (news: string) => void): Promise<void> {
    for (const table of await this.tables.unjudged()) {
      if (this.stopped) return;
      const reason = await whyBeatable(table, this.edges);
      if (reason)
        tell(
          `Table ${table.id} is live and can be beaten: ${reason}. To stop that, PATCH /v1/tables/${table.id} with {"live": false}.`,
        );
    }
  }
}
