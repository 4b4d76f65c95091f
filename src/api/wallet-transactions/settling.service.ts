import { Injectable } from '@nestjs/common';
import { Problem } from '../../core/problems/problem.js';
import { CommandRunner, type Outcome } from '../../store/writes/command-runner.js';
import type { CommandRequest } from '../../store/writes/idempotency.js';
import { logEntry, type OperatorLogRow } from '../../store/writes/operator-log.js';
import type { Write } from '../../store/writes/write.js';
import type { ReasonDto } from '../http/reason.dto.js';
import { Debts } from '../wallets/debts.js';
import type { TransactionDto } from './transactions.dto.js';
import { TransactionsService } from './transactions.service.js';

export interface Target {
  walletId: string;
  id: string;
}

function requireOwed({ type, state }: TransactionDto): void {
  if (type === 'debit')
    throw new Problem(
      'not-owed',
      'That is a debit, which the service stakes or rolls back by itself. Choose a pending credit or rollback.',
    );
  if (state !== 'pending') throw new Problem('not-owed', `That ${type} is already ${state}.`);
}

/** What staff can do about a credit or a rollback that its wallet has not confirmed. */
@Injectable()
export class SettlingService {
  constructor(
    private readonly transactions: TransactionsService,
    private readonly debts: Debts,
    private readonly commands: CommandRunner,
  ) {}

  /** The commit makes it due, so any replica sends it if this one fails. */
  async resend(request: CommandRequest, target: Target, dto: ReasonDto): Promise<Outcome<TransactionDto>> {
    const replayed = await this.change(
      request,
      target,
      dto,
      'wallet-transaction-resent',
      ({ id, playerId }) => ({
        kind: 'hasten-debt',
        id,
        playerId,
      }),
    );
    if (!replayed) await this.debts.send([target.id], this.debts.claimMs);
    return { reply: await this.transactions.get(target.walletId, target.id), replayed };
  }

  async settle(request: CommandRequest, target: Target, dto: ReasonDto): Promise<Outcome<TransactionDto>> {
    const replayed = await this.change(
      request,
      target,
      dto,
      'wallet-transaction-settled',
      ({ id, playerId }) => ({
        kind: 'end-transaction',
        id,
        playerId,
        state: 'done',
        byHand: true,
      }),
    );
    return { reply: await this.transactions.get(target.walletId, target.id), replayed };
  }

  /** Says whether the request was a repeat. Its key keeps no reply, whose `externalId` must stay erasable. */
  private async change(
    request: CommandRequest,
    { walletId, id }: Target,
    dto: ReasonDto,
    action: OperatorLogRow['action'],
    writeFor: (debt: TransactionDto) => Write,
  ): Promise<boolean> {
    const { replayed } = await this.commands.run<void>({
      request,
      dto,
      decide: async () => {
        const debt = await this.transactions.get(walletId, id);
        requireOwed(debt);
        const { playerId, type, amount, currency, round } = debt;
        const details = { walletId, transactionId: id, type, amount, currency, round };
        return {
          change: {
            conditions: [{ kind: 'transaction-pending', id, playerId }],
            writes: [writeFor(debt), logEntry(action, playerId, { details })],
          },
          finish() {},
        };
      },
      replay: () => Promise.resolve(),
    });
    return replayed;
  }
}
