import { Injectable } from '@nestjs/common';
import { HOUR_MS } from '../../core/books/durations.js';
import { dividePool } from '../../core/books/prizes.js';
import { poolOf } from '../../core/books/tournament.js';
import { SERVICE_ID } from '../../core/identity/caller.js';
import { isOfDatabase } from '../../store/database/database-error.js';
import type { Change } from '../../store/writes/change.js';
import { CommandRunner, type Decision } from '../../store/writes/command-runner.js';
import { logEntry } from '../../store/writes/operator-log.js';
import { GameService } from '../sessions/game.service.js';
import { Debts } from '../wallets/debts.js';
import { EntriesStore } from './entries.store.js';
import { creditOf, type Payee, payoutOf } from './payout.js';
import type { Tournament } from './tournament.js';
import { TournamentsStore } from './tournaments.store.js';

const SESSIONS_A_STEP = 48;
const ENTRIES_A_STEP = 100;
/** Time for staff to mend a session or bring back its key, before it stops holding up everybody's prize. */
const PATIENCE_MS = HOUR_MS;

/** What a step leaves to do after its commit. Null if there was no step to take. */
type Sequel = { sessionIds?: string[]; isOverdue?: boolean; creditIds?: string[] } | null;

/**
 * Takes a tournament that is over to its settlement: no more entries, then no open session, then the payments from
 * the top. The database says which step is next, so any replica can take it, after any crash.
 */
@Injectable()
export class Settlement {
  constructor(
    private readonly tournaments: TournamentsStore,
    private readonly entries: EntriesStore,
    private readonly game: GameService,
    private readonly debts: Debts,
    private readonly commands: CommandRunner,
  ) {}

  /** Says whether there was a step to take. */
  async step(id: string): Promise<boolean> {
    const sequel = await this.commands.reply<Sequel>({ decide: ({ now }) => this.decide(id, now) });
    if (!sequel) return false;
    const { sessionIds = [], isOverdue = false, creditIds = [] } = sequel;
    const closings = await Promise.allSettled(sessionIds.map((each) => this.close(each, isOverdue)));
    // One that fails must not slow the rest, so it counts only once no other is left.
    const failures = closings.filter((closing) => closing.status === 'rejected');
    if (failures.length > 0 && failures.length === closings.length) throw failures[0].reason;
    await this.debts.send(creditIds);
    return true;
  }

  /** The entry of a session that is given up keeps the score of its last settled round. */
  private async close(sessionId: string, isOverdue: boolean): Promise<void> {
    try {
      await this.game.finish(sessionId, 'tournament-end');
    } catch (error) {
      if (!isOverdue || isOfDatabase(error)) throw error;
      const entry = logEntry('session-closed', sessionId, { details: { unreadable: true } });
      await this.commands.write(
        { kind: 'give-up-session', id: sessionId },
        { ...entry, actorId: SERVICE_ID },
      );
    }
  }

  private async decide(id: string, now: number): Promise<Decision<Sequel>> {
    const then = (change: Change | null, sequel: Sequel): Decision<Sequel> => ({
      change,
      finish: () => sequel,
    });
    const tournament = (await this.tournaments.find(id)) as Tournament;
    const { terms, cancelled, closedAt, settled } = tournament;
    if (settled || (!cancelled && now < Date.parse(terms.endsAt))) return then(null, null);
    if (closedAt === null) {
      const closing: Change = {
        conditions: [{ kind: 'tournament-closable', id, onlyUnplayed: false }],
        writes: [{ kind: 'close-tournament', id, cancels: false }],
      };
      return then(closing, {});
    }
    // No session opens in a closed tournament, and no score changes without one.
    const sessionIds = await this.tournaments.openSessions(id, SESSIONS_A_STEP);
    if (sessionIds.length > 0) return then(null, { sessionIds, isOverdue: now > closedAt + PATIENCE_MS });

    const payees = await this.nextPayees(tournament);
    const creditIds = payees.flatMap((payee) => creditOf(tournament, payee)?.id ?? []);
    return then(payoutOf(tournament, payees, new Date(now).toISOString()), { creditIds });
  }

  private async nextPayees(tournament: Tournament): Promise<Payee[]> {
    const { id, terms, entrants, paid, cancelled } = tournament;
    const next = await this.entries.unpaid(tournament, ENTRIES_A_STEP);
    if (next.length < Math.min(ENTRIES_A_STEP, entrants - paid))
      throw new Error(`tournament ${id} has fewer than its ${entrants} entries`);
    if (cancelled) return next.map((entry) => ({ ...entry, prize: 0 }));
    const ties = await this.entries.ties(id, terms.prizePercents.length);
    const prizeAt = dividePool(poolOf(terms, entrants), terms.prizePercents, ties);
    return next.map((entry, place) => ({ ...entry, prize: prizeAt(paid + place) }));
  }
}
