import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import { roundNameOf } from '../../core/books/wallet.js';
import type { Player } from '../../core/play/circumstances.js';
import type { Stake } from '../../core/play/moves.js';
import type { Session } from '../../core/play/session.js';
import type { SessionView } from '../../core/play/view.js';
import { Problem } from '../../core/problems/problem.js';
import { UnavailableError } from '../../core/problems/unavailable-error.js';
import type { Decision, Outcome } from '../../store/writes/command-runner.js';
import { type CommandRequest, keyIdIn } from '../../store/writes/idempotency.js';
import { SessionMemory } from '../../store/writes/session-memory.js';
import {
  type ConfirmedDebit,
  Debits,
  openingOf,
  type PendingDebit,
  walletUnavailable,
} from '../wallets/debits.js';
import { Debts } from '../wallets/debts.js';
import { type Holder, holderOf } from '../wallets/wallet-call.js';
import { conditionsOfStake, unchanged } from './session-change.js';
import type { OwedCredit } from './wallet-writes.js';

/** How a duplicate waits for the request that holds its key: for longer than one debit can take. */
const DUPLICATE = { pauseMs: 100, looks: 60 };

/** The move was not judged: a request with the same key may be about to make it. */
export interface Held {
  held: true;
}

export const HOLDING_BACK: Decision<Held> = {
  change: null,
  provisional: true,
  finish: () => ({ held: true }),
};

/** The move was judged and not made: the wallet must first give its stake. */
export interface Unpaid {
  debit: PendingDebit;
  /** The session's turn or betting window then. */
  turnVersion: number;
}

export type Paid = Unpaid & { debit: ConfirmedDebit };

export interface Made {
  view: SessionView;
  /** Those that the move stored. */
  credits?: OwedCredit[];
  mover?: Player | null;
}

export type Attempted = Made | Unpaid | Held;

/** A request's move, as the commands that it can become. Each first looks up the request's idempotency key. */
export interface MoveCommands {
  run(paid?: Paid): Promise<Outcome<Attempted>>;
  /** Throws the error, unless the key has a reply. */
  replayOr(error: unknown): Promise<Outcome<Made>>;
}

/** A debit pays only for the very move that it was asked for, and only while nobody may roll it back. */
export function requirePaidFor(stake: Stake | null, session: Session, paid: Paid, now: number): void {
  const { debit, turnVersion } = paid;
  const isSame = stake?.amount === debit.amount && roundNameOf(session.id, stake.roundNumber) === debit.round;
  if (!isSame || session.turnVersion !== turnVersion)
    throw new Problem(
      'stale-version',
      'The table moved on while the wallet was asked, so the stake goes back. Read the session again.',
    );
  if (now >= debit.dueAt) throw walletUnavailable('was heard too late');
}

async function onceFree(commands: MoveCommands): Promise<Outcome<Made | Unpaid>> {
  for (let look = 0; look < DUPLICATE.looks; look++) {
    const { reply, replayed } = await commands.run();
    if (!('held' in reply)) return { reply, replayed };
    await sleep(DUPLICATE.pauseMs);
  }
  throw new UnavailableError('a request with the same key is still under way');
}

/** Puts a wallet's calls round a move: the debit before it, and the credits after. */
@Injectable()
export class WalletPlay {
  constructor(
    private readonly debits: Debits,
    private readonly debts: Debts,
    private readonly memory: SessionMemory,
  ) {}

  /** Stores the debit under the conditions of the move itself, so that no stale refusal reaches the wallet. */
  decideDebit(stake: Stake, session: Session, player: Player, now: number, keyId?: string): Decision<Unpaid> {
    const { amount, purpose, roundNumber } = stake;
    const { id, tableId, chips, turnVersion } = session;
    const terms = { amount, purpose, round: roundNameOf(id, roundNumber), tableId };
    const debit = this.debits.draft(holderOf(player) as Holder, terms, now);
    const conditions = [
      unchanged(id, session.version, session.changedAt),
      ...conditionsOfStake(stake, player, new Date(now).toISOString()),
    ];
    if (purpose === 'bet') conditions.push({ kind: 'table-open', id: tableId, chips, forBet: true });
    // A remembered session does not know that the key was used.
    if (keyId)
      conditions.push(
        { kind: 'idempotency-key-unused', id: keyId },
        { kind: 'idempotency-key-free', id: keyId, playerId: player.id },
      );
    return {
      change: { conditions, writes: [openingOf(debit, keyId)] },
      provisional: true,
      finish: () => {
        this.memory.remember(session, player, player.account.balance);
        return { debit, turnVersion };
      },
    };
  }

  async make(request: CommandRequest, commands: MoveCommands): Promise<Outcome<SessionView>> {
    const first = await onceFree(commands);
    const { reply, replayed } =
      'debit' in first.reply
        ? await this.payAndMake(request, first.reply, commands)
        : { ...first, reply: first.reply };
    return { reply: reply.credits?.length ? await this.afterCredits(request, reply) : reply.view, replayed };
  }

  /** For a round that settled with no request. */
  sendCredits(credits: OwedCredit[]): Promise<void> {
    return this.debts.send(credits.map(({ id }) => id));
  }

  private async payAndMake(
    request: CommandRequest,
    unpaid: Unpaid,
    commands: MoveCommands,
  ): Promise<Outcome<Made>> {
    try {
      return await this.stake({ ...unpaid, debit: await this.debits.confirm(unpaid.debit) }, commands);
    } catch (error) {
      if (request.key === undefined) throw error;
      // A repeat of the request may have made the move meanwhile, or a commit whose reply was lost.
      return commands.replayOr(error);
    }
  }

  private async stake(paid: Paid, commands: MoveCommands): Promise<Outcome<Made>> {
    let outcome: Outcome<Attempted>;
    try {
      outcome = await commands.run(paid);
    } catch (error) {
      const cause = error instanceof Problem ? error.code : 'unavailable';
      await this.debits.giveBack(paid.debit, `the move could not be made: ${cause}`);
      throw error;
    }
    if (outcome.replayed) await this.debits.giveBack(paid.debit, 'a repeat of the request made the move');
    return outcome as Outcome<Made>;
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
