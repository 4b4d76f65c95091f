import { Injectable } from '@nestjs/common';
import type { Counter, Histogram } from 'prom-client';
import { Log } from '../../runtime/log.js';
import { Metrics } from '../../runtime/metrics.js';
import { Settings } from '../../runtime/settings.js';
import type { Wallet } from '../../store/database/generated/client.js';
import { Clock } from '../../store/writes/clock.js';
import { Courier, NoAnswerError, whyUnanswered } from '../outbound/courier.js';
import { signingSecrets } from '../outbound/signing-secrets.js';
import { failure, readAnswer, type WalletAnswer } from './wallet-answer.js';
import { bodyOf, type Holder, type WalletCall } from './wallet-call.js';
import { WalletsStore } from './wallets.store.js';

/** From one replica, so that a wallet that hangs cannot use up its sockets, nor one player its wallet's. */
const MAX_CALLS = { wallet: 1000, player: 100 };

class Counts extends Map<string, number> {
  of(key: string): number {
    return this.get(key) ?? 0;
  }

  add(key: string, change: number): void {
    const count = this.of(key) + change;
    if (count === 0) this.delete(key);
    else this.set(key, count);
  }
}

/** Calls wallets. It holds no lock and no connection to the database while it waits. */
@Injectable()
export class WalletClient {
  /** A holder says which version it needs, so these are never out of date. */
  private readonly known = new Map<string, Wallet>();
  private readonly open = { wallet: new Counts(), player: new Counts() };
  private readonly latency: Histogram;
  private readonly failures: Counter;

  constructor(
    private readonly store: WalletsStore,
    private readonly courier: Courier,
    private readonly clock: Clock,
    private readonly settings: Settings,
    private readonly log: Log,
    metrics: Metrics,
  ) {
    const labels = ['wallet', 'type'];
    this.latency = metrics.histogram('wallet_call_duration_seconds', 'Time that a wallet took.', labels);
    this.failures = metrics.counter('wallet_failures_total', 'Calls with no usable answer.', labels);
  }

  /** Completes "The wallet …". Null if a call can be made. */
  whyClosed({ wallet, playerId }: Holder): string | null {
    if (wallet.disabled) return 'is disabled until staff set its URL again';
    if (this.open.player.of(playerId) >= MAX_CALLS.player)
      return `has ${MAX_CALLS.player} calls of this player's unanswered`;
    return this.open.wallet.of(wallet.id) >= MAX_CALLS.wallet
      ? `has ${MAX_CALLS.wallet} calls unanswered`
      : null;
  }

  async call(holder: Holder, call: WalletCall): Promise<WalletAnswer> {
    const wallet = await this.walletOf(holder);
    const labels = { wallet: wallet.id, type: call.type };
    const closed = this.whyClosed({ ...holder, wallet: { ...wallet, disabled: wallet.disabledAt !== null } });
    const answer = closed ? failure(closed) : await this.post(wallet, holder, call);
    // A counter that appears with its first use shows no rise for that use.
    this.failures.inc(labels, Number(answer.result === 'failed'));
    if (answer.result === 'failed')
      this.log.warn({ ...labels, id: call.id, because: answer.cause }, 'a call to a wallet failed');
    return answer;
  }

  private async walletOf({ wallet: { id, version } }: Holder): Promise<Wallet> {
    const known = this.known.get(id);
    if (known && known.version >= version) return known;
    const wallet = await this.store.find(id);
    if (!wallet) throw new Error(`wallet ${id} has gone`);
    this.known.set(id, wallet);
    return wallet;
  }

  private async post(wallet: Wallet, holder: Holder, call: WalletCall): Promise<WalletAnswer> {
    const stopTimer = this.latency.startTimer({ wallet: wallet.id, type: call.type });
    this.count(holder, 1);
    try {
      const message = { id: call.id, body: bodyOf(holder, call), secrets: this.secretsOf(wallet) };
      const { walletAnswerMs } = this.settings.waits;
      return readAnswer(call.type, await this.courier.post(new URL(wallet.url), message, walletAnswerMs));
    } catch (error) {
      const cause = whyUnanswered(error);
      return failure(error instanceof NoAnswerError ? `gave ${cause}` : 'could not be reached', cause);
    } finally {
      this.count(holder, -1);
      stopTimer();
    }
  }

  private secretsOf({ id, secret, oldSecret, oldSecretUntil }: Wallet): string[] {
    const overlaps = Number(oldSecretUntil) > this.clock.now();
    return signingSecrets({ id, secret, oldSecret: overlaps ? oldSecret : null }, this.settings.seedKeys);
  }

  private count({ wallet, playerId }: Holder, change: number): void {
    this.open.wallet.add(wallet.id, change);
    this.open.player.add(playerId, change);
  }
}
