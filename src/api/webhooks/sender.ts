import { Injectable } from '@nestjs/common';
import type { Counter } from 'prom-client';
import { describeError, Log } from '../../runtime/log.js';
import { Metrics } from '../../runtime/metrics.js';
import { Settings } from '../../runtime/settings.js';
import { FeedService } from '../journal/feed.service.js';
import { type Answer, Courier, whyUnanswered } from '../outbound/courier.js';
import { signingSecrets } from '../outbound/signing-secrets.js';
import { type Batch, bodiesOf, type Body, cutTo, MAX_BODY_BYTES } from './batch.js';
import { ANSWER_SECONDS, type Claim, DeliveriesStore, type Failure } from './deliveries.store.js';
import { Disabler } from './disabler.js';
import { askedSeconds, waitSeconds } from './retry-wait.js';

const GONE = 410;
const TOO_LARGE = 413;
const UNREADABLE = "the entries could not be read: see the service's log";

/** Makes one attempt at a delivery, and notes what came of it. */
@Injectable()
export class Sender {
  private readonly attempts: Counter;

  constructor(
    private readonly store: DeliveriesStore,
    private readonly feed: FeedService,
    private readonly courier: Courier,
    private readonly disabler: Disabler,
    private readonly settings: Settings,
    private readonly log: Log,
    metrics: Metrics,
  ) {
    this.attempts = metrics.counter('webhook_deliveries_total', 'Attempts to deliver.', ['result']);
    for (const result of ['delivered', 'failed']) this.attempts.inc({ result }, 0);
  }

  async deliver(claim: Claim, stopping: AbortSignal): Promise<void> {
    const batch = await this.read(claim).catch((error: unknown) =>
      this.log.warn({ id: claim.id, error: describeError(error) }, "a webhook's entries could not be read"),
    );
    if (!batch) return this.fail(claim, UNREADABLE, 'service');
    if (batch.entries.length === 0) return this.store.succeeded(claim, batch.to, false);

    const bodies = bodiesOf(claim.journalId, batch);
    for (const body of bodies) {
      if (!(await this.store.sending(claim, batch.to))) return;
      const answer = await this.send(claim, batch.to, body, stopping);
      if (typeof answer === 'string')
        return stopping.aborted ? this.store.release(claim) : this.fail(claim, answer, 'endpoint');
      // With a Retry-After, a 413 is only for now.
      const trySmaller = answer.status === TOO_LARGE && !answer.retryAfter && body !== bodies.at(-1);
      if (!trySmaller) return this.heed(claim, answer, batch, body.bytes);
      this.countFailure(claim, `answered ${TOO_LARGE}`);
    }
  }

  /** What has been sent before is not cut again: it may have arrived, and a new id would hide the repeat. */
  private async read(claim: Claim): Promise<Batch> {
    const to = claim.to ?? (await this.store.furthestEnd(claim));
    const batch = { to, entries: await this.feed.entries(claim.from, to, claim.types) };
    return claim.to === null ? cutTo(claim.maxBytes ?? MAX_BODY_BYTES, batch) : batch;
  }

  /** Gives the answer, or why there was none. */
  private async send(claim: Claim, to: number, body: Body, stopping: AbortSignal): Promise<Answer | string> {
    const { id, url, journalId, rewinds, from } = claim;
    try {
      const message = {
        // A rewind gives new ids, or a receiver that drops repeats would drop what it asked to have again.
        id: [journalId, id, rewinds, from, to].join('_') + (body.dataOmitted ? '_bare' : ''),
        body: body.text,
        secrets: signingSecrets(claim, this.settings.seedKeys),
      };
      return await this.courier.post(new URL(url), message, ANSWER_SECONDS * 1000, stopping);
    } catch (error) {
      return whyUnanswered(error);
    }
  }

  private heed(claim: Claim, answer: Answer, { to, entries }: Batch, bytes: number): Promise<void> {
    const { status, retryAfter } = answer;
    if (status >= 200 && status < 300) {
      this.attempts.inc({ result: 'delivered' });
      return this.store.succeeded(claim, to, true);
    }
    const error = `answered ${status}`;
    const asked = askedSeconds(retryAfter, Date.now());
    if (status === GONE) return this.disable(claim, 'gone', error);
    if (status !== TOO_LARGE) return this.fail(claim, error, 'endpoint', asked);
    if (entries.length === 1)
      return this.fail(
        claim,
        `${error} to entry ${entries[0].index} alone, in ${bytes} bytes`,
        'limit',
        asked,
      );
    this.countFailure(claim, error);
    return this.store.shrink(claim, Math.min(Math.floor(bytes / 2), MAX_BODY_BYTES), error, asked);
  }

  private fail(claim: Claim, error: string, blame: Failure['blame'], asked = 0): Promise<void> {
    if (claim.outOfPatience && blame !== 'service') return this.disable(claim, 'failing', error);
    this.countFailure(claim, error);
    return this.store.failed(claim, {
      error,
      blame,
      wait: waitSeconds(claim.failures, asked, Math.random()),
    });
  }

  private async disable(claim: Claim, cause: 'gone' | 'failing', error: string): Promise<void> {
    this.countFailure(claim, error);
    if (await this.disabler.disable(claim, cause, error))
      this.log.warn({ id: claim.id, cause }, 'a webhook was disabled');
  }

  private countFailure({ id }: Claim, because: string): void {
    this.attempts.inc({ result: 'failed' });
    this.log.warn({ id, because }, 'a webhook delivery failed');
  }
}
