import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import type { Player } from '../../core/play/circumstances.js';
import { CURRENT } from '../../core/play/current.js';
import type { Session } from '../../core/play/session.js';
import { Clock } from './clock.js';
import type { Snapshot } from './loader.js';

const MAX_SESSIONS = 2000;

/**
 * The private sessions that this replica last committed, which spares their next command its load. It is only a
 * guess: the commit checks all that a decision rested on, and a refusal is always decided again on a fresh load.
 */
@Injectable()
export class SessionMemory {
  private readonly sessions = new LRUCache<string, { session: Session; owner: Player }>({
    max: MAX_SESSIONS,
  });
  /** By a player's id: what `current` probably stands for. */
  private readonly lastPlayed = new LRUCache<string, string>({ max: MAX_SESSIONS });

  constructor(private readonly clock: Clock) {}

  /** Once only: a move that is played and then not written must not be timed again and again to learn its cards. */
  take(named: string, playerId: string): Snapshot | undefined {
    const sessionId = named === CURRENT ? (this.lastPlayed.get(playerId) ?? '') : named;
    const { session, owner } = this.sessions.get(sessionId) ?? {};
    if (!session || owner?.id !== playerId) return undefined;
    this.sessions.delete(sessionId);
    return {
      now: this.clock.now(),
      player: owner,
      tokenId: null,
      session,
      tableStatus: 'open',
      kept: null,
      keyEnded: false,
    };
  }

  /** `player` is the one that made the change, and `balance` what that left it. */
  remember(session: Session, player: Player | null, balance: number): void {
    if (player) this.lastPlayed.set(player.id, session.id);
    if (!player || session.shared || session.status !== 'open') return void this.sessions.delete(session.id);
    // The next request has another key.
    const wallet = player.account.wallet && { ...player.account.wallet, keyHeld: false };
    const owner = { ...player, account: { ...player.account, balance, wallet } };
    this.sessions.set(session.id, { session, owner });
  }
}
