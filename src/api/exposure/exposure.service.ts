import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import { type Analyses, wayToBeat } from '../../core/analysis/exposure/beatable.js';
import type { Exposure } from '../../core/analysis/exposure/exposure.js';
import { beatenText } from '../../core/analysis/exposure/method-text.js';
import { termsOf } from '../../core/analysis/exposure/terms.js';
import { describeError, Log } from '../../runtime/log.js';
import type { Outcome } from '../../store/writes/command-runner.js';
import type { CommandRequest } from '../../store/writes/idempotency.js';
import { type Asker, STAFF_ASKER } from '../odds/analyst.js';
import { OddsService } from '../odds/odds.service.js';
import { TableChangesService } from '../tables/table-changes.service.js';
import { defineTable } from '../tables/table.js';
import type { CreateTableDto, TableDto } from '../tables/tables.dto.js';
import { TablesService } from '../tables/tables.service.js';
import type { ExposureQuestionDto } from './exposure.dto.js';

/** A variant's edge takes seconds, and a start must not wait for hundreds of them. */
const LONGEST_WAIT_AT_START_MS = 5000;

/** Keeps the house from offering live chips a game that it would lose. */
@Injectable()
export class ExposureService implements OnModuleDestroy {
  private readonly analyses: Analyses;
  private stopped = false;

  constructor(
    private readonly tables: TablesService,
    private readonly changes: TableChangesService,
    private readonly log: Log,
    private readonly odds: OddsService,
  ) {
    this.analyses = {
      houseEdge: (rules) => odds.houseEdge(rules, STAFF_ASKER),
      sideBetEdge: (type, rules) => odds.sideBetEdge(type, rules, STAFF_ASKER),
      richShoeEdge: (rules) => odds.richShoeEdge(rules, STAFF_ASKER),
      exposure: (terms) => odds.exposure(terms, STAFF_ASKER),
    };
  }

  onModuleDestroy(): void {
    this.stopped = true;
  }

  async ofTable(id: string, asker: Asker): Promise<Exposure> {
    return this.odds.exposure(termsOf(await this.tables.definition(id)), asker);
  }

  ofDraft(dto: ExposureQuestionDto, asker: Asker): Promise<Exposure> {
    return this.odds.exposure(termsOf(defineTable({ id: 'draft', ...dto })), asker);
  }

  async createTable(request: CommandRequest, dto: CreateTableDto): Promise<Outcome<TableDto>> {
    const way = dto.live === undefined ? await wayToBeat(termsOf(defineTable(dto)), this.analyses) : null;
    return this.changes.create(request, dto, way);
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
      const way = await wayToBeat(termsOf(table), this.analyses);
      if (way)
        tell(
          `Table ${table.id} is live and can be beaten. ${beatenText(way)}. To stop that, PATCH /v1/tables/${table.id} with {"live": false}.`,
        );
    }
  }
}
