import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import type { JournalEntry } from '../../core/audit/journal-entry.js';
import { type ChipsFieldsOrNulls, fieldsOrNullsOf } from '../../core/books/chips.js';
import { invalidRequest } from '../../core/problems/problem.js';
import { Settings } from '../../runtime/settings.js';
import { Standby } from '../../store/standby/standby.js';
import type { Lines } from '../http/exporter.js';
import { ChipsReader } from './chips-reader.js';
import { HistoryReader } from './history-reader.js';
import type { FeedDto, FeedQuery, JournalExportQuery } from './journal.dto.js';
import { JournalStore } from './journal.store.js';
import { Sealer } from './sealer.js';

const EXPORT_PAGE_SIZE = 250;

/** No hash covers what it adds. */
export type FeedEntry = JournalEntry & ChipsFieldsOrNulls & { brand: string | null };

@Injectable()
export class FeedService {
  constructor(
    private readonly store: JournalStore,
    private readonly history: HistoryReader,
    private readonly chips: ChipsReader,
    private readonly sealer: Sealer,
    private readonly settings: Settings,
    private readonly standby: Standby,
  ) {}

  async follow({ from, limit, wait }: FeedQuery, signal: AbortSignal): Promise<FeedDto> {
    if (wait > 0) await this.sealer.waitFor(from, wait * 1000, signal);
    const { journalId, size } = await this.store.head();
    const next = Math.max(from, Math.min(from + limit, size));
    const read = (): Promise<FeedEntry[]> => this.entries(from, next);
    // Whoever has reached the end follows live play, and waits for no standby.
    return { journalId, data: await (next < size ? this.standby.read(read) : read()), next };
  }

  export({ from, to = Infinity }: JournalExportQuery): Promise<Lines<FeedEntry>> {
    if (to < from) throw invalidRequest({ pointer: '/to', detail: 'must not be below from' });
    return Promise.resolve({ name: 'journal', pages: this.pages(from, to) });
  }

  async entries(from: number, to: number, types?: string[]): Promise<FeedEntry[]> {
    if (from >= to) return [];
    const rows = (await this.store.rows(from, to)).filter(({ type }) => types?.includes(type) ?? true);
    const dataOf = await this.history.read(rows);
    const entries = rows.map((row) => {
      const { index, type, at, hash, salt } = row;
      const data = dataOf(row);
      return {
        index,
        type,
        at,
        hash,
        data: data && salt ? { ...data, salt } : data,
      } as JournalEntry;
    });
    const holderOf = await this.chips.read(entries);
    return entries.map((entry) => {
      const holder = holderOf(entry);
      return { ...entry, ...fieldsOrNullsOf(holder?.chips), brand: holder?.brand ?? null };
    });
  }

  /** It ends only when all that had committed before it began has been sealed and sent. */
  private async *pages(from: number, to: number): AsyncGenerator<FeedEntry[]> {
    let pending = await this.store.pendingIds();
    const awaited = pending.last ?? 0;
    for (let next = from; ; pending = await this.store.pendingIds()) {
      // Read second, so that it counts all that had stopped waiting.
      const { size } = await this.store.head();
      const end = Math.max(next, Math.min(size, to));
      yield* this.standby.pages(this.sealedPages(next, end));
      next = end;
      if (next >= to || (pending.first ?? Infinity) > awaited) return;
      await sleep(this.settings.waits.sealingPauseMs / 5);
      // An empty page lets the reader notice that its client has left.
      yield [];
    }
  }

  private async *sealedPages(from: number, to: number): AsyncGenerator<FeedEntry[]> {
    for (let next = from; next < to; next += EXPORT_PAGE_SIZE) {
      const started = performance.now();
      const page = await this.entries(next, Math.min(next + EXPORT_PAGE_SIZE, to));
      const pageMs = performance.now() - started;
      yield page;
      await this.store.giveWay(pageMs);
    }
  }
}
