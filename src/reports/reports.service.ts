import { Injectable } from '@nestjs/common';
import type { Call } from '../http/caller.js';
import { whileClientWaits } from '../http/long-search.js';
import { checkPeriod } from '../http/period.js';
import { Slots } from '../http/slots.js';
import { LedgerStore } from '../ledger/ledger.store.js';
import { RoundsStore } from '../rounds/rounds.store.js';
import { BooksStore } from './books.store.js';
import { Reconciliation } from './reconciliation.js';
import type { ReportQuery, ReturnsQuery } from './reports.dto.js';
import { ReturnsService } from './returns.service.js';

/** Sums over many players can pass 2^53, so they are bigints, written out digit for digit. */
export function jsonWithBigints(report: object): string {
  const marked = JSON.stringify(report, (_, value: unknown) =>
    typeof value === 'bigint' ? { bigint: String(value) } : value,
  );
  return marked.replace(/\{"bigint":"(-?\d+)"\}/g, '$1');
}

@Injectable()
export class ReportsService {
  private readonly slots = new Slots('reports', 4, 8);

  constructor(
    private readonly returnsService: ReturnsService,
    private readonly books: BooksStore,
    private readonly ledger: LedgerStore,
    private readonly rounds: RoundsStore,
  ) {}

  returns(call: Call, query: ReturnsQuery): Promise<string> {
    return this.serve(call, query, () => this.returnsService.report(call, query));
  }

  reconciliation(call: Call, query: ReportQuery): Promise<string> {
    const { books, ledger, rounds } = this;
    return this.serve(call, query, async () =>
      new Reconciliation({ books, ledger, rounds }, { ...query, to: await books.close(query.to) }, (pages) =>
        whileClientWaits(call, pages),
      ).run(),
    );
  }

  /** A report may take minutes, so it has no time-out. */
  private async serve(call: Call, query: ReportQuery, make: () => Promise<object>): Promise<string> {
    checkPeriod(query);
    this.slots.hold(call);
    const { reply } = call;
    reply.raw.setTimeout(0);
    const report = await make();
    reply.type('application/json; charset=utf-8');
    return jsonWithBigints(report);
  }
}
