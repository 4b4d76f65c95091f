import { Injectable } from '@nestjs/common';
import { type ExportedRound, receiptOf } from '../../core/audit/receipt.js';
import { damagedVerification, type Verification, verifyRound } from '../../core/audit/verify-round.js';
import { chipsAskedFor } from '../../core/books/chips.js';
import type { RoundRecord } from '../../core/engine/record.js';
import type { Caller } from '../../core/identity/caller.js';
import { CURRENT } from '../../core/play/current.js';
import { canSee, noSuchSession } from '../../core/play/visibility.js';
import { invalidRequest, notFound, unlessMissing } from '../../core/problems/problem.js';
import { isUuid, UUID_PATTERN } from '../../store/database/ids.js';
import { Books } from '../../store/writes/books.js';
import { playerFilter } from '../access/own-player.js';
import { CurrenciesService } from '../currencies/currencies.service.js';
import type { Export } from '../http/exporter.js';
import { type Page, Pager } from '../http/paging.js';
import { checkPeriod } from '../http/period.js';
import { LedgerStore } from '../ledger/ledger.store.js';
import { PlayersService } from '../players/players.service.js';
import { TablesService } from '../tables/tables.service.js';
import { damagedRound } from './damaged-round.js';
import type { RoundFilter, RoundKey } from './round-walks.sql.js';
import { handRows, ROUND_COLUMNS } from './rounds-csv.js';
import { RoundsStore } from './rounds.store.js';
import type { RoundFilterQuery, RoundsExportQuery, RoundsQuery } from './search.dto.js';
import {
  checkColumns,
  type StoredRound,
  type TermsReader,
  termsReader,
  tryRecordOf,
} from './stored-round.js';

/** A round from the history, or one that its session still holds. */
type Found = StoredRound | RoundRecord;

const isStored = (found: Found): found is StoredRound => 'shoeNumber' in found;

const pager = new Pager<Found>(
  'rounds',
  `(\\d{1,14}):(${UUID_PATTERN})`,
  ({ settledAt, id }) => `${settledAt === null ? 0 : Date.parse(settledAt)}:${id}`,
);

function startOf(query: RoundsQuery): RoundKey | undefined {
  const [settledAt, id] = pager.after(query);
  return id === undefined ? undefined : { id, settledAt: new Date(Number(settledAt)).toISOString() };
}

/** The round with its table's terms, or else why it cannot be read. */
async function receiptOrCause(stored: StoredRound, termsOf: TermsReader): Promise<ExportedRound | string> {
  const round = tryRecordOf(stored);
  if (typeof round === 'string') return round;
  const table = await termsOf(stored.tableId, stored.formatVersion).catch(unlessMissing);
  return table ? receiptOf(round, table) : `there is no table ${stored.tableId}`;
}

/** A test of settled rounds that no query can make. */
export interface Sieve {
  batch: number;
  /** After so many, a page ends however short it is. */
  maxExamined: number;
  /** `playerId` is the player that the list is limited to, if any. */
  passing(ids: string[], playerId: string | undefined): Promise<string[]>;
}

@Injectable()
export class RoundsService {
  constructor(
    private readonly store: RoundsStore,
    private readonly ledger: LedgerStore,
    private readonly tables: TablesService,
    private readonly players: PlayersService,
    private readonly currencies: CurrenciesService,
    private readonly books: Books,
  ) {}

  async get(caller: Caller, id: string): Promise<RoundRecord> {
    return (await this.present([await this.findVisible(caller, id)]))[0];
  }

  async list(caller: Caller, query: RoundsQuery, signal: AbortSignal): Promise<Page<RoundRecord>> {
    const before = startOf(query);
    const filter = await this.narrow(caller, query);
    const take = query.limit + 1;
    await this.books.closeIfPast(query.to ?? query.underWayTo);

    // Those under way are read first, so that one which is settled meanwhile is not missed.
    const { from, to, outcome, action, hash, split, minStake } = filter;
    const onlySettled =
      query.settled || [from, to, outcome, action, hash, split, minStake].some((each) => each !== undefined);
    const open = onlySettled ? [] : await this.store.underWay({ ...filter, beforeId: before?.id }, take);
    if (query.settled === false) return this.page(query, open);
    const rows: Found[] = [];
    for await (const page of this.store.newestFirst(filter, before, take, signal)) {
      rows.push(...page);
      if (rows.length >= take) break;
    }
    rows.push(...open.filter((round) => !rows.some((settled) => settled.id === round.id)));
    if (open.length > 0) rows.sort((a, b) => (a.id < b.id ? 1 : -1));
    return this.page(query, rows);
  }

  /** A page of those of the list's settled rounds that pass. */
  async sift(
    caller: Caller,
    query: RoundsQuery,
    signal: AbortSignal,
    sieve: Sieve,
  ): Promise<Page<RoundRecord>> {
    const before = startOf(query);
    const filter = await this.narrow(caller, query);
    if (query.settled === false) return { data: [], nextCursor: null };
    await this.books.closeIfPast(query.to ?? query.underWayTo);
    const rows: StoredRound[] = [];
    let examined = 0;
    for await (const page of this.store.allNewestFirst(filter, before, sieve.batch, signal)) {
      const batch = page.slice(0, sieve.maxExamined - examined);
      const passing = await sieve.passing(
        batch.map(({ id }) => id),
        filter.playerId,
      );
      if (rows.push(...batch.filter(({ id }) => passing.includes(id))) > query.limit) break;
      examined += batch.length;
      if (examined === sieve.maxExamined)
        return { data: await this.present(rows), nextCursor: pager.cursorAfter(batch[batch.length - 1]) };
    }
    return this.page(query, rows);
  }

