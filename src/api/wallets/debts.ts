import { Injectable, type OnApplicationShutdown } from '@nestjs/common';
import { describeError, Log } from '../../runtime/log.js';
import { Settings } from '../../runtime/settings.js';
import { CommandRunner } from '../../store/writes/command-runner.js';
import { type Claim, PendingStore, type Queue } from './pending.store.js';
import type { WalletAnswer } from './wallet-answer.js';
import { WalletClient } from './wallet-client.js';

/** From each of a wallet's queues. The rest of its calls are kept for play. */
const SENT_AT_ONCE = 100;
const FIRST_BACKOFF_MS = 1000;
const LONGEST_BACKOFF_MS = 300_000;
/** Time to note an answer, before another replica may try again. */
const NOTING_MS = 1000;

interface Attempt {
  claim: Claim;
  /** Where a sweep took it from. One that a request sends has none. */
  queue?: Queue;
  ended: Promise<unknown>;
}

const backoffMs = (attempt: number): number =>
  Math.min(FIRST_BACKOFF_MS * 2 ** (attempt - 1), LONGEST_BACKOFF_MS);

/** Gives null if `work` takes longer. It goes on all the same. */
function within<Result>(ms: number, work: Promise<Result>): Promise<Result | null> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(resolve, ms, null);
    void work.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}

/**
 * Sends credits and rollbacks. Each is stored before it is sent and stays due until its answer is stored, so a
 * failure here loses nothing, and fails no request.
 */
@Injectable()
export class Debts implements OnApplicationShutdown {
  private readonly underWay = new Set<Attempt>();

  constructor(
    private readonly store: PendingStore,
    private readonly client: WalletClient,
    private readonly commands: CommandRunner,
    private readonly settings: Settings,
    private readonly log: Log,
  ) {}

  async onApplicationShutdown(): Promise<void> {
    await Promise.all([...this.underWay].map(({ ended }) => ended));
  }

  /**
   * Sends the credit that a player's own move made and claimed. If the wallet answers while the reply still waits,
   * it gives the balance, which the request's idempotency key then keeps too.
   */
  async sendForReply(claim: Claim, keyId: string | undefined): Promise<number | null> {
    const answering = this.client.call(claim.holder, claim.debt);
    const inTime = within(this.settings.waits.walletReplyMs, answering).catch(() => null);
    const noting = inTime.then(async (shown) => this.note(claim, await answering, shown ? keyId : undefined));
    const noted = this.track(claim, noting);
    const answer = await inTime;
    return answer?.result === 'done' && (await noted) ? answer.balance : null;
  }

  /** Sends those of these that are due, and resolves when they are answered or after `waitMs`. */
  async send(ids: string[], waitMs = this.settings.waits.walletReplyMs): Promise<void> {
    if (ids.length === 0) return;
    const sending = this.store
      .claimThese(ids, this.claimMs)
      .then((claims) => Promise.all(claims.map((claim) => this.attempt(claim))))
      .catch((error: unknown) => this.interrupted(error));
    await within(waitMs, sending);
  }

  /** Begins on a queue's overdue debts, as far as there is room, and waits for no answer. */
  async sendDue(walletId: string, queue: Queue): Promise<void> {
    const busy = [...this.underWay].filter(({ claim }) => claim.holder.wallet.id === walletId);
    const room = SENT_AT_ONCE - busy.filter((attempt) => attempt.queue === queue).length;
    if (room <= 0) return;
    const busyIds = busy.map(({ claim }) => claim.debt.id);
    for (const claim of await this.store.claimDue(walletId, queue, room, busyIds, this.claimMs))
      void this.attempt(claim, queue);
  }

  /** The longest that an attempt takes. */
  get claimMs(): number {
    return this.settings.waits.walletAnswerMs + NOTING_MS;
  }

  private attempt(claim: Claim, queue?: Queue): Promise<boolean> {
    const answering = this.client.call(claim.holder, claim.debt);
    return this.track(
      claim,
      answering.then((answer) => this.note(claim, answer)),
      queue,
    );
  }

  private note(claim: Claim, answer: WalletAnswer, keyId?: string): Promise<void> {
    const { playerId } = claim.holder;
    if (answer.result === 'failed') return this.store.failed(claim, answer.cause, backoffMs(claim.attempt));
    if (answer.result !== 'done') throw new Error('only a debit can be refused');
    return this.commands.write(
      { kind: 'end-transaction', id: claim.debt.id, playerId, state: 'done' },
      { kind: 'note-wallet-balance', accountId: playerId, balance: answer.balance, keyId },
    );
  }

  /** Says whether the attempt's result was stored. */
  private track(claim: Claim, noting: Promise<void>, queue?: Queue): Promise<boolean> {
    const ended = noting
      .then(
        () => true,
        (error: unknown) => this.interrupted(error),
      )
      .finally(() => this.underWay.delete(attempt));
    const attempt: Attempt = { claim, queue, ended };
    this.underWay.add(attempt);
    return ended;
  }

  private interrupted(error: unknown): false {
    this.log.warn({ error: describeError(error) }, 'sending a debt to its wallet was interrupted');
    return false;
  }
}
