import { Injectable } from '@nestjs/common';
import { ServiceTime } from '../../store/database/service-time.js';
import { Standby } from '../../store/standby/standby.js';
import { LedgerStore } from '../ledger/ledger.store.js';
import { RoundsStore } from '../rounds/rounds.store.js';
import { TablesService } from '../tables/tables.service.js';
import { EntriesStore } from '../tournaments/entries.store.js';
import { BooksStore } from './books.store.js';
import type { ClosedPeriod } from './closed-period.js';
import { Reconciliation } from './reconciliation.js';
import type { ReconciliationDto } from './reports.dto.js';
import { TournamentBooksStore } from './tournament-books.store.js';
import { WalletBooksStore } from './wallet-books.store.js';

@Injectable()
export class ReconciliationService {
  constructor(
    private readonly time: ServiceTime,
    private readonly standby: Standby,
    private readonly books: BooksStore,
    private readonly ledger: LedgerStore,
    private readonly rounds: RoundsStore,
    private readonly tables: TablesService,
    private readonly tournaments: TournamentBooksStore,
    private readonly entries: EntriesStore,
    private readonly wallets: WalletBooksStore,
  ) {}

  async report(period: ClosedPeriod): Promise<ReconciliationDto> {
    const { books, ledger, rounds, tables, tournaments, entries, wallets } = this;
    const chainsUntil = period.from
      ? period.to
      : new Date(Math.max(period.to.getTime(), (await this.time.now()) + 1));
    const sources = { books, ledger, rounds, tables, tournaments, entries, wallets };
    return this.standby.read(() => new Reconciliation(sources, period).run(chainsUntil));
  }
}
