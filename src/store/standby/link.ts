import { setTimeout as sleep } from 'node:timers/promises';
import type { Counter } from 'prom-client';
import type { Log } from '../../runtime/log.js';
import type { Metrics } from '../../runtime/metrics.js';
import type { Settings } from '../../runtime/settings.js';
import { classify } from '../database/database-error.js';
import { Database, type Work } from '../database/database.js';
import { connectToStandby } from '../database/server.js';
import { sendStamped, type Stamp } from './stamp.js';
import { blame, CAUSES, Unusable } from './unusable.js';

const FIRST_POLL_MS = 1;
const LONGEST_POLL_MS = 50;
/** Between two lines of the log about single queries. */
const QUIET_MS = 600_000;

/** A replica's way to its standby. Once that has failed, only `look` tries it, so no request waits for it again. */
export class Link {
  readonly queries: Counter;
  private readonly failures: Counter;
  private standby: Database | undefined;
  private state: 'unknown' | 'usable' | 'set-aside' = 'unknown';
  private lastMark = 0;
  private quietUntil = 0;

  /** `heard` is told the stamp of each statement that `run` leads to. */
  constructor(
    private readonly primary: Database,
    private readonly replicaId: string,
    private readonly settings: Settings,
    private readonly log: Log,
    metrics: Metrics,
    private readonly heard: (stamp: Stamp) => void,
  ) {
    metrics.gauge('standby_usable', '1 while history is read from the standby, else 0.', () =>
      Number(this.isUsable),
    );
    this.queries = metrics.counter('history_queries_total', 'Queries of history, by who answered.', [
      'source',
    ]);
    this.failures = metrics.counter(
      'standby_failures_total',
      'Outages of the standby, and queries that it failed.',
      ['cause'],
    );
    for (const source of ['standby', 'primary']) this.queries.inc({ source }, 0);
    for (const cause of CAUSES) this.failures.inc({ cause }, 0);
  }

  get isUsable(): boolean {
    return this.state === 'usable';
  }

  async look(): Promise<void> {
    try {
      this.standby ??= await this.connect().catch(blame);
      await this.catchUp();
      if (!this.isUsable)
        this.log.info({ standby: this.standby.connection.location }, 'reading history from the standby');
      this.state = 'usable';
    } catch (error) {
      if (!(error instanceof Unusable)) throw error;
      this.setAside(error);
    }
  }

  /** A query that was cancelled or refused says nothing of the next. Any other failure sets the standby aside. */
  failed(failure: Unusable): void {
    const { kind, message } = failure;
    if (kind !== 'conflict' && kind !== 'refused') return this.setAside(failure);
    this.failures.inc({ cause: kind });
    if (performance.now() < this.quietUntil) return;
    this.quietUntil = performance.now() + QUIET_MS;
    this.log.warn({ cause: kind, because: message }, 'the primary answers queries that fail on the standby');
  }

  /**
   * Writes a new mark on the primary, and gives it once the standby shows it. Commits are replayed in order, so any
   * server that shows it has all that came before. A position in the write-ahead log would prove less: another
   * database, or a fork of this one, reaches the same positions.
   */
  async catchUp(): Promise<number> {
    const mark = ++this.lastMark;
    // If a later mark was quicker, it serves for this one too.
    await this.primary.runHere((prisma) =>
      prisma.replica.updateMany({ where: { id: this.replicaId, mark: { lt: mark } }, data: { mark } }),
    );
    const giveUpAt = performance.now() + this.settings.waits.standbyPatienceMs;
    for (let pauseMs = FIRST_POLL_MS; ; pauseMs = Math.min(2 * pauseMs, LONGEST_POLL_MS)) {
      const stamp = await this.ask();
      if (!stamp.isStandby) throw new Unusable('not-a-standby', 'it is a primary, or has been promoted');
      if ((stamp.mark ?? 0) >= mark) return mark;
      if (performance.now() > giveUpAt)
        throw new Unusable('behind', 'it is behind the primary, or follows another database');
      await sleep(pauseMs);
    }
  }

  run<Result>(work: Work<Result>): Promise<Result> {
    return this.standby!.run(work).catch(blame);
  }

  async close(): Promise<void> {
    await this.standby?.close();
  }

  private setAside({ kind, message }: Unusable): void {
    if (this.state === 'set-aside') return;
    this.state = 'set-aside';
    this.failures.inc({ cause: kind });
    this.log.warn({ cause: kind, because: message }, 'reading history from the primary, and not the standby');
  }

  private async ask(): Promise<Stamp> {
    try {
      return (await sendStamped(this.standby!.connection, this.replicaId, { text: 'SELECT' })).stamp;
    } catch (error) {
      return blame(classify(error));
    }
  }

  private async connect(): Promise<Database> {
    const { databaseReadUrl, databasePoolSize, maxQueue } = this.settings;
    const connection = await connectToStandby(
      databaseReadUrl!,
      databasePoolSize,
      this.primary.connection.schema,
    );
    return new Database(connection, maxQueue, async (_, config, values) => {
      const { result, stamp } = await sendStamped(connection, this.replicaId, { ...config, values });
      this.heard(stamp);
      return result;
    });
  }
}
