import { Injectable } from '@nestjs/common';
import { chipsAskedFor, fieldsOrNullsOf } from '../../core/books/chips.js';
import type { Caller } from '../../core/identity/caller.js';
import { Books } from '../../store/writes/books.js';
import { playerFilter } from '../access/own-player.js';
import { CurrenciesService } from '../currencies/currencies.service.js';
import type { Cell } from '../http/csv.js';
import type { Export } from '../http/exporter.js';
import { type Page, Pager } from '../http/paging.js';
import { checkPeriod } from '../http/period.js';
import { PlayersService } from '../players/players.service.js';
import {
  LEDGER_COLUMNS,
  type LedgerEntryDto,
  type LedgerExportQuery,
  type LedgerQuery,
} from './ledger.dto.js';
import { LedgerStore } from './ledger.store.js';

const pager = new Pager<LedgerEntryDto>('ledger', '(\\d{1,9})', (entry) => entry.sequence);

@Injectable()
export class LedgerService {
  constructor(
    private readonly store: LedgerStore,
    private readonly players: PlayersService,
    private readonly currencies: CurrenciesService,
    private readonly books: Books,
  ) {}

  async list(
    caller: Caller,
    idOrMe: string,
    query: LedgerQuery,
    signal: AbortSignal,
  ): Promise<Page<LedgerEntryDto>> {
    checkPeriod(query);
    const [before] = pager.after(query);
    const { id: playerId } = await this.players.get(caller, idOrMe);
    await this.books.closeIfPast(query.to);
    const found = this.store.newestFirst({ ...query, playerId }, Number(before), query.limit + 1, signal);
    return pager.firstOf(query, found);
  }

  async export(caller: Caller, query: LedgerExportQuery): Promise<Export<LedgerEntryDto>> {
    checkPeriod(query);
    await this.currencies.check(query);
    const playerId = playerFilter(caller, query.playerId);
    const to = await this.books.close(query.to);
    const pages = this.store.oldestFirst({ ...query, playerId, to, chips: chipsAskedFor(query) });
    return {
      name: 'ledger',
      pages: playerId ? this.markingUnderWay(pages, playerId, to) : pages,
      columns: [...LEDGER_COLUMNS],
      csvRows: (entries) => this.csvRows(entries),
    };
  }

  /** Without the mark, a player could not tell a round under way from a lost one that was removed. */
  private async *markingUnderWay(
    pages: AsyncIterable<LedgerEntryDto[]>,
    playerId: string,
    end: Date,
  ): AsyncGenerator<LedgerEntryDto[]> {
    let underWay: Set<string | null> | undefined;
    for await (const page of pages) {
      if (page.length > 0) underWay ??= new Set(await this.store.roundsNotSettledBy(playerId, end));
      yield page.map((entry) => (underWay?.has(entry.roundId) ? { ...entry, roundUnderWay: true } : entry));
    }
  }

  private async csvRows(entries: LedgerEntryDto[]): Promise<Cell[][]> {
    const ids = entries.map(({ playerId }) => playerId);
    const [holders, players] = [await this.store.holdersOf(ids), await this.players.withIds(ids)];
    return entries.map((entry) => {
      const externalId = players.get(entry.playerId)?.externalId ?? null;
      const row = { ...entry, ...fieldsOrNullsOf(holders.get(entry.playerId)?.chips), externalId };
      return LEDGER_COLUMNS.map((column) => row[column]);
    });
  }
}
