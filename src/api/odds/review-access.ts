import { Injectable } from '@nestjs/common';
import { cardsDrawn } from '../../core/audit/checks.js';
import { parseCard } from '../../core/engine/card.js';
import { paytablesOf } from '../../core/engine/paytables.js';
import type { RoundRecord } from '../../core/engine/record.js';
import { replay } from '../../core/engine/replay.js';
import type { Rules } from '../../core/engine/rules.js';
import { shoeSize, StackedCards } from '../../core/engine/shoe.js';
import { givesAdvice } from '../../core/play/gives-advice.js';
import type { Session } from '../../core/play/session.js';
import { unlessMissing } from '../../core/problems/problem.js';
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

/** Whether its decisions can be played again, without which none can be graded. */
function replays(round: RoundRecord, rules: Rules): boolean {
  const { firstCard } = round.shoe;
  if (round.damaged || firstCard < 0 || firstCard > shoeSize(rules)) return false;
  try {
    const cards = new StackedCards(cardsDrawn(round).map(parseCard));
    return replay(rules, cards, round.events, () => {}, paytablesOf(round)).phase === 'settled';
  } catch {
    return false;
  }
}

/** Says who may review settled rounds, of those who can see them, and finds the seeds that it takes. */
@Injectable()
export class ReviewAccess {
  constructor(
    private readonly loader: Loader,
    private readonly rounds: RoundsStore,
    private readonly tables: TablesService,
  ) {}

  /** In the order of `rounds`. Null for one that is too damaged to review. */
  async to(rounds: RoundRecord[]): Promise<(Reviewable | null)[]> {
    const inDoubt = rounds.filter(({ shoe, tournamentId }) => tournamentId || !shoe.serverSeed);
    const ids = [...new Set(inDoubt.map(({ sessionId }) => sessionId))];
    const snapshots = await this.loader.loadToShow(ids.map((sessionId) => ({ sessionId })));
    const found: (Reviewable | null)[] = [];
    for (const round of rounds) {
      const { session = null, now = 0 } = snapshots[ids.indexOf(round.sessionId)] ?? {};
      const endsAt = session?.entry?.endsAt ?? 0;
      const table = await this.tables.definition(round.tableId).catch(unlessMissing);
      const shoe = table && replays(round, table.rules) ? await this.shoeOf(round, session) : null;
      found.push(shoe && { ...shoe, withheldUntil: now < endsAt ? endsAt : undefined });
    }
    return found;
  }

  private async shoeOf(
    { id, tableId, shoe }: RoundRecord,
    session: Session | null,
  ): Promise<Reviewable | null> {
    if (shoe.serverSeed) return { serverSeed: shoe.serverSeed };
    const isInUse = session?.shoe.number === shoe.number;
    // If not, the shoe was retired after the round was read.
    const serverSeed = isInUse ? session.shoe.serverSeed : (await this.rounds.find(id))?.revealedSeed;
    if (serverSeed === '') throw new Error(`SEED_KEY lacks the key to the seed of round ${id}`);
    if (!serverSeed) return null;
    const isForStaffOnly = isInUse && !givesAdvice(await this.tables.definition(tableId), session);
    return { serverSeed, isForStaffOnly };
  }
}
