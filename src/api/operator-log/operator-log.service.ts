import { Injectable } from '@nestjs/common';
import { currencyOf } from '../../core/books/chips.js';
import { OPERATOR_ID, SERVICE_ID } from '../../core/identity/caller.js';
import type { OperatorLogEntry } from '../../store/database/generated/client.js';
import { isUuid } from '../../store/database/ids.js';
import { Books } from '../../store/writes/books.js';
import { CurrenciesService } from '../currencies/currencies.service.js';
import type { Cell } from '../http/csv.js';
import type { Export } from '../http/exporter.js';
import { type Page, Pager } from '../http/paging.js';
import { checkPeriod } from '../http/period.js';
import { nameSearch } from '../players/name-search.js';
import { PlayersService } from '../players/players.service.js';
import type {
  OperatorLogEntryDto,
  OperatorLogFilter,
  OperatorLogQuery,
  SubjectsDto,
} from './operator-log.dto.js';
import { type Filter, OperatorLogStore, type Subject } from './operator-log.store.js';

const CSV_COLUMNS =
  'id createdAt action subjectId actorId actorName reason requestId details before after externalId currency brand'.split(
    ' ',
  );
const pager = Pager.byId<OperatorLogEntryDto>('log');

function csvRow(entry: OperatorLogEntryDto, externalId: string | null, subject?: Subject): Cell[] {
  const { id, createdAt, action, subjectId, actor, reason, requestId, details, before, after } = entry;
  const values = [details, before, after].map((value) => (value === null ? null : JSON.stringify(value)));
  return [
    id,
    createdAt,
    action,
    subjectId,
    actor?.id ?? null,
    actor?.name ?? null,
    reason,
    requestId,
    ...values,
    externalId,
    subject?.chips ? currencyOf(subject.chips) : null,
    subject?.brand ?? null,
  ];
}

@Injectable()
export class OperatorLogService {
  constructor(
    private readonly store: OperatorLogStore,
    private readonly players: PlayersService,
    private readonly currencies: CurrenciesService,
    private readonly books: Books,
  ) {}

  async list(query: OperatorLogQuery, signal: AbortSignal): Promise<Page<OperatorLogEntryDto>> {
    checkPeriod(query);
    await this.currencies.check(query);
    const [before] = pager.after(query);
    await this.books.closeIfPast(query.to);
    const filter = await this.withActors(query);
    return pager.firstOf(query, this.pages(this.store.newestFirst(filter, before, query.limit + 1, signal)));
  }

  async export(filter: OperatorLogFilter): Promise<Export<OperatorLogEntryDto>> {
    checkPeriod(filter);
    await this.currencies.check(filter);
    const to = await this.books.close(filter.to);
    return {
      name: 'operator-log',
      pages: this.pages(this.store.oldestFirst(await this.withActors(filter), to)),
      columns: CSV_COLUMNS,
      csvRows: (entries) => this.csvRows(entries),
    };
  }

  async withIds(ids: string[]): Promise<OperatorLogEntryDto[]> {
    return this.withNames(await this.store.withIds(ids));
  }

  async subjects(ids: string[]): Promise<SubjectsDto> {
    const found = await this.store.names(ids);
    return { data: found.map(({ id, name, chips }) => ({ id, name, currency: chips && currencyOf(chips) })) };
  }

  private async withActors(filter: OperatorLogFilter): Promise<Filter> {
    if (filter.actorName === undefined) return filter;
    const isWanted = nameSearch(filter.actorName);
    const builtIn = [OPERATOR_ID, SERVICE_ID].map((id) => ({ id, name: id }));
    const actors = [...builtIn, ...(await this.store.allKeys())];
    return { ...filter, actorIds: actors.filter(({ name }) => isWanted(name)).map(({ id }) => id) };
  }

  private async csvRows(entries: OperatorLogEntryDto[]): Promise<Cell[][]> {
    const ids = entries.map(({ subjectId }) => subjectId);
    const [players, subjects] = [
      await this.players.withIds(ids.filter(isUuid)),
      await this.store.subjects(ids),
    ];
    return entries.map((entry) =>
      csvRow(entry, players.get(entry.subjectId)?.externalId ?? null, subjects.get(entry.subjectId)),
    );
  }

  private async *pages(found: AsyncIterable<OperatorLogEntry[]>): AsyncGenerator<OperatorLogEntryDto[]> {
    for await (const page of found) yield await this.withNames(page);
  }

  /** The log holds no player's name or external id, so that an erasure need not change it. */
  private async withNames(rows: OperatorLogEntry[]): Promise<OperatorLogEntryDto[]> {
    if (rows.length === 0) return [];
    const ids = [...new Set(rows.flatMap(({ actorId, subjectId }) => [actorId ?? '', subjectId]))].filter(
      isUuid,
    );
    const players = await this.players.withIds(ids);
    const keys = await this.store.keysAmong(ids);
    // A player acts only on itself, which is how the journal's hash knows a name to leave out.
    const nameOf = (id: string, subjectId: string): string =>
      id === OPERATOR_ID || id === SERVICE_ID
        ? id
        : ((keys.get(id) ?? (id === subjectId ? players.get(id) : null))?.name ?? '');

    return rows.map(
      ({
        id,
        action,
        subjectId,
        details,
        createdAt,
        committedAt,
        actorId,
        reason,
        requestId,
        before,
        after,
      }) => {
        const created = action === 'player-created' && players.get(subjectId);
        return {
          id,
          action,
          subjectId,
          details: created
            ? { name: created.name, externalId: created.externalId ?? undefined, ...(details as object) }
            : details,
          createdAt: createdAt.toISOString(),
          // Left out and not null, since the hash of an older entry has no such field.
          ...(committedAt && { committedAt: committedAt.toISOString() }),
          actor: actorId === null ? null : { id: actorId, name: nameOf(actorId, subjectId) },
          reason,
          requestId,
          before,
          after,
        };
      },
    );
  }
}
