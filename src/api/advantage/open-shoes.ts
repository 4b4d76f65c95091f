import { LRUCache } from 'lru-cache';
import {
  type Gauge,
  type SeenRound,
  ShoeWatch,
  type Wager,
} from '../../core/analysis/counting/shoe-watch.js';
import { cardsDrawn } from '../../core/audit/checks.js';
import { parseCard, valueOf } from '../../core/engine/card.js';
import { mainStake } from '../../core/engine/events.js';
import { readEvents } from '../../core/history/notation.js';
import type { ShoeRound } from './advantage.store.js';

/** A shoe that is forgotten is read again from its shuffle. */
const MAX_REMEMBERED = 10_000;

/** A stacked round's bets are left out, since its player chose the cards. */
function seenIn({ firstCard, stacked, wanted, playerIds, events: line }: ShoeRound): SeenRound {
  const events = readEvents(line);
  const placed = events.filter((event) => event.type === 'bet');
  if (placed.length !== playerIds.length) throw new RangeError('a bet has no player');
  const bets = new Map<string, number>();
  if (wanted && !stacked)
    playerIds.forEach((playerId, place) =>
      bets.set(playerId, (bets.get(playerId) ?? 0) + mainStake(placed[place])),
    );
  return { firstCard, stacked, bets, cards: cardsDrawn({ events }).map((name) => valueOf(parseCard(name))) };
}

/** The shoes of one table's sessions, whose rounds come mixed together. */
export class OpenShoes {
  private readonly bySession = new LRUCache<string, { watch: ShoeWatch; nextNumber: number }>({
    max: MAX_REMEMBERED,
  });

  constructor(private readonly gauge: Gauge) {}

  /** Whether it has seen all that the round's shoe dealt before it. */
  isReadyFor({ firstCard, sessionId, number }: ShoeRound): boolean {
    return firstCard === 0 || this.bySession.peek(sessionId)?.nextNumber === number;
  }

  /** Gives the round's bets, or null if it or its shoe cannot be read. */
  see(round: ShoeRound): Wager[] | null {
    const { sessionId, firstCard, number, retiredShoe } = round;
    const watch = firstCard === 0 ? new ShoeWatch(this.gauge) : this.bySession.get(sessionId)?.watch;
    this.bySession.delete(sessionId);
    if (!watch) return null;
    try {
      const wagers = watch.see(seenIn(round));
      if (!retiredShoe) this.bySession.set(sessionId, { watch, nextNumber: number + 1 });
      return wagers;
    } catch (error) {
      if (error instanceof RangeError) return null;
      throw error;
    }
  }
}
