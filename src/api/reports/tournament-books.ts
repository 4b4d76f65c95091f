import { attempt } from '../../core/audit/checks.js';
import { difference, show } from '../../core/audit/difference.js';
import { listEntries } from '../../core/audit/wallet-entries.js';
import { dividePool } from '../../core/books/prizes.js';
import { finalChips, isTournamentEntry, poolOf } from '../../core/books/tournament.js';
import type { EntriesStore } from '../tournaments/entries.store.js';
import { type Claim, creditOfPayment } from '../wallet-transactions/claims.js';
import type { ChainedEntry } from './books.store.js';
import type { Faults } from './faults.js';
import type { ClosedPeriod } from './closed-period.js';
import type { EntryBooks, StoredTournament, TournamentBooksStore } from './tournament-books.store.js';
import type { WalletBooks } from './wallet-books.js';

/** The prize or the refund, or null until it is paid. */
const paymentOf = ({ entryFee }: StoredTournament, { prize, cancelled }: EntryBooks): number | null =>
  prize !== null && cancelled ? entryFee : prize;

function checkScore({ startingChips, rounds, minBet }: StoredTournament, entry: EntryBooks): string | null {
  const { played } = entry;
  const score = { chips: startingChips + played.net, roundsLeft: rounds - played.seats };
  return (
    difference('the rounds of its stored seats', played.seats, played.rounds) ??
    difference('entry', { ...score, finalChips: finalChips(score, minBet) }, entry)
  );
}

function checkBooked(tournament: StoredTournament, entry: EntryBooks): string | null {
  const { cancelled, prize, booked } = entry;
  if (cancelled && prize) return difference('entry.prize', 0, prize);
  const due = [
    { type: 'entry-fee', amount: -tournament.entryFee },
    { type: cancelled ? 'refund' : 'prize', amount: paymentOf(tournament, entry) ?? 0 },
  ];
  return difference('ledger entries', listEntries(due.filter(({ amount }) => amount)), listEntries(booked));
}

function creditsDue(tournament: StoredTournament, entry: EntryBooks): Claim[] {
  const { id: tournamentId, tableId, entryFee } = tournament;
  const amount = paymentOf(tournament, entry);
  if (!entry.hasWallet || amount === null || amount + entryFee === 0) return [];
  return [creditOfPayment({ tournamentId, tableId, playerId: entry.playerId, amount })];
}

/** The part of a reconciliation that holds the tournaments' entries against their rounds, the ledger and the wallets. */
export class TournamentBooks {
  /** The tournaments that the ledger has named so far. */
  private readonly named = new Set<string>();

  constructor(
    private readonly store: TournamentBooksStore,
    private readonly entries: EntriesStore,
    private readonly period: ClosedPeriod,
    private readonly wallets: WalletBooks,
    private readonly faults: Faults,
  ) {}

  async checkEntries(page: ChainedEntry[]): Promise<void> {
    const entries = page.filter(isTournamentEntry);
    const ids = await this.store.entered(entries, this.period.chips);
    for (const [place, { playerId, type, reference, roundId, link }] of entries.entries()) {
      const id = ids[place];
      if (id && roundId === null) this.named.add(id);
      else
        this.faults.ofPlayer(
          playerId,
          `entry ${link[0]}: expected the ${type} of a tournament that the player entered, found ${show(reference)}`,
        );
    }
  }

  /** It comes after `checkEntries`. Like a balance, a tournament is checked as it is now. */
  async checkTournaments(): Promise<void> {
    for await (const page of this.store.tournaments(this.period, [...this.named])) {
      for (const tournament of page) {
        await this.checkEntrants(tournament);
        if (tournament.paid > 0 && !tournament.cancelled) await this.checkPrizes(tournament);
      }
    }
  }

  private async checkEntrants(tournament: StoredTournament): Promise<void> {
    const found = { entrants: 0, paid: 0 };
    for await (const page of this.store.entries(tournament, this.period.signal)) {
      for (const entry of page) {
        found.entrants++;
        if (entry.prize !== null) found.paid++;
        this.report(tournament, entry, checkScore(tournament, entry) ?? checkBooked(tournament, entry));
      }
      await this.wallets.checkClaims(page.flatMap((entry) => creditsDue(tournament, entry)));
    }
    // More may have entered or been paid since the tournament was read, but nobody enters after a payment.
    const { id, entrants, paid } = tournament;
    const seen = {
      entrants: paid > 0 ? found.entrants : Math.min(entrants, found.entrants),
      paid: Math.min(paid, found.paid),
    };
    this.faults.ofTournament(id, difference('entries', { entrants, paid }, seen));
  }

  private async checkPrizes(tournament: StoredTournament): Promise<void> {
    const { id, entrants, prizePercents } = tournament;
    const ties = await this.entries.ties(tournament.id, tournament.prizePercents.length);
    let prizeAt: ReturnType<typeof dividePool> | undefined;
    if (attempt(() => ((prizeAt = dividePool(poolOf(tournament, entrants), prizePercents, ties)), null)))
      this.faults.ofTournament(id, `expected prizePercents that divide a pool, found ${show(prizePercents)}`);
    if (!prizeAt) return;
    let position = 0;
    for await (const page of this.store.result(tournament, this.period.signal)) {
      for (const entry of page) {
        const isDue = position < tournament.paid || entry.prize !== null;
        if (isDue) this.report(tournament, entry, difference('entry.prize', prizeAt(position), entry.prize));
        position++;
      }
    }
  }

  private report({ id }: StoredTournament, { playerId }: { playerId: string }, fault: string | null): void {
    this.faults.ofPlayer(playerId, fault && `tournament ${id}: ${fault}`);
  }
}
