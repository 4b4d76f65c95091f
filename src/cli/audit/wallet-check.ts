import {
  checkClaim,
  checkTransaction,
  type Claim,
  claimOfEntry,
  creditDue,
  creditOfPayment,
  isEntered,
  isFee,
  nameOfTransaction,
  rollbackDue,
  type Transaction,
} from '../../api/wallet-transactions/claims.js';
import { attempt } from '../../core/audit/checks.js';
import { UnreadableError } from '../../core/audit/decode-file.js';
import { difference, showId } from '../../core/audit/difference.js';
import type { LedgerLine } from '../../core/audit/journal-entry.js';
import { nameOfRound } from '../../core/audit/ledger-check.js';
import type { PlayersCheck } from '../../core/audit/players-check.js';
import { nameOfTournament, type Payment } from '../../core/audit/tournaments-check.js';
import { tournamentNamedBy } from '../../core/books/tournament.js';
import { isWalletEntry } from '../../core/books/wallet.js';
import type { RoundRecord } from '../../core/engine/record.js';

const MAX_UNMATCHED = 1_000_000;

export interface ListedTransaction extends Transaction {
  walletId: string;
  createdAt: string;
}

/** What has been read so far of one transaction. */
export interface Sightings {
  listed?: Transaction;
  /** By the ledger. */
  entered?: Claim;
  /** By a settled round, a tournament's fee or payment, or a debit that was rolled back. */
  due?: Claim;
  /** When that round was settled, or that payment made. */
  settledAt?: string | null;
}

export type WalletsProgress = [id: string, Sightings][];

export const isUndecided = ({ type, state }: Transaction): boolean => type === 'debit' && state === 'pending';

function nameOfCause({ roundId, round, playerId }: Claim): string {
  const tournamentId = tournamentNamedBy(round);
  if (tournamentId) return nameOfTournament(tournamentId);
  return (roundId ?? round) ? nameOfRound(roundId ?? round) : `the ledger of player ${showId(playerId)}`;
}

/** Holds the wallets' transactions against the ledger and the rounds, both ways. It forgets each once all agree. */
export class WalletCheck {
  readonly counts = { debit: 0, credit: 0, rollback: 0 };
  readonly unmatched: Map<string, Sightings>;
  /** By id, what a debit of each of the latest rounds must say. */
  private readonly latestRounds = new Map<unknown, Partial<Transaction>>();
  private feesAndPayments = 0;
  private lastLine: LedgerLine | undefined;

  constructor(
    private readonly players: PlayersCheck,
    private readonly onFault: (message: string) => void,
    progress: WalletsProgress | undefined,
  ) {
    this.unmatched = new Map(structuredClone(progress));
  }

  /** How many rounds, fees and payments of wallets' players were added since `forgetRounds`. */
  get rounds(): number {
    return this.latestRounds.size + this.feesAndPayments;
  }

  forgetRounds(): void {
    this.latestRounds.clear();
    this.feesAndPayments = 0;
  }

  addRound(round: RoundRecord): void {
    if (round.tournamentId) return;
    let credits: Claim[] = [];
    // A malformed round fails its own checks.
    attempt(() => {
      const playerIds = [...new Set(round.seats.map(({ playerId }) => playerId))];
      credits = playerIds.filter((id) => this.players.walletOf(id)).map((id) => creditDue(round, id));
      return null;
    });
    for (const due of credits) {
      this.latestRounds.set(round.id, { round: due.round, tableId: due.tableId });
      this.update(due.id, { due, settledAt: round.settledAt });
    }
  }

  addPayment(payment: Payment): void {
    if (!this.players.walletOf(payment.playerId)) return;
    this.feesAndPayments++;
    const due = creditOfPayment(payment);
    this.update(due.id, { due, settledAt: payment.at });
  }

  addEntry(line: LedgerLine): void {
    if (line.type === 'entry-fee' && this.players.walletOf(line.playerId)) this.addFee(line);
    this.lastLine = line;
    if (!isWalletEntry(line)) return;
    const entered = claimOfEntry(line);
    if (this.unmatched.get(entered.id)?.entered)
      this.report(entered, `${nameOfTransaction(entered)} is in the ledger twice`);
    else this.update(entered.id, { entered });
  }

  addTransaction(transaction: ListedTransaction): void {
    this.counts[transaction.type]++;
    this.refresh(transaction);
  }

  /** It keeps only what it needs, so that no external id gets into the state file. */
  refresh({ walletId, ...transaction }: ListedTransaction): void {
    const { id, type, playerId, amount, state, round, roundId, tableId, debitId } = transaction;
    const listed = { id, type, playerId, amount, state, round, roundId, tableId, debitId };
    const stray = difference('walletId', this.players.walletOf(playerId), walletId);
    const fault = stray ? `${nameOfTransaction(listed)}: ${stray}` : attempt(() => checkTransaction(listed));
    if (fault) return this.report(listed, fault);
    this.update(id, { listed });
    if (state !== 'rolled-back') return;
    const due = rollbackDue(listed);
    this.update(due.id, { due });
  }

  /** Does nothing if there is no fault. A debit that was never staked knows its round only by name. */
  report(claim: Claim, fault: string | null): void {
    if (!fault) return;
    this.unmatched.delete(claim.id);
    this.onFault(`${nameOfCause(claim)} does not match its wallet's transactions: ${fault}`);
  }

  /** A fee and its debit have one player and one time, so they are neighbours in the ledger and no period parts them. */
  private addFee({ playerId, amount, reference }: LedgerLine): void {
    this.feesAndPayments++;
    const debit = this.lastLine;
    const due = { type: 'debit', playerId, amount: -amount, round: reference ?? '', roundId: null } as const;
    if (debit?.type === 'wallet-debit' && debit.playerId === playerId) {
      const id = debit.reference ?? '';
      this.update(id, { due: { ...due, id } });
    } else
      this.report({ ...due, id: '' }, `the entry fee of player ${showId(playerId)} follows no wallet-debit`);
  }

  private update(id: string, news: Sightings): void {
    const sightings = { ...this.unmatched.get(id), ...news };
    if (this.unmatched.set(id, sightings).size > MAX_UNMATCHED)
      throw new UnreadableError("over a million of the wallets' transactions fit nothing in the history");
    const { listed, entered, due } = sightings;
    if (!listed || isUndecided(listed)) return;
    const ofRound = listed.type === 'debit' && this.latestRounds.get(entered?.roundId);
    for (const claim of [due, entered && { ...entered, ...ofRound }]) {
      const fault = claim && checkClaim(claim, listed);
      if (fault) return this.report(claim, fault);
    }
    if ((entered || !isEntered(listed)) && (due || (listed.type === 'debit' && !isFee(listed))))
      this.unmatched.delete(id);
  }
}
