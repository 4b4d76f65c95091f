import type { LedgerLine } from './journal-entry.js';
import { LedgerCheck, nameOfRound, timeOf } from './ledger-check.js';
import type { ExportedRound } from './receipt.js';
import { checkWalletEntries, listEntries, stakesAndPayouts } from './wallet-entries.js';

export interface PeriodCounts {
  entries: number;
  /** The rounds that have stakes in the ledger and are not in the file, and those stakes by currency. */
  openRounds: number;
  openStakes: Map<string | null, bigint>;
}

/** Holds a period's export of the ledger against its export of rounds. */
export class PeriodCheck {
  private readonly ledger: LedgerCheck;
  /** An entry of one of these, dated after it, must not pass for a stake in an unsettled round. */
  private readonly tournamentRounds = new Set<string | null>();
  private start: number | undefined;

  constructor(
    lines: AsyncIterator<LedgerLine>,
    private readonly onFault: (message: string) => void,
  ) {
    this.ledger = new LedgerCheck(lines, { whole: false, hasTransfers: false, onFault });
  }

  async add(round: ExportedRound): Promise<void> {
    const settledAt = timeOf(round.settledAt);
    // The files do not say when the period began, but it was no later than the first line of either.
    if (this.start === undefined && !Number.isNaN(settledAt)) {
      const first = await this.ledger.peek();
      this.start = Math.min(settledAt, first ? Date.parse(first.createdAt) : Infinity);
    }
    if (round.tournamentId) this.tournamentRounds.add(round.id);
    await this.ledger.readUntil(settledAt);
    this.ledger.expectRound(round, 0, this.start);
  }

  /** A shoe is committed no later than the round before is settled, so a later shoe puts that round in the period. */
  mayJoinMidway({ shoe }: ExportedRound): boolean {
    return timeOf(shoe.committedAt) < (this.start ?? -Infinity);
  }

  /** Reads what the ledger has after the last round. */
  readRest(): Promise<void> {
    return this.ledger.readUntil();
  }

  /** Reports what is in only one of the files. It comes after `readRest`. */
  finish(): PeriodCounts {
    this.ledger.reportMissing();
    const openStakes = new Map<string | null, bigint>();
    const counts = { entries: this.ledger.entries, openRounds: 0, openStakes };
    for (const [name, { roundId, found }] of this.ledger.unmatched) {
      const stakes = stakesAndPayouts(found as LedgerLine[]);
      const onlyStakes = !stakes.some(({ amount }) => amount > 0) && !checkWalletEntries(found);
      if (this.tournamentRounds.has(roundId)) {
        this.onFault(`${name} is a tournament's, and has ledger entries: ${listEntries(found)}`);
      } else if (this.accountFor(roundId as string, found as LedgerLine[], onlyStakes)) {
        counts.openRounds++;
        for (const { amount, currency = null } of stakes)
          openStakes.set(currency, (openStakes.get(currency) ?? 0n) - BigInt(amount));
      }
    }
    return counts;
  }

  /** Takes the entries of a round that is not in the file, and says whether it counts as unsettled. */
  protected accountFor(roundId: string, entries: LedgerLine[], onlyStakes: boolean): boolean {
    if (!onlyStakes)
      this.onFault(
        `${nameOfRound(roundId)} has ledger entries that no round in the file accounts for: ${listEntries(entries)}`,
      );
    return onlyStakes;
  }
}
