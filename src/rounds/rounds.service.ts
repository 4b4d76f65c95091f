import type { Readable } from 'node:stream';
import { Injectable } from '@nestjs/common';
import type { ExportedRound } from '../audit/receipt.js';
import { type Verification, verifyRound } from '../audit/verify-round.js';
import { Database } from '../database/database.js';
import { isUuid, UUID_PATTERN } from '../database/ids.js';
import type { RoundRecord } from '../engine/record.js';
import { type Call, type Caller, playerFilter } from '../http/caller.js';
import { Exporter } from '../http/exporter.js';
import { whileClientWaits } from '../http/long-search.js';
import { type Page, Pager } from '../http/paging.js';
import { checkPeriod, endOfPeriod } from '../http/period.js';
import { notFound } from '../problems/problem.js';
import { LedgerStore } from '../ledger/ledger.store.js';
import { canSee, type SessionAccess } from '../sessions/visibility.js';
import { checkFiling } from './filing.js';
import { handRows, ROUND_COLUMNS } from './rounds-csv.js';
import type { RoundFilter, RoundsExportQuery, RoundsQuery } from './rounds.dto.js';
import { RoundsStore, type StoredRound } from './rounds.store.js';

const pager = new Pager<StoredRound>(
  'rounds',
  `(\\d{1,14}):(${UUID_PATTERN})`,
  (row) => `${row.settledAt ?? 0}:${row.id}`,
);

@Injectable()
export class RoundsService {
  constructor(
    private readonly store: RoundsStore,
    private readonly ledger: LedgerStore,
    private readonly exporter: Exporter,
    private readonly database: Database,
  ) {}

  async get(caller: Caller, id: string): Promise<RoundRecord> {
    return (await this.findVisible(caller, id)).round;
  }

  async list(call: Call, query: RoundsQuery): Promise<Page<RoundRecord>> {
    const [settledAt, id] = pager.after(query);
    const before = id === undefined ? undefined : { id, settledAt: Number(settledAt) };
    const pages = this.store.newestFirst(await this.narrow(call.caller, query), before, query.limit + 1);
    const rows: StoredRound[] = [];
    for await (const page of whileClientWaits(call, pages)) {
      rows.push(...page);
      if (rows.length > query.limit) break;
    }
    return pager.page(query, rows, ({ round }) => round);
  }

  async export(call: Call, query: RoundsExportQuery): Promise<Readable> {
    const filter = {
      ...(await this.narrow(call.caller, query)),
      to: endOfPeriod(query, await this.database.now()),
    };
    return this.exporter.stream(call, query, {
      name: 'rounds',
      pages: this.exportedPages(filter),
      columns: ROUND_COLUMNS,
      csvRows: async (rounds) => handRows(rounds, await this.playerNames(rounds), filter.playerId),
    });
  }

  async verify(caller: Caller, id: string): Promise<Verification> {
    const stored = await this.findVisible(caller, id);
    if (stored.settledAt === null && stored.round.phase !== 'settled') {
      return { status: 'pending', clientSeeded: stored.round.shoe.clientSeed !== '', checks: [] };
    }
    const withTable = this.store.withTables();
    const previous = await this.store.previous(stored);
    return verifyRound(await withTable(stored), {
      entries: await this.ledger.ofRounds([id]),
      previous: previous ? await withTable(previous) : null,
      filing: () => checkFiling(stored),
    });
  }

  private async *exportedPages(filter: RoundFilter & { to: Date }): AsyncGenerator<ExportedRound[]> {
    const withTable = this.store.withTables();
    for await (const page of this.store.settledOldestFirst(filter)) {
      const rounds: ExportedRound[] = [];
      for (const stored of page) rounds.push(await withTable(stored));
      yield rounds;
    }
  }

  private async playerNames(rounds: RoundRecord[]): Promise<Map<string, string>> {
    const ids = new Set(rounds.flatMap((round) => round.seats.map((seat) => seat.playerId)));
    const players = await this.database.run((prisma) =>
      prisma.player.findMany({ where: { id: { in: [...ids] } }, select: { id: true, name: true } }),
    );
    return new Map(players.map(({ id, name }) => [id, name]));
  }

  /** Limits a filter to what the caller may see: for a player, its own rounds, or those of one visible session. */
  private async narrow(caller: Caller, filter: RoundFilter): Promise<RoundFilter> {
    checkPeriod(filter);
    const { sessionId, playerId } = filter;
    if (caller.role !== 'player' || sessionId === undefined)
      return { ...filter, playerId: playerFilter(caller, playerId) };
    if (!(await this.seesSession(caller, sessionId))) throw notFound('session');
    return { ...filter, playerId: playerId === 'me' ? caller.id : playerId };
  }

  private async findVisible(caller: Caller, id: string): Promise<StoredRound> {
    const stored = isUuid(id) && (await this.store.find(id));
    if (!stored || (caller.role === 'player' && !(await this.seesSession(caller, stored.sessionId))))
      throw notFound('round');
    return stored;
  }

  private async seesSession(caller: Caller, id: string): Promise<boolean> {
    const session: SessionAccess | null = await this.database.run((prisma) =>
      prisma.session.findUnique({ where: { id }, select: { ownerId: true, shared: true, sandbox: true } }),
    );
    return session !== null && canSee(caller, session);
  }
}
