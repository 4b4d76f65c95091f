import type { RoundRecord } from '../engine/record.js';
import type { ConductCheck } from './conduct/conduct-check.js';
import { JournalCheck, type JournalProgress } from './journal-check.js';
import type { JournalEntry, LedgerLine } from './journal-entry.js';
import { LedgerCheck, type LedgerProgress, timeOf } from './ledger-check.js';
import type { PlayersCheck } from './players-check.js';
import { type Consequences, TournamentsCheck, type TournamentsProgress } from './tournaments-check.js';

export interface HistoryProgress {
  journal: JournalProgress;
  ledger: LedgerProgress;
  tournaments?: TournamentsProgress;
}

/** A history that was cut while play went on. */
export interface Reading {
  lines: AsyncIterator<LedgerLine>;
  /** `lines` has the rows of the entries before this index that are dated before this time. */
  booked: { entries: number; before: number };
  /** By id. Each is taken out when its entry comes. */
  roundsUnderWay: Map<string, RoundRecord>;
  players: PlayersCheck;
  conduct: ConductCheck;
  onLine(line: LedgerLine): void;
  onFault: (message: string) => void;
}

/** Every check that needs only the journal and the ledger, whether they come from a service or from files. */
export class HistoryCheck {
  readonly ledger: LedgerCheck;
  readonly journal: JournalCheck;
  readonly tournaments: TournamentsCheck;
  private inLedgerBefore: number;

  constructor(
    progress: HistoryProgress,
    private readonly reading: Reading,
  ) {
    const { lines, booked, players, conduct, onFault } = reading;
    const onLine = (line: LedgerLine): void => {
      reading.onLine(line);
      conduct.addLine(line);
    };
    this.ledger = new LedgerCheck(
      lines,
      { whole: true, hasTransfers: true, onFault, onLine },
      progress.ledger,
    );
    this.journal = new JournalCheck(progress.journal, this.ledger, onFault);
    this.tournaments = new TournamentsCheck(progress.tournaments, players, onFault);
    this.inLedgerBefore = booked.entries;
  }

  async add(entry: JournalEntry): Promise<Consequences> {
    const { booked, roundsUnderWay, players, conduct } = this.reading;
    const { index, type, at, data } = entry;
    await this.journal.add(entry);
    players.add(entry);
    conduct.add(entry);
    if (timeOf(at) >= booked.before) this.inLedgerBefore = Math.min(this.inLedgerBefore, index);
    if (type === 'round' && data) roundsUnderWay.delete(data.id);
    return this.tournaments.add(entry);
  }

  /** After `finish`. The entries that the ledger was not read far enough to match. */
  get unbooked(): number {
    return [...this.ledger.unmatched.values()].filter(({ history }) => history).length;
  }

  /** Reads the rest of the ledger, and reports what is still unexplained. */
  async finish(): Promise<void> {
    const { booked, roundsUnderWay, players, conduct } = this.reading;
    await this.ledger.readUntil();
    this.ledger.reportMissing(this.inLedgerBefore);
    for (const round of roundsUnderWay.values()) players.addRound(round);
    players.finish(booked.entries);
    conduct.finish(roundsUnderWay.values());
    this.tournaments.finish(booked.entries);
  }
}
