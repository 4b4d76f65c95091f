import { isWalletEntry } from '../../core/books/wallet.js';
import {
  checkClaim,
  checkTransaction,
  checkUndone,
  type Claim,
  claimOfEntry,
  isEntered,
  isFee,
  nameOfTransaction,
  rollbackDue,
  unentered,
  unplayed,
} from '../wallet-transactions/claims.js';
import type { ChainedEntry } from './books.store.js';
import type { Faults } from './faults.js';
import type { ClosedPeriod } from './closed-period.js';
import type { LinkedTransaction, WalletBooksStore } from './wallet-books.store.js';

function checkLinks(transaction: LinkedTransaction): string | null {
  const { type, hasEntry, hasCause, isItsPlayersWallet } = transaction;
  if (!isItsPlayersWallet)
    return `${nameOfTransaction(transaction)}: expected its player's wallet, found another`;
  if (!hasCause && (type === 'credit' || (isFee(transaction) && hasEntry))) return unplayed(transaction);
  return isEntered(transaction) && !hasEntry ? unentered(transaction) : null;
}

/** The part of a reconciliation that holds the wallets' transactions against the ledger and the rounds, both ways. */
export class WalletBooks {
  constructor(
    private readonly store: WalletBooksStore,
    private readonly faults: Faults,
  ) {}

  checkEntries(entries: ChainedEntry[]): Promise<void> {
    return this.checkClaims(
      entries.filter(isWalletEntry).map((entry) => claimOfEntry({ ...entry, amount: entry.link[1] })),
    );
  }

  async checkClaims(claims: Claim[]): Promise<void> {
    const found = await this.store.withIds(claims.map(({ id }) => id));
    for (const claim of claims) this.report(claim, checkClaim(claim, found.get(claim.id)));
  }

  async checkTransactions(period: ClosedPeriod): Promise<void> {
    for await (const page of this.store.transactions(period)) {
      for (const each of page) this.report(each, checkTransaction(each) ?? checkLinks(each));
      await this.checkClaims(page.filter(({ state }) => state === 'rolled-back').map(rollbackDue));
      const rollbacks = page.filter(({ type }) => type === 'rollback');
      const debits = await this.store.withIds(rollbacks.map(({ debitId }) => debitId));
      for (const rollback of rollbacks) {
        const debit = debits.get(rollback.debitId);
        this.report(debit ?? rollback, checkUndone(rollback, debit));
      }
    }
  }

  private report({ roundId, playerId }: Claim, fault: string | null): void {
    if (roundId) this.faults.ofRound(roundId, fault);
    else this.faults.ofPlayer(playerId, fault);
  }
}
