import { createHash } from 'node:crypto';
import { attempt, checkCommitment, checkHash, checkLedger } from '../audit/checks.js';
import { difference } from '../audit/difference.js';
import { STAKE_TYPES } from '../engine/movements.js';
import type { EntryType, LedgerEntryDto } from '../ledger/ledger.dto.js';
import type { LedgerStore } from '../ledger/ledger.store.js';
import { checkFiling } from '../rounds/filing.js';
import type { RoundsStore } from '../rounds/rounds.store.js';
import type { BooksStore } from './books.store.js';
import { Faults } from './faults.js';
import { Standing, walkLedger } from './ledger-walk.js';
import type { ReconciliationDto } from './reports.dto.js';

export interface Stores {
  books: BooksStore;
  ledger: LedgerStore;
  rounds: RoundsStore;
}

interface ClosedPeriod {
  from?: Date;
  to: Date;
  sandbox: boolean;
}

/** Auditors keep digests, so this line is fixed for good. docs/auditing.md specifies it. */
function digestLine({
  playerId,
  sequence,
  type,
  amount,
  balanceAfter,
  roundId,
  reference,
  createdAt,
}: LedgerEntryDto): string {
  return `${JSON.stringify([playerId, sequence, type, amount, balanceAfter, roundId, reference, createdAt])}\n`;
}

/** One run over a period whose books are closed. */
export class Reconciliation {
  private readonly faults = new Faults();
  private readonly digest = createHash('sha256');
  private readonly moved = new Map<EntryType, bigint>();
  private entries = 0;
  private rounds = 0;

  constructor(
    private readonly stores: Stores,
    private readonly period: ClosedPeriod,
    private readonly whileWanted: <Page>(pages: AsyncIterable<Page>) => AsyncIterable<Page> = (pages) =>
      pages,
  ) {}

  async run(): Promise<ReconciliationDto> {
    const { from, to, sandbox } = this.period;
    const opening = new Standing(Math.min(from?.getTime() ?? 0, to.getTime()));
    const closing = new Standing(to.getTime());
    await walkLedger(
      this.whileWanted(this.stores.books.entriesByPlayer()),
      sandbox,
      [opening, closing],
      this.faults,
    );
    await this.checkPlayers();
    await this.readEntries();
    await this.readRounds();

    const sum = (...types: EntryType[]): bigint =>
      types.reduce((total, type) => total + (this.moved.get(type) ?? 0n), 0n);
    const flows = {
      grants: sum('grant'),
      deposits: sum('deposit'),
      withdrawals: -sum('withdrawal'),
      stakes: -sum(...STAKE_TYPES),
      payouts: sum('payout'),
    };
    const { grants, deposits, withdrawals, stakes, payouts } = flows;
    const balanced =
      opening.balances + grants + deposits - withdrawals - stakes + payouts === closing.balances;
    return {
      from: from?.toISOString() ?? null,
      to: to.toISOString(),
      sandbox,
      ok: balanced && this.faults.count === 0,
      balanced,
      openingBalances: opening.balances,
      ...flows,
      closingBalances: closing.balances,
      openStakesAtStart: opening.openStakes,
      openStakesAtEnd: closing.openStakes,
      entries: this.entries,
      rounds: this.rounds,
      faultCount: this.faults.count,
      faults: this.faults.listed,
      digest: this.digest.digest('hex'),
    };
  }

  private async checkPlayers(): Promise<void> {
    const { books } = this.stores;
    for await (const page of this.whileWanted(books.wallets(this.period.sandbox))) {
      for (const { id, balance, lastSequence, ledgerBalance, ledgerSequence } of page) {
        const fault =
          difference('balance', ledgerBalance, balance) ??
          difference('last sequence', lastSequence, ledgerSequence);
        this.faults.ofPlayer(id, fault);
      }
    }
    for await (const page of this.whileWanted(books.loggedPlayers())) {
      for (const { subjectId, missing } of page) {
        if (missing)
          this.faults.ofPlayer(subjectId, 'expected the player that the operator log names, found none');
      }
    }
  }

  private async readEntries(): Promise<void> {
    for await (const page of this.whileWanted(this.stores.ledger.oldestFirst(this.period))) {
      this.entries += page.length;
      this.digest.update(page.map(digestLine).join(''));
      for (const { type, amount } of page)
        this.moved.set(type, (this.moved.get(type) ?? 0n) + BigInt(amount));
    }
  }

  private async readRounds(): Promise<void> {
    const { rounds, ledger } = this.stores;
    const withTable = rounds.withTables();
    for await (const page of this.whileWanted(rounds.settledOldestFirst(this.period))) {
      this.rounds += page.length;
      const entries = await ledger.ofRounds(page.map(({ id }) => id));
      for (const stored of page) {
        const round = await withTable(stored);
        const own = entries.filter(({ roundId }) => roundId === stored.id);
        this.digest.update(`${round.hash}\n`);
        this.faults.ofRound(
          stored.id,
          attempt(
            () =>
              checkHash(round) ?? checkFiling(stored) ?? checkCommitment(round) ?? checkLedger(round, own),
          ),
        );
      }
    }
  }
}
