import {
  type Entered,
  isTournamentEntry,
  type Place,
  tournamentNamedBy,
  type TournamentTerms,
} from '../books/tournament.js';
import { clip, showId } from './difference.js';
import type { JournalEntry, LedgerLine, LoggedAction } from './journal-entry.js';
import type { PlayersCheck } from './players-check.js';
import { type ReplayProgress, TournamentReplay } from './tournament-replay.js';

const MAX_CAUSE_LENGTH = 200;

export type TournamentsProgress = [id: string, ReplayProgress][];

/** What an entrant is owed in the end. A wallet gets it as one credit. */
export interface Payment {
  tournamentId: string;
  tableId: string;
  playerId: string;
  amount: number;
  at: string;
}

/** A settled tournament, as the journal gives it. */
export interface Result {
  id: string;
  terms: TournamentTerms;
  status: 'finished' | 'cancelled';
  entrants: number;
  /** None if it was cancelled. */
  places: Place[];
}

/** What follows from one entry of the journal, for the checks that need more than the journal. */
export interface Consequences {
  payments?: Payment[];
  result?: Result;
}

export const nameOfTournament = (id: unknown): string => `tournament ${showId(id)}`;

/** Works out every tournament again from the journal, and forgets each once it is settled. */
export class TournamentsCheck {
  readonly counts = { finished: 0, cancelled: 0 };
  readonly unsettled = new Map<string, TournamentReplay>();

  constructor(
    progress: TournamentsProgress | undefined,
    private readonly players: PlayersCheck,
    private readonly onFault: (message: string) => void,
  ) {
    for (const [id, each] of progress ?? []) this.open(id, each);
  }

  get progress(): TournamentsProgress {
    return [...this.unsettled].map(([id, replay]) => [id, replay.progress]);
  }

  /** `players` must have had the entry first. */
  add({ index, type, data }: JournalEntry): Consequences {
    if (!data) return {};
    if (type === 'action') return this.addAction(data);
    if (type === 'transfer') return isTournamentEntry(data) ? this.addTransfer(data, index) : {};
    if (!data.tournamentId) return {};
    return this.follow(data.tournamentId, `round ${showId(data.id)}`, (replay) => replay.play(data));
  }

  /** Reports what is still unexplained. A fee or a prize from `index` on may have its action beyond what was read. */
  finish(index: number): void {
    for (const replay of this.unsettled.values()) replay.reportStrays(index);
  }

  private addTransfer(line: LedgerLine, index: number): Consequences {
    const { type, playerId, amount, reference, createdAt: at } = line;
    const id = tournamentNamedBy(reference) ?? showId(reference);
    return this.follow(id, `the ${type} of ${showId(amount)} of player ${showId(playerId)}`, (replay) => {
      if (type !== 'refund') return replay.book(line, index);
      replay.refund(line);
      const { tableId, entryFee } = replay.terms;
      return { payments: [{ tournamentId: id, tableId, playerId, amount: entryFee, at }] };
    });
  }

  private addAction({ action, subjectId, details, createdAt: at }: LoggedAction): Consequences {
    const ofSubject = (step: (replay: TournamentReplay) => Consequences | void): Consequences =>
      this.follow(subjectId, `the action ${action}`, step);
    switch (action) {
      case 'tournament-created':
        if (this.unsettled.has(subjectId))
          this.onFault(`${nameOfTournament(subjectId)}: it is created twice`);
        else this.open(subjectId, { terms: details as TournamentTerms, paid: 0, paidOut: 0 });
        return ofSubject((replay) => replay.checkTerms());
      case 'tournament-entered': {
        const { tournamentId, sessionId } = (details ?? {}) as Entered;
        return this.follow(tournamentId, `the entry of player ${showId(subjectId)}`, (replay) =>
          replay.enter(subjectId, sessionId, at, this.players.creationOf(subjectId)),
        );
      }
      case 'tournament-paid':
        return ofSubject((replay) => {
          const { tableId, entryFee } = replay.terms;
          const payments = replay
            .pay((details as { places: Place[] }).places, at)
            .filter(({ prize }) => entryFee > 0 || prize > 0)
            .map(({ playerId, prize }) => ({
              tournamentId: subjectId,
              tableId,
              playerId,
              amount: prize,
              at,
            }));
          return { payments };
        });
      case 'tournament-finished':
        return ofSubject(
          (replay) => (replay.finish(details, at), this.settle(subjectId, replay, 'finished')),
        );
      case 'tournament-cancelled':
        return ofSubject((replay) => replay.cancel());
      case 'tournament-refunded':
        return ofSubject(
          (replay) => (replay.endRefunds(details), this.settle(subjectId, replay, 'cancelled')),
        );
      case 'recovery-started':
        for (const replay of this.unsettled.values()) replay.noteRecovery();
    }
    return {};
  }

  private open(id: string, progress: ReplayProgress): void {
    const onFault = (message: string): void => this.onFault(`${nameOfTournament(id)}: ${message}`);
    this.unsettled.set(id, new TournamentReplay(progress, onFault));
  }

  private settle(id: string, replay: TournamentReplay, status: Result['status']): Consequences {
    this.unsettled.delete(id);
    this.counts[status]++;
    const places = status === 'finished' ? replay.places : [];
    return { result: { id, terms: replay.terms, status, entrants: replay.entrantCount, places } };
  }

  private follow(
    id: string,
    what: string,
    step: (replay: TournamentReplay) => Consequences | void,
  ): Consequences {
    const replay = this.unsettled.get(id);
    let fault = 'belongs to no tournament that is open: it was never created, or is already settled';
    try {
      if (replay) return step(replay) ?? {};
    } catch (error) {
      // Any other is the listener's, which may want to stop.
      if (!(error instanceof TypeError || error instanceof RangeError)) throw error;
      fault = `or its terms are malformed (${clip(error.message, MAX_CAUSE_LENGTH)})`;
    }
    this.onFault(`${nameOfTournament(id)}: ${what} ${fault}`);
    return {};
  }
}
