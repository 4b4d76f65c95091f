import { Injectable } from '@nestjs/common';
import { playerFilter } from '../access/own-player.js';
import { Books } from '../commands/books.js';
import type { Caller } from '../commands/caller.js';
import { CommandRunner, type Decision, type Outcome } from '../commands/command-runner.js';
import type { CommandRequest } from '../commands/idempotency.js';
import { logEntry } from '../commands/operator-log.js';
import type { Cell } from '../http/csv.js';
import type { Export } from '../http/exporter.js';
import { type Page, Pager } from '../http/paging.js';
import { checkPeriod } from '../http/period.js';
import type { Account } from '../play/circumstances.js';
import { PlayersService } from '../players/players.service.js';
import { notFound, Problem } from '../problems/problem.js';
import type { LedgerEntryDto, LedgerExportQuery, LedgerQuery, TransferDto } from './ledger.dto.js';
import { LedgerStore } from './ledger.store.js';

/** Also a check in the database. */
const MAX_BALANCE_BY_DEPOSIT = 1_000_000_000_000_000;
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

function decideTransfer(
  { id: playerId, balance }: Account,
  dto: TransferDto,
  now: number,
): Decision<LedgerEntryDto> {
  const { type, reference } = dto;
  const amount = type === 'deposit' ? dto.amount : -dto.amount;
  if (balance + amount < 0)
    throw new Problem('insufficient-funds', `The balance is ${balance}. Withdraw no more than that.`);
  if (amount > 0 && balance + amount > MAX_BALANCE_BY_DEPOSIT) {
    throw new Problem(
      'balance-limit',
      `A deposit cannot take a balance past ${MAX_BALANCE_BY_DEPOSIT}. Deposit less.`,
    );
  }
  return {
    change: {
      at: new Date(now).toISOString(),
      walletId: playerId,
      ...(amount > 0 ? { mostBalance: MAX_BALANCE_BY_DEPOSIT - amount } : { leastBalance: -amount }),
      entries: [{ playerId, type, amount, reference }],
      operatorLog: logEntry('transfer', playerId, { ...dto }),
    },
    finish: (committed) => ({
      playerId,
      sequence: committed.sequence as number,
      type,
      amount,
      balanceAfter: committed.balance as number,
      roundId: null,
      reference: reference ?? null,
      createdAt: new Date(committed.entryAt as number).toISOString(),
    }),
  };
}

@Injectable()
export class LedgerService {
  constructor(
    private readonly store: LedgerStore,
    private readonly players: PlayersService,
    private readonly commands: CommandRunner,
    private readonly books: Books,
  ) {}

  transfer(request: CommandRequest, playerId: string, dto: TransferDto): Promise<Outcome<LedgerEntryDto>> {
    return this.commands.run({
      request,
      dto,
      playerId,
      keepKeyForGood: true,
      admit({ player }) {
        if (!player) throw notFound('player');
      },
      decide: ({ player, now }) => decideTransfer(player as Account, dto, now),
      replay: ({ sequence }) => this.store.entry(playerId, sequence as number),
    });
  }

  async list(caller: Caller, idOrMe: string, query: LedgerQuery): Promise<Page<LedgerEntryDto>> {
    checkPeriod(query);
    const [before] = pager.after(query);
    const { id: playerId } = await this.players.get(caller, idOrMe);
    await this.books.closeIfPast(query.to);
    const entries = await this.store.newestFirst(
      { ...query, playerId },
      before ? Number(before) : undefined,
      query.limit + 1,
    );
    return pager.page(query, entries, (entry) => entry);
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
