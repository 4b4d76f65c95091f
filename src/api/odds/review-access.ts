import { Injectable } from '@nestjs/common';
import type { RoundRecord } from '../../core/engine/record.js';
import { givesAdvice } from '../../core/play/gives-advice.js';
import type { Session } from '../../core/play/session.js';
import { Loader } from '../../store/writes/loader.js';
import { RoundsStore } from '../rounds/rounds.store.js';
import { TablesService } from '../tables/tables.service.js';

export interface Reviewable {
  serverSeed: string;
  /** The end of its tournament, while that lies ahead. Until then nobody gets a review. */
  withheldUntil?: number;
  /** A review would count the cards of a shoe in use, at a table that gives no advice. */
  isForStaffOnly?: boolean;
}

/** Says who may review settled rounds, of those who can see them, and finds the seeds that it takes. */
@Injectable()
export class ReviewAccess {
  constructor(
    private readonly loader: Loader,
    private readonly rounds: RoundsStore,
    private readonly tables: TablesService,
  ) {}

  /** In the order of `rounds`. */
  async to(rounds: RoundRecord[]): Promise<Reviewable[]> {
    const inDoubt = rounds.filter(({ shoe, tournamentId }) => tournamentId || !shoe.serverSeed);
    const ids = [...new Set(inDoubt.map(({ sessionId }) => sessionId))];
    const snapshots = await this.loader.loadToShow(ids.map((sessionId) => ({ sessionId })));
    const found: Reviewable[] = [];
    for (const round of rounds) {
      const { session = null, now = 0 } = snapshots[ids.indexOf(round.sessionId)] ?? {};
      const endsAt = session?.entry?.endsAt ?? 0;
      found.push({
        ...(await this.shoeOf(round, session)),
        withheldUntil: now < endsAt ? endsAt : undefined,
      });
    }
    return found;
  }

  private async shoeOf({ id, tableId, shoe }: RoundRecord, session: Session | null): Promise<Reviewable> {
    if (shoe.serverSeed) return { serverSeed: shoe.serverSeed };
    const isInUse = session?.shoe.number === shoe.number;
    // If not, the shoe was retired after the round was read.
    const serverSeed = isInUse ? session.shoe.serverSeed : (await this.rounds.find(id))?.revealedSeed;
    if (!serverSeed) throw new Error(`the seed of round ${id} is missing, or SEED_KEY lacks its key`);
    const isForStaffOnly = isInUse && !givesAdvice(await this.tables.definition(tableId), session);
    return { serverSeed, isForStaffOnly };
  }
}
