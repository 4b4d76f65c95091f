import { setMaxListeners } from 'node:events';
import { type BeforeApplicationShutdown, Injectable, type OnApplicationBootstrap } from '@nestjs/common';
import { KeyedJobs } from '../../runtime/keyed-jobs.js';
import { describeError, Log } from '../../runtime/log.js';
import { Metrics } from '../../runtime/metrics.js';
import { Repeater } from '../../runtime/repeater.js';
import { Settings } from '../../runtime/settings.js';
import { DeliveriesStore, type Standing } from './deliveries.store.js';
import { Sender } from './sender.js';

/** Makes the deliveries that are due. Each webhook goes at its own pace, and holds no connection to the database. */
@Injectable()
export class Dispatcher implements OnApplicationBootstrap, BeforeApplicationShutdown {
  private readonly repeater: Repeater;
  private readonly deliveries = new KeyedJobs(
    (id) => this.deliverAll(id),
    (id, error) => this.log.warn({ id, error: describeError(error) }, 'a webhook was interrupted'),
  );
  private readonly stopping = new AbortController();
  private standings: Standing[] = [];

  constructor(
    private readonly store: DeliveriesStore,
    private readonly sender: Sender,
    private readonly log: Log,
    metrics: Metrics,
    { waits }: Settings,
  ) {
    setMaxListeners(Infinity, this.stopping.signal);
    this.repeater = new Repeater('looking for webhooks that are due', waits.webhookLookMs, log, () =>
      this.startDue(),
    );
    metrics.gauges('webhook_lag_entries', 'How far a webhook is behind the journal.', 'webhook', () =>
      this.standings.map(({ id, lag }) => [id, lag]),
    );
  }

  onApplicationBootstrap(): void {
    this.repeater.start();
  }

  async beforeApplicationShutdown(): Promise<void> {
    this.stopping.abort();
    await this.repeater.stop();
    await this.deliveries.finish();
  }

  private async startDue(): Promise<void> {
    this.standings = await this.store.standings();
    for (const { id, due } of this.standings) if (due) this.deliveries.start(id);
  }

  private async deliverAll(id: string): Promise<void> {
    for (let claim; !this.stopping.signal.aborted && (claim = await this.store.claim(id));)
      await this.sender.deliver(claim, this.stopping.signal);
  }
}
