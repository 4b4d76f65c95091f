import { setMaxListeners } from 'node:events';
import { type BeforeApplicationShutdown, Injectable, type OnApplicationBootstrap } from '@nestjs/common';
import type { Counter } from 'prom-client';
import type { JournalEntry } from '../audit/journal-entry.js';
import { Settings } from '../config/settings.js';
import { FeedService } from '../journal/feed.service.js';
import { describeError, Log } from '../runtime/log.js';
import { Metrics } from '../runtime/metrics.js';
import { Repeater } from '../runtime/repeater.js';
import { Courier, type Message } from './courier.js';
import { type Claim, DeliveriesStore, READING_SECONDS, type Standing } from './deliveries.store.js';
import type { DeliveryDto } from './webhooks.dto.js';

const LOOK_MS = 500;
const GONE = 410;
const MAX_ERROR_LENGTH = 200;
const UNREADABLE = "the entries could not be read: see the service's log";

/** Makes the deliveries that are due. Each webhook goes at its own pace, and holds no connection to the database. */
@Injectable()
export class Dispatcher implements OnApplicationBootstrap, BeforeApplicationShutdown {
  private readonly repeater: Repeater;
  private readonly attempts: Counter;
  private readonly underWay = new Map<string, Promise<unknown>>();
  private readonly stopping = new AbortController();
  private standings: Standing[] = [];

  constructor(
    private readonly store: DeliveriesStore,
    private readonly feed: FeedService,
    private readonly courier: Courier,
    private readonly settings: Settings,
    private readonly log: Log,
    metrics: Metrics,
  ) {
    setMaxListeners(Infinity, this.stopping.signal);
    this.repeater = new Repeater('looking for webhooks that are due', LOOK_MS, log, () => this.startDue());
    this.attempts = metrics.counter('webhook_deliveries_total', 'Attempts to deliver.', ['result']);
    for (const result of ['delivered', 'failed']) this.attempts.inc({ result }, 0);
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
    await Promise.all(this.underWay.values());
  }

  private async startDue(): Promise<void> {
    this.standings = await this.store.standings();
    for (const { id, due } of this.standings) {
      if (!due || this.underWay.has(id)) continue;
      const delivering = this.deliverAll(id)
        .catch((error: unknown) =>
          this.log.warn({ id, error: describeError(error) }, 'a webhook was interrupted'),
        )
        .finally(() => this.underWay.delete(id));
      this.underWay.set(id, delivering);
    }
  }

  private async deliverAll(id: string): Promise<void> {
    for (let claim; !this.stopping.signal.aborted && (claim = await this.store.claim(id));)
      await this.deliver(claim);
  }

  private async deliver(claim: Claim): Promise<void> {
    const claimedAt = performance.now();
    const entries = await this.read(claim);
    if (!entries) return this.fail(claim, UNREADABLE);
    // The claim could run out in mid-delivery, and another replica overtake this one.
    if (performance.now() - claimedAt > READING_SECONDS * 1000) return this.store.release(claim);
    if (entries.length === 0) return this.store.succeeded(claim, false);
    const answer = await this.send(claim, entries);
    if (typeof answer === 'number' && answer >= 200 && answer < 300) {
      this.attempts.inc({ result: 'delivered' });
      return this.store.succeeded(claim, true);
    }
    if (this.stopping.signal.aborted) return this.store.release(claim);
    return this.fail(claim, typeof answer === 'number' ? `answered ${answer}` : answer, answer === GONE);
  }

  private fail(claim: Claim, because: string, disable = false): Promise<void> {
    this.attempts.inc({ result: 'failed' });
    this.log.warn({ id: claim.id, because }, 'a webhook delivery failed');
    return this.store.failed(claim, because, disable);
  }

  private read({ id, from, to, types }: Claim): Promise<JournalEntry[] | null> {
    return this.feed.entries(from, to, types).catch((error: unknown) => {
      this.log.warn({ id, error: describeError(error) }, "a webhook's entries could not be read");
      return null;
    });
  }

  /** Gives the answer's status, or why there was none. */
  private async send(claim: Claim, entries: JournalEntry[]): Promise<number | string> {
    try {
      return await this.courier.post(
        new URL(claim.url),
        this.messageOf(claim, entries),
        this.stopping.signal,
      );
    } catch (error) {
      const { message, code } = error as NodeJS.ErrnoException;
      return (message || String(code)).slice(0, MAX_ERROR_LENGTH);
    }
  }

  /** A rewind gives new ids, or a receiver that drops repeats would drop what it asked to have again. */
  private messageOf(claim: Claim, data: JournalEntry[]): Message {
    const { id, journalId, rewinds, from, to, secret, oldSecret } = claim;
    const { seedKeys } = this.settings;
    const delivery: DeliveryDto = {
      type: 'journal.entries',
      timestamp: new Date(Math.max(...data.map(({ at }) => Date.parse(at)))).toISOString(),
      journalId,
      data,
    };
    const secrets = oldSecret && seedKeys.canDecrypt(oldSecret) ? [secret, oldSecret] : [secret];
    return {
      id: [journalId, id, rewinds, from, to].join('_'),
      body: JSON.stringify(delivery),
      secrets: secrets.map((stored) => seedKeys.decrypt(stored, id)),
    };
  }
}
