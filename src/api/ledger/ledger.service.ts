import { Injectable } from '@nestjs/common';
import type { Caller } from '../../core/identity/caller.js';
import { Books } from '../../store/writes/books.js';
import { playerFilter } from '../access/own-player.js';
import type { Cell } from '../http/csv.js';
import type { Export } from '../http/exporter.js';
import { type Page, Pager } from '../http/paging.js';
import { checkPeriod } from '../http/period.js';
import { PlayersService } from '../players/players.service.js';
import type { LedgerEntryDto, LedgerExportQuery, LedgerQuery } from './ledger.dto.js';
import { LedgerStore } from './ledger.store.js';

const FIELDS = [
  'playerId',
  'sequence',
  'type',
  'amount',
  'balanceAfter',
  'roundId',
  'reference',
  'createdAt',
] as const;
const pager = new Pager<LedgerEntryDto>('ledger', '(\\d{1,9})', (entry) => entry.sequence);

@Injectable()
export class LedgerService {
  constructor(
    private readonly store: LedgerStore,
    private readonly players: PlayersService,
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
    const playerId = playerFilter(caller, query.playerId);
    const to = await this.books.close(query.to);
    return {
      name: 'ledger',
      pages: this.store.oldestFirst({ ...query, playerId, to }),
      columns: [...FIELDS, 'sandbox'],
      csvRows: (entries) => this.csvRows(entries),
    };
  }

  private async csvRows(entries: LedgerEntryDto[]): Promise<Cell[][]> {
    const players = await this.players.withIds(entries.map(({ playerId }) => playerId));
    return entries.map((entry) => [
      ...FIELDS.map((field) => entry[field]),
      players.get(entry.playerId)?.sandbox ?? null,
    ]);
  }
}
