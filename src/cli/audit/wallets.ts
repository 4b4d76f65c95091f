import {
  checkClaim,
  checkUndone,
  type Claim,
  isFee,
  nameOfTransaction,
  type Transaction,
  unentered,
  unplayed,
} from '../../api/wallet-transactions/claims.js';
import type { JournalEntry, LedgerLine, LoggedAction } from '../../core/audit/journal-entry.js';
import type { PlayersCheck } from '../../core/audit/players-check.js';
import type { Payment } from '../../core/audit/tournaments-check.js';
import { isUuid } from '../../store/database/ids.js';
import type { Audit } from './context.js';
import { transactionsBetween, transactionsPath, transactionsSince } from './downloads.js';
import { Refusal, type Service } from './service.js';
import {
  isUndecided,
  type ListedTransaction,
  type Sightings,
  WalletCheck,
  type WalletsProgress,
} from './wallet-check.js';

/** The wallets' exports are read after so many of their rounds, which bounds what waits in memory. */
const ROUNDS_A_READING = 20_000;

/** From the operator log, since listing the wallets takes another scope. Hiding one would leave its rounds unpaid. */
async function walletIds(service: Service): Promise<string[]> {
  const ids: string[] = [];
  try {
    for await (const { subjectId } of service.list<LoggedAction>('/v1/operator-log', {
      action: 'wallet-created',
    }))
      ids.push(subjectId);
  } catch (error) {
    // Release 0.2.0 has no wallets, and does not know the action.
    if (!(error instanceof Refusal && error.status === 400)) throw error;
  }
  return ids;
}

/** When the last transaction from `from` on was stored. A refused debit or a rollback marks no other record. */
export async function lastTransactionTime(service: Service, from: string): Promise<string | undefined> {
  let newest: ListedTransaction | undefined;
  for (const id of await walletIds(service)) {
    const { data } = await service.json<{ data: ListedTransaction[] }>(transactionsPath(id), { limit: 1 });
    if (data[0]?.createdAt >= (newest?.createdAt ?? from)) newest = data[0];
  }
  // Unlike a list, an export has nothing that is dated in the future.
  let time: string | undefined;
  if (newest)
    for await (const line of transactionsSince(service, newest.walletId, from)) time = line.createdAt;
  return time;
}

interface Reading {
  players: PlayersCheck;
  /** The period of the ledger that is being read, which is closed. */
  from: string;
  closedAt: string;
  onFault: (message: string) => void;
}

/** Reads the wallets' transactions in step with the journal and the ledger. */
export class WalletsAudit {
  private readonly check: WalletCheck;
  private from: string;
  private ids: string[] | undefined;

  constructor(
    private readonly audit: Audit,
    private readonly reading: Reading,
    progress: WalletsProgress | undefined,
  ) {
    this.check = new WalletCheck(reading.players, reading.onFault, progress);
    this.from = reading.from;
  }

  get progress(): WalletsProgress {
    return [...this.check.unmatched];
  }

  /** No line for a service that has no wallet. */
  get summary(): string[] {
    const { debit, credit, rollback } = this.check.counts;
    const line = `New wallet transactions: ${debit} debits, ${credit} credits, ${rollback} rollbacks`;
    return this.ids?.length ? [line] : [];
  }

  readonly onLine = (line: LedgerLine): void => this.check.addEntry(line);

  async add({ type, data, at }: JournalEntry, payments: Payment[] = []): Promise<void> {
    for (const payment of payments) this.check.addPayment(payment);
    if (type === 'round' && data) this.check.addRound(data);
    if (this.check.rounds >= ROUNDS_A_READING) await this.readUntil(at);
  }

  async readUntil(time: string): Promise<void> {
    const { service } = this.audit;
    const { closedAt } = this.reading;
    const to = time < closedAt ? time : closedAt;
    this.ids ??= await walletIds(service);
    if (to > this.from) {
      for (const id of this.ids)
        for await (const line of transactionsBetween(service, id, this.from, to))
          this.check.addTransaction(line);
      this.from = to;
    }
    this.check.forgetRounds();
  }

  /**
   * It comes when the journal and the ledger have been read. What is still unmatched must straddle the closing, and
   * is put to the service. If its other half lies beyond, it waits for the next run.
   */
  async finish(): Promise<void> {
    const { check } = this;
    await this.readUntil(this.reading.closedAt);
    for (const [, { listed }] of this.progress) {
      if (!listed || !isUndecided(listed)) continue;
      const now = await this.find(listed.playerId, listed.id);
      if (now) check.refresh(now);
      else check.report(listed, checkClaim(listed, now));
    }
    for (const [, sightings] of this.progress) {
      if (sightings.listed) await this.explainListed(sightings.listed, sightings);
      else await this.explainUnlisted((sightings.due ?? sightings.entered) as Claim, sightings);
    }
  }

  private async explainListed(listed: Transaction, { entered, due }: Sightings): Promise<void> {
    const { check } = this;
    if (isUndecided(listed)) return entered && check.report(entered, checkClaim(entered, listed));
    if (!due && (listed.type === 'credit' || (isFee(listed) && entered)))
      return check.report(listed, unplayed(listed));
    if (listed.type !== 'rollback')
      return check.report(listed, (await this.isEnteredLater(listed)) ? null : unentered(listed));
    const debit = await this.find(listed.playerId, listed.debitId);
    check.report({ ...listed, roundId: debit?.roundId }, checkUndone(listed, debit));
  }

  private async explainUnlisted(claim: Claim, { settledAt }: Sightings): Promise<void> {
    const { closedAt } = this.reading;
    if (settledAt && settledAt >= closedAt) return;
    const found = await this.find(claim.playerId, claim.id);
    const usedUp = `${nameOfTransaction(claim)} is counted twice, or is missing from the export`;
    this.check.report(
      claim,
      checkClaim(claim, found) ?? (found && found.createdAt < closedAt ? usedUp : null),
    );
  }

  private async isEnteredLater({ id, playerId, roundId }: Transaction): Promise<boolean> {
    if (!isUuid(roundId ?? id)) return false;
    const query = roundId ? { roundId } : { reference: id, from: this.reading.closedAt };
    const path = `/v1/players/${encodeURIComponent(playerId)}/ledger`;
    for await (const { reference, createdAt } of this.audit.service.list<LedgerLine>(path, query))
      if (reference === id) return createdAt >= this.reading.closedAt;
    return false;
  }

  private async find(playerId: string, id: string | null): Promise<ListedTransaction | null> {
    const walletId = this.reading.players.walletOf(playerId);
    if (!walletId || !id || !isUuid(id)) return null;
    this.audit.report.progress("asking about the wallets' latest transactions");
    return this.audit.service.find(`wallets/${encodeURIComponent(walletId)}/transactions`, id);
  }
}
