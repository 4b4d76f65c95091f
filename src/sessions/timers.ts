import { type BeforeApplicationShutdown, Injectable, type OnApplicationBootstrap } from '@nestjs/common';
import { Committer } from '../commands/committer.js';
import { Database } from '../database/database.js';
import { Prisma } from '../database/generated/client.js';
import { Loader } from '../commands/loader.js';
import { describeError, Log } from '../runtime/log.js';
import { Metrics } from '../runtime/metrics.js';
import { Repeater } from '../runtime/repeater.js';
import { GameService } from './game.service.js';
import { parseSession } from './session.js';
import { timeOut } from './timeout.js';

const SWEEP_MS = 200;
const SESSIONS_PER_SWEEP = 64;
const REST_AFTER_FAILURE_MS = 5000;
const PURGE_MS = 5000;
const KEYS_PER_PURGE = 1000;

/** Every replica sweeps what is due, and the session's version lets one of them win. */
@Injectable()
export class Timers implements OnApplicationBootstrap, BeforeApplicationShutdown {
  private readonly repeaters: Repeater[];
  /** Sessions that failed, with when to try them again. Left in the sweep, they could crowd out the rest. */
  private readonly resting = new Map<string, number>();

  constructor(
    private readonly database: Database,
    private readonly loader: Loader,
    private readonly committer: Committer,
    private readonly game: GameService,
    private readonly metrics: Metrics,
    private readonly log: Log,
  ) {
    this.repeaters = [
      new Repeater('sweeping timers', SWEEP_MS, log, () => this.sweep()),
      new Repeater('purging idempotency keys', PURGE_MS, log, () => this.purgeKeys()),
    ];
  }

  onApplicationBootstrap(): void {
    for (const repeater of this.repeaters) repeater.start();
  }

  async beforeApplicationShutdown(): Promise<void> {
    await Promise.all(this.repeaters.map((repeater) => repeater.stop()));
  }

  private async sweep(): Promise<boolean> {
    for (const [id, until] of this.resting) if (until < performance.now()) this.resting.delete(id);
    const due = await this.database.query<{ id: string }>(Prisma.sql`
      SELECT id FROM sessions
       WHERE due_at <= (SELECT service_now()) AND id <> ALL (${[...this.resting.keys()]}::uuid[])
       ORDER BY due_at LIMIT ${SESSIONS_PER_SWEEP}`);
    await Promise.all(due.map(({ id }) => this.fire(id).catch((error: unknown) => this.rest(id, error))));
    return due.length === SESSIONS_PER_SWEEP;
  }

  /** One load, decide and commit. A lost race needs no retry: the next sweep sees whatever is still due. */
  private async fire(id: string): Promise<void> {
    const { session: stored, now } = await this.loader.load({ sessionId: id });
    const session = stored && parseSession(stored);
    if (!session) return;
    const { dueAt, version } = session;
    if (dueAt === null || dueAt > now) {
      // The index holds an earlier time, because commands do not push it back.
      const data = { dueAt: dueAt === null ? null : new Date(dueAt) };
      await this.database.run((prisma) => prisma.session.updateMany({ where: { id, version }, data }));
      return;
    }
    const update = await this.game.update(session, now);
    timeOut(update);
    if ((await this.committer.commit(update.toChange(undefined))) === 'conflict') return;
    this.metrics.timerLag.observe((now - dueAt) / 1000);
    this.game.announce(update);
  }

  private rest(sessionId: string, error: unknown): void {
    this.resting.set(sessionId, performance.now() + REST_AFTER_FAILURE_MS);
    this.log.error({ sessionId, error: describeError(error) }, "a session's timer failed");
  }

  private async purgeKeys(): Promise<boolean> {
    const purged = await this.database.run(
      (prisma) => prisma.$executeRaw`
        DELETE FROM idempotency_keys WHERE ctid = ANY (ARRAY(
          SELECT ctid FROM idempotency_keys WHERE expires_at < (SELECT service_now())
           ORDER BY expires_at LIMIT ${KEYS_PER_PURGE} FOR UPDATE SKIP LOCKED))`,
    );
    return purged === KEYS_PER_PURGE;
  }
}
