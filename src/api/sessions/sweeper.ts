import { type BeforeApplicationShutdown, Injectable, type OnApplicationBootstrap } from '@nestjs/common';
import { dueAt } from '../../core/play/deadlines.js';
import { UnavailableError } from '../../core/problems/unavailable-error.js';
import { describeError, Log } from '../../runtime/log.js';
import { Repeater } from '../../runtime/repeater.js';
import { Settings } from '../../runtime/settings.js';
import { LockedError } from '../../store/database/database-error.js';
import { Database } from '../../store/database/database.js';
import { Prisma } from '../../store/database/generated/client.js';
import { scan } from '../../store/database/scan.js';
import { allOf, instant } from '../../store/database/sql-parts.js';
import { GameService } from './game.service.js';
import { Outages } from './outages.js';

const { sql } = Prisma;
const SWEEP_MS = 200;
const SESSIONS_PER_SWEEP = 64;
const REST_AFTER_FAILURE_MS = 5000;
const REVIEW_PAGE_SIZE = 500;

/** Finds the sessions that are due. Every replica sweeps, and the session's version lets one of them win. */
@Injectable()
export class Sweeper implements OnApplicationBootstrap, BeforeApplicationShutdown {
  private readonly repeater: Repeater;
  private readonly outages = new Outages();
  /** Sessions that failed, with when to try them again. Left in the sweep, they could crowd out the rest. */
  private readonly resting = new Map<string, number>();

  constructor(
    private readonly database: Database,
    private readonly game: GameService,
    private readonly settings: Settings,
    private readonly log: Log,
  ) {
    this.repeater = new Repeater('sweeping timers', SWEEP_MS, log, () =>
      this.sweep().catch((error: unknown) => {
        this.outages.failed();
        throw error;
      }),
    );
  }

  async onApplicationBootstrap(): Promise<void> {
    await this.reviewDueTimes();
    this.outages.heard(await this.database.now());
    this.repeater.start();
  }

  beforeApplicationShutdown(): Promise<void> {
    return this.repeater.stop();
  }

  /** The stored due times may come from longer settings than today's, so the sweep is sent to look at those. */
  private async reviewDueTimes(): Promise<void> {
    const now = await this.database.now();
    const pages = scan<{ id: string; dueAt: Date }>(this.database, {
      pageSize: REVIEW_PAGE_SIZE,
      after: (last) => sql`
        SELECT id, due_at AS "dueAt", shared, changed_at FROM $schema.sessions
         WHERE ${allOf(sql`due_at > ${instant(now)}`, last && sql`(due_at, id) > (${instant(last.dueAt)}, ${last.id}::uuid)`)}
         ORDER BY due_at, id`,
      unindexed: [
        sql`shared OR "dueAt" > changed_at + make_interval(secs => ${this.settings.abandonSeconds})`,
      ],
    });
    for await (const page of pages) {
      // A locked session is being changed, which sets its due time too.
      await this.database.query(sql`
        UPDATE $schema.sessions SET due_at = least(due_at, ${instant(now)}) WHERE id IN (
          SELECT id FROM $schema.sessions WHERE id = ANY (${page.map(({ id }) => id)}::uuid[]) FOR NO KEY UPDATE SKIP LOCKED)`);
    }
  }

  private async sweep(): Promise<boolean> {
    for (const [id, until] of this.resting) if (until < performance.now()) this.resting.delete(id);
    const [{ now, due }] = await this.database.query<{ now: number; due: string[] }>(sql`
      SELECT $schema.epoch_ms($schema.service_time()) AS now, ARRAY(
        SELECT id::text FROM $schema.sessions
         WHERE due_at <= (SELECT $schema.service_time()) AND id <> ALL (${[...this.resting.keys()]}::uuid[])
         ORDER BY due_at LIMIT ${SESSIONS_PER_SWEEP}) AS due`);
    this.outages.heard(now);
    if (!this.outages.othersHadTheirTurn) return false;
    await Promise.all(due.map((id) => this.visit(id).catch((error: unknown) => this.rest(id, error))));
    return due.length === SESSIONS_PER_SWEEP;
  }

  private async visit(id: string): Promise<void> {
    const unchanged = await this.game.passTime(id, (now) => this.outages.heard(now));
    if (!unchanged) return;
    // The index held an earlier time, because commands do not push it back.
    const due = dueAt(unchanged, this.settings);
    await this.database.query(sql`
      UPDATE $schema.sessions SET due_at = ${due === null ? null : instant(due)}
       WHERE id = ${id}::uuid AND version = ${unchanged.version}`);
  }

  private rest(sessionId: string, error: unknown): void {
    if (error instanceof UnavailableError && !(error instanceof LockedError)) this.outages.failed();
    this.resting.set(sessionId, performance.now() + REST_AFTER_FAILURE_MS);
    this.log.error({ sessionId, error: describeError(error) }, "a session's timer failed");
  }
}
