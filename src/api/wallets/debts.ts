import { Injectable, type OnApplicationShutdown } from '@nestjs/common';
import { describeError, Log } from '../../runtime/log.js';
import { Settings } from '../../runtime/settings.js';
import { CommandRunner } from '../../store/writes/command-runner.js';
import { type Claim, PendingStore } from './pending.store.js';
import type { WalletAnswer } from './wallet-answer.js';
import { WalletClient } from './wallet-client.js';

/** Of one wallet's overdue debts. The rest of its calls are kept for play. */
const SENT_AT_ONCE = 100;
const FIRST_BACKOFF_MS = 1000;
const LONGEST_BACKOFF_MS = 300_000;
/** Time to note an answer, before another replica may try again. */
const NOTING_MS = 1000;

export const backoffMs = (attempt: number): number =>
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
  /** By wallet, and then by the debt's id. */
  private readonly underWay = new Map<string, Map<string, Promise<unknown>>>();

  constructor(
    private readonly store: PendingStore,
    private readonly client: WalletClient,
    private readonly commands: CommandRunner,
    private readonly settings: Settings,
    private readonly log: Log,
  ) {}

  async onApplicationShutdown(): Promise<void> {
    await Promise.all([...this.underWay.values()].flatMap((attempts) => [...attempts.values()]));
  }

  /**
   * Sends the credit that a player's own move made and claimed. If the wallet answers while the reply still waits,
   * it gives the balance, which the request's idempotency key then keeps too.
   */
  async sendForReply(claim: Claim, keyId: string | undefined): Promise<number | null> {
    const answering = this.client.call(claim.holder, claim.debt);
    const inTime = within(this.settings.waits.walletReplyMs, answering).catch(() => null);
    const noted = this.track(claim, async () => {
      const shown = await inTime;
      await this.note(claim, await answering, shown ? keyId : undefined);
    });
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

  /** Begins on a wallet's overdue debts, as far as there is room, and waits for no answer. */
  async sendDue(walletId: string): Promise<void> {
    const busy = [...(this.underWay.get(walletId)?.keys() ?? [])];
    if (busy.length >= SENT_AT_ONCE) return;
    const claims = await this.store.claimDue(walletId, SENT_AT_ONCE - busy.length, busy, this.claimMs);
    for (const claim of claims) void this.attempt(claim);
  }

  private get claimMs(): number {
    return this.settings.waits.walletAnswerMs + NOTING_MS;
  }

  private attempt(claim: Claim): Promise<boolean> {
    return this.track(claim, async () => this.note(claim, await this.client.call(claim.holder, claim.debt)));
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
  private track({ holder, debt }: Claim, attempt: () => Promise<void>): Promise<boolean> {
    const attempts = this.underWay.get(holder.wallet.id) ?? new Map<string, Promise<unknown>>();
    const tracked = attempt()
      .then(
        () => true,
        (error: unknown) => this.interrupted(error),
      )
      .finally(() => attempts.delete(debt.id));
    this.underWay.set(holder.wallet.id, attempts.set(debt.id, tracked));
    return tracked;
  }

  private interrupted(error: unknown): false {
    this.log.warn({ error: describeError(error) }, 'sending a debt to its wallet was interrupted');
    return false;
  }
}
