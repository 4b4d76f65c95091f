import { type BeforeApplicationShutdown, Injectable, type OnApplicationBootstrap } from '@nestjs/common';
import { KeyedJobs } from '../../runtime/keyed-jobs.js';
import { describeError, Log } from '../../runtime/log.js';
import { Metrics } from '../../runtime/metrics.js';
import { Repeater } from '../../runtime/repeater.js';
import { Settings } from '../../runtime/settings.js';
import { Debits } from './debits.js';
import { Debts } from './debts.js';
import { PendingStore, QUEUES, type Standing } from './pending.store.js';

const DEBITS_A_SWEEP = 100;
const ABANDONED = 'its request ended without staking it';

/** Takes up what a failure or a crash left pending. Every replica sweeps, and each wallet goes at its own pace. */
@Injectable()
export class WalletSweeper implements OnApplicationBootstrap, BeforeApplicationShutdown {
  private readonly repeater: Repeater;
  private readonly visits = new KeyedJobs(
    (id) => this.visit(id),
    (id, error) => this.failed(id, error),
  );
  private standings: Standing[] = [];

  constructor(
    private readonly store: PendingStore,
    private readonly debits: Debits,
    private readonly debts: Debts,
    private readonly log: Log,
    metrics: Metrics,
    { waits }: Settings,
  ) {
    this.repeater = new Repeater('looking for pending wallet transactions', waits.walletLookMs, log, () =>
      this.sweep(),
    );
    metrics.gauges(
      'wallet_oldest_debt_seconds',
      'Age of the oldest unpaid credit or rollback.',
      'wallet',
      () => this.standings.map(({ id, oldestDebtSeconds }) => [id, oldestDebtSeconds]),
    );
  }

  onApplicationBootstrap(): void {
    this.repeater.start();
  }

  async beforeApplicationShutdown(): Promise<void> {
    await this.repeater.stop();
    await this.visits.finish();
  }

  async sweep(): Promise<void> {
    this.standings = await this.store.standings();
    for (const { id, due } of this.standings) if (due) this.visits.start(id);
  }

  private async visit(walletId: string): Promise<void> {
    const debits = await this.store.overdueDebits(walletId, DEBITS_A_SWEEP);
    // One account that is locked must not keep the other players' money back.
    await Promise.all(
      debits.map((debit) =>
        this.debits.rollBack(debit, ABANDONED).catch((error: unknown) => this.failed(walletId, error)),
      ),
    );
    for (const queue of QUEUES) await this.debts.sendDue(walletId, queue);
  }

  private failed(wallet: string, error: unknown): void {
    this.log.warn({ wallet, error: describeError(error) }, "a wallet's sweep failed");
  }
}
