import { AsyncLocalStorage } from 'node:async_hooks';
import { Injectable, type OnApplicationShutdown } from '@nestjs/common';
import { Log } from '../../runtime/log.js';
import { Metrics } from '../../runtime/metrics.js';
import { Repeater } from '../../runtime/repeater.js';
import { Settings } from '../../runtime/settings.js';
import { Database } from '../database/database.js';
import { checkStandbyUrl } from '../database/server.js';
import { Link } from './link.js';
import { Reading } from './reading.js';

/** Runs one step of a reading. */
export type Step = <Result>(work: () => Promise<Result>) => Promise<Result>;

/**
 * Takes long reads of history off the primary, if `DATABASE_READ_URL` is set. Close the books first: every query that
 * the work leads to, in any store, then sees all that the primary had when the work began.
 */
@Injectable()
export class Standby implements OnApplicationShutdown {
  private readonly readings = new AsyncLocalStorage<Reading>();
  private stepsUnderWay = 0;
  private link: Link | undefined;
  private looking: Repeater | undefined;

  constructor(
    private readonly primary: Database,
    private readonly settings: Settings,
    private readonly log: Log,
    private readonly metrics: Metrics,
  ) {}

  /** It fails only for a mistake in the URL, and never for the standby's own state. */
  async start(replicaId: string): Promise<void> {
    const { primary, settings, log, metrics, readings } = this;
    if (!settings.databaseReadUrl) return;
    checkStandbyUrl(settings.databaseReadUrl);
    const link = (this.link = new Link(primary, replicaId, settings, log, metrics, (stamp) =>
      readings.getStore()?.stamps.push(stamp),
    ));
    primary.detour = (work) => readings.getStore()?.answer(work);
    await link.look();
    this.looking = new Repeater('marking for the standby', settings.waits.standbyLookMs, log, () =>
      link.look(),
    );
    this.looking.start(settings.waits.standbyLookMs);
  }

  /** Nothing there needs finishing, so a stop does not wait for a standby that hangs. */
  onApplicationShutdown(): void {
    void this.looking?.stop().then(() => this.link?.close());
  }

  read<Result>(work: () => Promise<Result>): Promise<Result> {
    return this.inSteps()(work);
  }

  async *pages<Page>(pages: AsyncIterable<Page>): AsyncGenerator<Page> {
    const [step, iterator] = [this.inSteps(), pages[Symbol.asyncIterator]()];
    try {
      for (let page; !(page = await step(() => iterator.next())).done;) yield page.value;
    } finally {
      await iterator.return?.();
    }
  }

  /** One reading, for work that rests between its queries. */
  inSteps(): Step {
    if (!this.link) return (work) => work();
    const reading = new Reading(this.primary, this.link, this.settings.waits);
    return async (work) => {
      this.stepsUnderWay++;
      try {
        return await this.readings.run(reading, work);
      } finally {
        // Following a context slows every promise of the process: see `stopFollowingReaders`.
        if (--this.stepsUnderWay === 0) this.readings.disable();
      }
    };
  }
}