  async export(caller: Caller, query: RoundsExportQuery): Promise<Export<ExportedRound>> {
    const filter = { ...(await this.narrow(caller, query)), to: await this.books.close(query.to) };
    return {
      name: 'rounds',
      pages: this.exportedPages(filter),
      columns: ROUND_COLUMNS,
      csvRows: async (rounds) => {
        const ids = rounds.flatMap(({ seats }) => seats.map(({ playerId }) => playerId));
        return handRows(rounds, await this.players.withIds(ids), filter.playerId);
      },
    };
  }

  async verify(caller: Caller, id: string): Promise<Verification> {
    const stored = await this.findVisible(caller, id);
    if (!isStored(stored))
      return stored.damaged
        ? damagedVerification('its session cannot be read')
        : { status: 'pending', clientSeeded: stored.shoe.clientSeed !== '', checks: [] };
    const termsOf = termsReader(this.tables);
    const round = await receiptOrCause(stored, termsOf);
    if (typeof round === 'string') return damagedVerification(round);

    const [previous, seats] = [await this.store.previous(stored), await this.store.seatsOf([stored])];
    return verifyRound(round, {
      entries: await this.ledger.ofRound(id),
      previous: previous ? await this.exported(previous, termsOf) : null,
      columns: () => checkColumns(stored, round, seats),
    });
  }

  /** Leaves out a round that is missing or damaged, which must not hold up the others. */
  async exportedWithIds(ids: string[]): Promise<ExportedRound[]> {
    const termsOf = termsReader(this.tables);
    const rounds: ExportedRound[] = [];
    for (const stored of await this.store.withIds(ids)) {
      const round = await receiptOrCause(stored, termsOf);
      if (typeof round !== 'string') rounds.push(round);
    }
    return rounds;
  }

  /** Refuses a round that the caller may not read. */
  async isSettled(caller: Caller, id: string): Promise<boolean> {
    return isStored(await this.findVisible(caller, id));
  }

  private async *exportedPages(filter: RoundFilter & { to: Date }): AsyncGenerator<ExportedRound[]> {
    const termsOf = termsReader(this.tables);
    for await (const page of this.store.oldestFirst(filter)) {
      const rounds: ExportedRound[] = [];
      for (const stored of page) rounds.push(await this.exported(stored, termsOf));
      yield rounds;
    }
  }

  private async exported(stored: StoredRound, termsOf: TermsReader): Promise<ExportedRound> {
    const round = await receiptOrCause(stored, termsOf);
    if (typeof round !== 'string') return round;
    const damaged = damagedRound(stored, await this.store.seatsOf([stored]));
    const tableId = (await this.store.tableOfSession(stored.sessionId)) ?? stored.tableId;
    const table = await termsOf(tableId, stored.formatVersion).catch(unlessMissing);
    // If the table itself has gone, a line without it is better than no export.
    return table ? receiptOf(damaged, table) : (damaged as ExportedRound);
  }

  private async present(found: Found[]): Promise<RoundRecord[]> {
    const read = found.map((each) => (isStored(each) ? tryRecordOf(each) : each));
    const damaged = found.filter((_, index) => typeof read[index] === 'string') as StoredRound[];
    const seats = damaged.length > 0 ? await this.store.seatsOf(damaged) : [];
    return read.map((round, index) => {
      if (typeof round !== 'string') return round;
      const stored = found[index] as StoredRound;
      return damagedRound(
        stored,
        seats.filter(({ roundId }) => roundId === stored.id),
      );
    });
  }

  private async page(query: RoundsQuery, rows: Found[]): Promise<Page<RoundRecord>> {
    const { data, nextCursor } = pager.page(query, rows, (row) => row);
    return { data: await this.present(data), nextCursor };
  }

  /** Limits a filter to what the caller may see: for a player, its own rounds, or those of one visible session. */
  private async narrow(caller: Caller, query: RoundFilterQuery): Promise<RoundFilter> {
    checkPeriod(query);
    const { underWayFrom, underWayTo } = query;
    if (underWayFrom && underWayTo && underWayFrom > underWayTo)
      throw invalidRequest({ pointer: '/underWayFrom', detail: 'must not be after underWayTo' });
    await this.currencies.check(query);
    const sessionId = query.sessionId === CURRENT ? await this.currentSessionOf(caller) : query.sessionId;
    const filter = { ...query, sessionId, chips: chipsAskedFor(query) };
    const { playerId } = filter;
    if (caller.role !== 'player' || sessionId === undefined)
      return { ...filter, playerId: playerFilter(caller, playerId) };
    if (!(await this.seesSession(caller, sessionId))) throw noSuchSession();
    return { ...filter, playerId: playerId === 'me' ? caller.id : playerId, viewerId: caller.id };
  }

  private async currentSessionOf(caller: Caller): Promise<string> {
    const id = caller.role === 'player' && (await this.store.currentSessionOf(caller.id));
    if (!id) throw noSuchSession();
    return id;
  }

  private async findVisible(caller: Caller, id: string): Promise<Found> {
    const found = isUuid(id) && ((await this.store.underWay({ id }, 1)).at(0) ?? (await this.store.find(id)));
    if (!found || (caller.role === 'player' && !(await this.seesSession(caller, found.sessionId))))
      throw notFound('round');
    return found;
  }

  private async seesSession(caller: Caller, id: string): Promise<boolean> {
    const session = (await this.store.sessions([id])).get(id);
    return session !== undefined && canSee(caller, session);
  }
}
