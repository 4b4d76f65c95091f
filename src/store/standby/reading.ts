import type { Waits } from '../../runtime/waits.js';
import type { Database, Work } from '../database/database.js';
import type { Link } from './link.js';
import type { Stamp } from './stamp.js';
import { Unusable } from './unusable.js';

/** Behind a load balancer, a query may meet another server than the one that was waited for. */
const TRIES = 3;
/** After a failure, a reading stays on the primary for this many times what the failure cost it. */
const REST_FACTOR = 10;

/** What an answer must come from. */
interface Footing {
  mark: number;
  /** The first to answer. Another could have the mark, and yet less than this one has already shown. */
  server?: string;
  expiresAt: number;
}

/**
 * The queries of one export or report. As on the primary, each sees all that was committed before the first, and all
 * that any earlier one saw. A query that the standby cannot answer so goes to the primary.
 */
export class Reading {
  /** Of the query under way. */
  stamps: Stamp[] = [];
  private footing: Footing | undefined;
  private restUntil = 0;
  private previous: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly primary: Database,
    private readonly link: Link,
    private readonly waits: Waits,
  ) {}

  answer<Result>(work: Work<Result>): Promise<Result> {
    const answer = this.previous.then(() => this.fromEither(work));
    this.previous = answer.catch(() => {});
    return answer;
  }

  private async fromEither<Result>(work: Work<Result>): Promise<Result> {
    const started = performance.now();
    if (this.link.isUsable && started >= this.restUntil) {
      try {
        return await this.fromStandby(work);
      } catch (error) {
        // Any other error is not the standby's, and the primary will give it again.
        if (error instanceof Unusable) this.link.failed(error);
        this.restUntil = performance.now() + REST_FACTOR * (performance.now() - started);
      }
    }
    // The primary may show what came after the mark.
    this.footing = undefined;
    this.link.queries.inc({ source: 'primary' });
    return this.primary.runHere(work);
  }

  private async fromStandby<Result>(work: Work<Result>): Promise<Result> {
    for (let tries = 0; tries < TRIES; tries++) {
      if (!this.footing || performance.now() > this.footing.expiresAt)
        this.footing = {
          mark: await this.link.catchUp(),
          expiresAt: performance.now() + this.waits.standbyMarkMs,
        };
      this.stamps = [];
      const result = await this.link.run(work);
      if (this.wasAnsweredOn(this.footing)) {
        this.link.queries.inc({ source: 'standby' });
        return result;
      }
      this.footing = undefined;
    }
    throw new Unusable('behind', 'some of the servers at its address are behind the primary');
  }

  /** There is no stamp if Prisma merged the query into another reading's. */
  private wasAnsweredOn(footing: Footing): boolean {
    footing.server ??= this.stamps.at(0)?.server;
    const holds = ({ isStandby, server, mark }: Stamp): boolean =>
      isStandby && server === footing.server && (mark ?? 0) >= footing.mark;
    return this.stamps.length > 0 && this.stamps.every(holds);
  }
}
