import { Injectable } from '@nestjs/common';
import { roundNameOf } from '../../core/books/wallet.js';
import type { Player } from '../../core/play/circumstances.js';
import type { Stake } from '../../core/play/moves.js';
import type { Session } from '../../core/play/session.js';
import type { SessionView } from '../../core/play/view.js';
import { Problem } from '../../core/problems/problem.js';
import type { Decision, Outcome } from '../../store/writes/command-runner.js';
import { type CommandRequest, keyIdIn } from '../../store/writes/idempotency.js';
import { SessionMemory } from '../../store/writes/session-memory.js';
import { Debits, requireInTime, storingOf } from '../wallets/debits.js';
import { Debts } from '../wallets/debts.js';
import type { OwedCredit } from '../wallets/pass-through.js';
import { type Paid, type PayingCommands, Payments, type Unpaid } from '../wallets/payments.js';
import { type Holder, holderOf } from '../wallets/wallet-call.js';
import { conditionsOfStake, unchanged } from './session-change.js';

export interface UnpaidMove extends Unpaid {
  /** The session's turn or betting window when the move was judged. */
  turnVersion: number;
}

export interface Made {
  view: SessionView;
  /** Those that the move stored. */
  credits?: OwedCredit[];
  mover?: Player | null;
}

/** A debit pays only for the very move that it was asked for. */
export function requirePaidFor(
  stake: Stake | null,
  session: Session,
  paid: Paid<UnpaidMove>,
  now: number,
): void {
  const { debit, turnVersion } = paid;
  const isSame = stake?.amount === debit.amount && roundNameOf(session.id, stake.roundNumber) === debit.round;
  if (!isSame || session.turnVersion !== turnVersion)
    throw new Problem(
      'stale-version',
      'The table moved on while the wallet was asked, so the stake goes back. Read the session again.',
    );
  requireInTime(debit, now);
}

/** Puts a wallet's calls round a move: the debit before it, and the credits after. */
@Injectable()
export class WalletPlay {
  constructor(
    private readonly payments: Payments,
    private readonly debits: Debits,
    private readonly debts: Debts,
    private readonly memory: SessionMemory,
  ) {}

  /** Stores the debit under the conditions of the move itself, so that no stale refusal reaches the wallet. */
  decideDebit(
    stake: Stake,
    session: Session,
    player: Player,
    now: number,
    keyId?: string,
  ): Decision<UnpaidMove> {
    const { amount, purpose, roundNumber } = stake;
    const { id, tableId, chips, turnVersion } = session;
    const terms = { amount, purpose, round: roundNameOf(id, roundNumber), tableId };
    const debit = this.debits.draft(holderOf(player) as Holder, terms, now);
    const conditions = [
      unchanged(id, session.version, session.changedAt),
      ...conditionsOfStake(stake, player, new Date(now).toISOString()),
    ];
    if (purpose === 'bet') conditions.push({ kind: 'table-open', id: tableId, chips, forBet: true });
    return {
      change: storingOf(debit, conditions, keyId),
      provisional: true,
      finish: () => {
        this.memory.remember(session, player, player.account.balance);
        return { debit, turnVersion };
      },
    };
  }

  async make(
    request: CommandRequest,
    commands: PayingCommands<Made, UnpaidMove>,
  ): Promise<Outcome<SessionView>> {
    const { reply, replayed } = await this.payments.run(request, commands);
    return { reply: reply.credits?.length ? await this.afterCredits(request, reply) : reply.view, replayed };
  }

  /** For a round that settled with no request. */
  sendCredits(credits: OwedCredit[]): Promise<void> {
    return this.debts.send(credits.map(({ id }) => id));
  }

  /** A player waits only for its own wallet. */
  private async afterCredits(
    request: CommandRequest,
    { view, credits = [], mover }: Made,
  ): Promise<SessionView> {
    const own = credits.find(({ playerId }) => playerId === mover?.id);
    const others = this.sendCredits(credits.filter((credit) => credit !== own));
    if (!mover) await others;
    if (!mover || !own) return view;
    const claim = { holder: holderOf(mover) as Holder, debt: own, attempt: 1 };
    return { ...view, balance: (await this.debts.sendForReply(claim, keyIdIn(request))) ?? view.balance };
  }
}
