import { type BeforeApplicationShutdown, Injectable, type OnApplicationBootstrap } from '@nestjs/common';
import { dueAt } from '../../core/play/deadlines.js';
import { UnavailableError } from '../../core/problems/unavailable-error.js';
import { describeError, Log } from '../../runtime/log.js';
import { Repeater } from '../../runtime/repeater.js';
import { Settings } from '../../runtime/settings.js';
import { LockedError } from '../../store/database/database-error.js';
import { ServiceTime } from '../../store/database/service-time.js';
import { GameService } from './game.service.js';
import { Outages } from './outages.js';
import { TimersStore } from './timers.store.js';

const SWEEP_MS = 200;
const SESSIONS_PER_SWEEP = 64;
const REST_AFTER_FAILURE_MS = 5000;

/** Finds the sessions that are due. Every replica sweeps, and the session's version lets one of them win. */
@Injectable()
export class Sweeper implements OnApplicationBootstrap, BeforeApplicationShutdown {
  private readonly repeater: Repeater;
  private readonly outages = new Outages();
  /** Sessions that failed, with when to try them again. Left in the sweep, they could crowd out the rest. */
  private readonly resting = new Map<string, number>();

  constructor(
    private readonly store: TimersStore,
    private readonly time: ServiceTime,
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
    // The stored due times may come from longer settings than today's, so the sweep is sent to look at those.
    await this.store.bringForward(this.settings.abandonSeconds);
    this.outages.heard(await this.time.now());
    this.repeater.start();
  }

  beforeApplicationShutdown(): Promise<void> {
    return this.repeater.stop();
  }

  private async sweep(): Promise<boolean> {
    for (const [id, until] of this.resting) if (until < performance.now()) this.resting.delete(id);
    const { now, ids } = await this.store.due(SESSIONS_PER_SWEEP, [...this.resting.keys()]);
    this.outages.heard(now);
    if (!this.outages.othersHadTheirTurn) return false;
    await Promise.all(ids.map((id) => this.visit(id).catch((error: unknown) => this.rest(id, error))));
    return ids.length === SESSIONS_PER_SWEEP;
  }

  private async visit(id: string): Promise<void> {
    const unchanged = await this.game.passTime(id, (now) => this.outages.heard(now));
    if (!unchanged) return;
    // The index held an earlier time, because commands do not push it back.
    await this.store.reschedule(unchanged, dueAt(unchanged, this.settings));
  }

  private rest(sessionId: string, error: unknown): void {
    if (error instanceof UnavailableError && !(error instanceof LockedError)) this.outages.failed();
    this.resting.set(sessionId, performance.now() + REST_AFTER_FAILURE_MS);
    this.log.error({ sessionId, error: describeError(error) }, "a session's timer failed");
  }
}
