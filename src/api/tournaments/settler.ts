import { type BeforeApplicationShutdown, Injectable, type OnApplicationBootstrap } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { describeError, Log } from '../../runtime/log.js';
import { Repeater } from '../../runtime/repeater.js';
import { Settings } from '../../runtime/settings.js';
import { Settlement } from './settlement.js';
import { TournamentsStore } from './tournaments.store.js';

const TOURNAMENTS_AT_ONCE = 4;
const REST_AFTER_FAILURE_MS = 5000;
const HURRY_MS = 5000;

/** Finds the tournaments that are over. Every replica looks, and each step's condition lets one of them take it. */
@Injectable()
export class Settler implements OnApplicationBootstrap, BeforeApplicationShutdown {
  private readonly repeater: Repeater;
  /** Those that failed. Left in the look, they could crowd out the rest. */
  private readonly resting = new LRUCache<string, true>({ max: 1000, ttl: REST_AFTER_FAILURE_MS });

  constructor(
    private readonly store: TournamentsStore,
    private readonly settlement: Settlement,
    private readonly log: Log,
    { waits }: Settings,
  ) {
    this.repeater = new Repeater('settling tournaments', waits.tournamentLookMs, log, () => this.look());
  }

  onApplicationBootstrap(): void {
    this.repeater.start();
  }

  beforeApplicationShutdown(): Promise<void> {
    return this.repeater.stop();
  }

  /** Settles one while a request waits. What takes longer, or fails, is left to the looks. */
  async hurry(id: string): Promise<void> {
    const until = performance.now() + HURRY_MS;
    while (performance.now() < until && (await this.step(id)));
  }

  private async look(): Promise<boolean> {
    const ids = await this.store.due(TOURNAMENTS_AT_ONCE, [...this.resting.keys()]);
    return (await Promise.all(ids.map((id) => this.step(id)))).includes(true);
  }

  private step(tournamentId: string): Promise<boolean> {
    return this.settlement.step(tournamentId).catch((error: unknown) => {
      this.resting.set(tournamentId, true);
      this.log.error({ tournamentId, error: describeError(error) }, 'settling a tournament failed');
      return false;
    });
  }
}
