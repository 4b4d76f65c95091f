import { Injectable } from '@nestjs/common';
import { notFound } from '../../core/problems/problem.js';
import { isUuid, UUID_PATTERN } from '../../store/database/ids.js';
import { Books } from '../../store/writes/books.js';
import { CurrenciesService } from '../currencies/currencies.service.js';
import type { Export } from '../http/exporter.js';
import { type Page, Pager } from '../http/paging.js';
import { checkPeriod } from '../http/period.js';
import { WalletsService } from '../wallets/wallets.service.js';
import {
  TRANSACTION_COLUMNS,
  type TransactionDto,
  type TransactionFilter,
  type TransactionsQuery,
} from './transactions.dto.js';
import { TransactionsStore } from './transactions.store.js';

const pager = new Pager<TransactionDto>(
  'transactions',
  `(\\d{1,14}):(${UUID_PATTERN})`,
  ({ createdAt, id }) => `${Date.parse(createdAt)}:${id}`,
);

/** Reads the calls that move a wallet's money. */
@Injectable()
export class TransactionsService {
  constructor(
    private readonly store: TransactionsStore,
    private readonly wallets: WalletsService,
    private readonly currencies: CurrenciesService,
    private readonly books: Books,
  ) {}

  async get(walletId: string, id: string): Promise<TransactionDto> {
    await this.wallets.get(walletId);
    const transaction = isUuid(id) && (await this.store.find(walletId, id));
    if (!transaction) throw notFound('transaction');
    return transaction;
  }

  async list(walletId: string, query: TransactionsQuery, signal: AbortSignal): Promise<Page<TransactionDto>> {
    const [time, id] = pager.after(query);
    await this.check(walletId, query);
    await this.books.closeIfPast(query.to);
    const before = id ? { createdAt: new Date(Number(time)), id } : undefined;
    const found = this.store.newestFirst({ ...query, walletId }, before, query.limit + 1, signal);
    return pager.firstOf(query, found);
  }

  async export(walletId: string, filter: TransactionFilter): Promise<Export<TransactionDto>> {
    await this.check(walletId, filter);
    const to = await this.books.close(filter.to);
    return {
      name: `${walletId}-transactions`,
      pages: this.store.oldestFirst({ ...filter, walletId, to }),
      columns: TRANSACTION_COLUMNS,
      csvRows: (page) => page.map((row) => TRANSACTION_COLUMNS.map((column) => row[column])),
    };
  }

  private async check(walletId: string, filter: TransactionFilter): Promise<void> {
    checkPeriod(filter);
    await this.currencies.check(filter);
    await this.wallets.get(walletId);
  }
}
