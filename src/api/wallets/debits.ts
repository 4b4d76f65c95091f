import { Injectable } from '@nestjs/common';
import { Problem } from '../../core/problems/problem.js';
import { Settings } from '../../runtime/settings.js';
import { newId } from '../../store/database/ids.js';
import type { Change } from '../../store/writes/change.js';
import { CommandRunner } from '../../store/writes/command-runner.js';
import type { Condition } from '../../store/writes/condition.js';
import type { Write, WriteOf } from '../../store/writes/write.js';
import { Debts } from './debts.js';
import { rollbackIdOf } from './transaction-ids.js';
import type { Debit, Holder } from './wallet-call.js';
import { WalletClient } from './wallet-client.js';

/** After the wallet's time to answer: the time to stake what it gave. */
const STAKING_MS = 2000;

export interface PendingDebit extends Debit {
  holder: Holder;
  /** From then on any replica may roll it back. */
  dueAt: number;
}

/** The wallet has given the money. `balance` is what it has left. */
export interface ConfirmedDebit extends PendingDebit {
  balance: number;
}

const walletUnavailable = (why: string): Problem =>
  new Problem('wallet-unavailable', `The wallet ${why}. Nothing was staked. Try again.`);

/** A debit pays only while nobody may roll it back. */
export function requireInTime({ dueAt }: PendingDebit, now: number): void {
  if (now >= dueAt) throw walletUnavailable('was heard too late');
}

/** Stores a debit before it is sent. `conditions` are those of what it pays for. */
export function storingOf(debit: PendingDebit, conditions: Condition[], keyId: string | undefined): Change {
  const { id, holder, amount, round, tableId, purpose, dueAt } = debit;
  const { playerId } = holder;
  const parties = { walletId: holder.wallet.id, playerId };
  const terms = { amount, round, tableId, purpose, dueAt: new Date(dueAt).toISOString() };
  // The command is provisional, so the runner does not look at the key, and a remembered session may not know of its use.
  const onKey: Condition[] = keyId
    ? [
        { kind: 'idempotency-key-unused', id: keyId },
        { kind: 'idempotency-key-free', id: keyId, playerId },
      ]
    : [];
  return {
    conditions: [...conditions, ...onKey],
    writes: [{ kind: 'open-transaction', type: 'debit', id, ...parties, ...terms, keyId, attempts: 1 }],
  };
}

export const notingOf = ({ playerId }: Holder, balance: number): WriteOf<'note-wallet-balance'> => ({
  kind: 'note-wallet-balance',
  accountId: playerId,
  balance,
});

/** Asks wallets for stakes. A debit is stored before it is sent, and ends as staked, refused or rolled back. */
@Injectable()
export class Debits {
  constructor(
    private readonly client: WalletClient,
    private readonly debts: Debts,
    private readonly commands: CommandRunner,
    private readonly settings: Settings,
  ) {}

  /** Makes one, for `storingOf` to store. */
  draft(holder: Holder, terms: Omit<Debit, 'type' | 'id'>, now: number): PendingDebit {
    const closed = this.client.whyClosed(holder);
    if (closed) throw walletUnavailable(closed);
    const dueAt = now + this.settings.waits.walletAnswerMs + STAKING_MS;
    return { type: 'debit', id: newId(), ...terms, holder, dueAt };
  }

  /** Sends a stored debit. Unless the wallet gives the money, it ends the debit and throws the refusal. */
  async confirm(debit: PendingDebit): Promise<ConfirmedDebit> {
    const { id, holder, amount } = debit;
    const answer = await this.client.call(holder, debit);
    if (answer.result === 'done') return { ...debit, balance: answer.balance };
    if (answer.result === 'failed') {
      // The sweep sends it, at a pace that spares both a failing wallet and everyone else.
      await this.rollBack({ id, playerId: holder.playerId }, answer.cause);
      throw walletUnavailable(answer.why);
    }

    const refusal = { kind: 'end-transaction', id, playerId: holder.playerId, state: 'refused' } as const;
    if (answer.result === 'refused') {
      const { message } = answer;
      // The message is not stored: it may name the player, who must stay erasable.
      await this.commands.write({ ...refusal, error: 'answered 403' });
      throw new Problem('wallet-refused', `The wallet refused the stake: ${message}`, { message });
    }
    const { balance } = answer;
    await this.commands.write({ ...refusal, error: 'answered 402' }, notingOf(holder, balance));
    const next = debit.purpose === 'entry-fee' ? 'Add' : 'Stake less, or add';
    const detail = `That takes ${amount} and the wallet has ${balance}. ${next} money to it.`;
    throw new Problem('insufficient-funds', detail, { balance, needed: amount, inWallet: true });
  }

  /** Gives back money that was not staked after all. It does nothing if it was. */
  async giveBack({ id, holder, balance }: ConfirmedDebit, why: string): Promise<void> {
    await this.rollBack({ id, playerId: holder.playerId }, why, notingOf(holder, balance));
    await this.debts.send([rollbackIdOf(id)]);
  }

  /** Stores the rollback of a debit, if that is still pending. */
  rollBack(
    { id, playerId }: { id: string; playerId: string },
    error: string,
    ...more: Write[]
  ): Promise<void> {
    const rollbackId = rollbackIdOf(id);
    return this.commands.write({ kind: 'roll-back-debit', id, playerId, rollbackId, error }, ...more);
  }
}
