import type { Readable } from 'node:stream';
import { Injectable } from '@nestjs/common';
import type { Wallet } from '../commands/change.js';
import { Database } from '../database/database.js';
import { isUuid } from '../database/ids.js';
import type { Account } from '../commands/loader.js';
import { type Call, type Caller, playerFilter } from '../http/caller.js';
import { CommandRunner, type Decision } from '../commands/command-runner.js';
import { Exporter } from '../http/exporter.js';
import { type Page, Pager } from '../http/paging.js';
import { checkPeriod, endOfPeriod } from '../http/period.js';
import { notFound, Problem } from '../problems/problem.js';
import { logEntry } from '../operations/operator-log.js';
import { PlayersService } from '../players/players.service.js';
import type { LedgerEntryDto, LedgerExportQuery, LedgerQuery, TransferDto } from './ledger.dto.js';
import { LedgerStore } from './ledger.store.js';

/** Also a check in the database. */
const MAX_BALANCE_BY_DEPOSIT = 1_000_000_000_000_000;
const COLUMNS = [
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

type TransferDraft = Pick<LedgerEntryDto, 'playerId' | 'type' | 'amount' | 'reference'>;

function decideTransfer(
  { id: playerId, balance }: Account,
  dto: TransferDto,
  now: number,
): Decision<TransferDraft> {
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
  const at = new Date(now).toISOString();
  const operatorLog = logEntry('transfer', playerId, at, { ...dto });
  return {
    change: { at, walletId: playerId, entries: [{ playerId, type, amount, reference }], operatorLog },
    draft: { playerId, type, amount, reference: reference ?? null },
  };
}

function finishTransfer(
  { playerId, type, amount, reference }: TransferDraft,
  wallet: Wallet | null,
): LedgerEntryDto {
  const { lastSequence: sequence, balance: balanceAfter, lastEntryAt } = wallet as Wallet;
  const createdAt = new Date(lastEntryAt).toISOString();
  return { playerId, sequence, type, amount, balanceAfter, roundId: null, reference, createdAt };
}

@Injectable()
export class LedgerService {
  constructor(
    private readonly store: LedgerStore,
    private readonly players: PlayersService,
    private readonly commands: CommandRunner,
    private readonly exporter: Exporter,
    private readonly database: Database,
  ) {}

  transfer(call: Call, playerId: string, dto: TransferDto): Promise<LedgerEntryDto> {
    return this.commands.run({
      request: { call, dto, keepKeyForGood: true },
      load: isUuid(playerId) ? { playerId } : {},
      find({ player }) {
        if (!player) throw notFound('player');
        return player;
      },
      decide: (player, now) => decideTransfer(player, dto, now),
      finish: finishTransfer,
    });
  }

  async list(caller: Caller, idOrMe: string, query: LedgerQuery): Promise<Page<LedgerEntryDto>> {
    checkPeriod(query);
    const [before] = pager.after(query);
    const { id: playerId } = await this.players.get(caller, idOrMe);
    const entries = await this.store.newestFirst(
      { ...query, playerId },
      before ? Number(before) : undefined,
      query.limit + 1,
    );
    return pager.page(query, entries, (entry) => entry);
  }

  async export(call: Call, query: LedgerExportQuery): Promise<Readable> {
    checkPeriod(query);
    const playerId = playerFilter(call.caller, query.playerId);
    const to = endOfPeriod(query, await this.database.now());
    return this.exporter.stream(call, query, {
      name: 'ledger',
      pages: this.store.oldestFirst({ ...query, playerId, to }),
      columns: COLUMNS,
      csvRows: (entries) => entries.map((entry) => COLUMNS.map((column) => entry[column])),
    });
  }
}
