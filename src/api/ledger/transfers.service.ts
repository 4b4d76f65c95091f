import { Injectable } from '@nestjs/common';
import { arePlayChips, currencyOf } from '../../core/books/chips.js';
import type { PlayerCaller } from '../../core/identity/caller.js';
import type { Account, Player } from '../../core/play/circumstances.js';
import { invalidRequest, Problem } from '../../core/problems/problem.js';
import { CommandRunner, type Decision, type Outcome } from '../../store/writes/command-runner.js';
import type { Condition } from '../../store/writes/condition.js';
import type { CommandRequest } from '../../store/writes/idempotency.js';
import { logEntry, type LogWrite } from '../../store/writes/operator-log.js';
import { playerOf, PLAY_CHIPS_GRANT, unerasedPlayerOf } from '../players/player-of.js';
import { PlayersService } from '../players/players.service.js';
import { type EntryType, type LedgerEntryDto, transferAmount, type TransferDto } from './ledger.dto.js';
import { LedgerStore } from './ledger.store.js';

/** For deposits, also a check in the database. */
const MAX_BALANCE = 1_000_000_000_000_000;
const REFILL_BELOW = 1000;

const exactlyWithNoStake = ({ id: playerId, account }: Player, balance: number): Condition[] => [
  { kind: 'funds', accountId: account.id, least: balance, most: balance },
  { kind: 'open-rounds', playerId, most: 0 },
];

function checkAmount({ type, amount, all }: TransferDto): void {
  if (all && (type !== 'withdrawal' || amount !== undefined))
    throw invalidRequest({ pointer: '/all', detail: 'goes with a withdrawal that has no amount' });
  if (!all && amount === undefined)
    throw invalidRequest({
      pointer: '/amount',
      detail: `is required, and must be ${transferAmount.expected}`,
    });
  if (amount !== undefined && amount < 0 && type !== 'adjustment')
    throw invalidRequest({
      pointer: '/amount',
      detail: `must be positive for a ${type}: only an adjustment may be negative`,
    });
}

function requireKey({ key }: CommandRequest): void {
  if (key !== undefined) return;
  throw invalidRequest({
    pointer: '/Idempotency-Key',
    detail:
      "is a required header here, so that a retry cannot pay twice: send your payment's id, or any unique text",
  });
}

function roomFor(amount: number, { id: accountId, balance }: Account): Condition {
  if (balance + amount < 0) {
    const detail = `The balance is ${balance}. Take no more than that.`;
    throw new Problem('insufficient-funds', detail, { balance, needed: -amount });
  }
  if (amount > 0 && balance + amount > MAX_BALANCE) {
    const detail = `A transfer cannot take a balance past ${MAX_BALANCE}. Send less.`;
    throw new Problem('balance-limit', detail, { balance, maxBalance: MAX_BALANCE });
  }
  return amount > 0
    ? { kind: 'funds', accountId, most: MAX_BALANCE - amount }
    : { kind: 'funds', accountId, least: -amount };
}

function entering(
  { id: playerId, account, brand }: Player,
  { type, amount, reference }: { type: EntryType; amount: number; reference?: string },
  conditions: Condition[],
  ...log: LogWrite[]
): Decision<LedgerEntryDto> {
  return {
    change: {
      conditions,
      writes: [{ kind: 'move-chips', accountId: account.id, type, amount, reference }, ...log],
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
      currency: currencyOf(account.chips),
      brand,
    }),
  };
}

/** Moves chips into and out of the game. */
@Injectable()
export class TransfersService {
  constructor(
    private readonly store: LedgerStore,
    private readonly players: PlayersService,
    private readonly commands: CommandRunner,
  ) {}

  transfer(request: CommandRequest, playerId: string, dto: TransferDto): Promise<Outcome<LedgerEntryDto>> {
    checkAmount(dto);
    requireKey(request);
    const { type, reference, all } = dto;
    return this.commands.run({
      request,
      dto,
      playerId,
      keepKeyForGood: true,
      admit: playerOf,
      decide: async (snapshot) => {
        const player = unerasedPlayerOf(snapshot);
        if (player.account.wallet)
          throw new Problem(
            'has-wallet',
            `The player's money is in wallet ${player.account.wallet.id}. Move it there.`,
          );
        const chips = dto.amount ?? (await this.wholeBalance(request, playerId));
        const amount = type === 'withdrawal' ? -chips : chips;
        const conditions = all ? exactlyWithNoStake(player, chips) : [roomFor(amount, player.account)];
        const details = { type, amount: chips, reference, all };
        return entering(
          player,
          { type, amount, reference },
          conditions,
          logEntry('transfer', playerId, { details, findingsOf: player.account.id }),
        );
      },
      replay: ({ sequence }) => this.store.entry(playerId, sequence as number),
    });
  }

  refill(request: CommandRequest<PlayerCaller>): Promise<Outcome<LedgerEntryDto>> {
    const playerId = request.caller.id;
    return this.commands.run({
      request,
      decide: async (snapshot) => {
        const player = playerOf(snapshot);
        const { balance, openStakes } = await this.players.get(request.caller, playerId);
        if (!arePlayChips(player.account.chips) || balance >= REFILL_BELOW || openStakes > 0)
          throw new Problem(
            'no-refill',
            `A refill is for a sandbox player with under ${REFILL_BELOW} chips and no stake.`,
          );
        return entering(
          player,
          { type: 'grant', amount: PLAY_CHIPS_GRANT - balance },
          exactlyWithNoStake(player, balance),
        );
      },
      replay: ({ sequence }) => this.store.entry(playerId, sequence as number),
    });
  }

  private async wholeBalance({ caller }: CommandRequest, playerId: string): Promise<number> {
    const { balance, openStakes } = await this.players.get(caller, playerId);
    if (openStakes > 0)
      throw new Problem(
        'round-in-progress',
        `The player has ${openStakes} chips at stake. Wait, or close its sessions with finish=true.`,
      );
    if (balance === 0)
      throw new Problem('insufficient-funds', 'The balance is 0, so there is nothing to withdraw.', {
        balance,
        needed: 1,
      });
    return balance;
  }
}
