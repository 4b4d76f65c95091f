import { createHash } from 'node:crypto';
import { attempt, checkCommitment, checkHash, checkLedger } from '../../core/audit/checks.js';
import { difference } from '../../core/audit/difference.js';
import { digestLine } from '../../core/audit/journal-entry.js';
import { CHAIN_START, checkLink, type Link } from '../../core/books/chain.js';
import { fieldsOf } from '../../core/books/chips.js';
import { isWalletEntry } from '../../core/books/wallet.js';
import { STAKE_TYPES } from '../../core/engine/movements.js';
import { unlessMissing } from '../../core/problems/problem.js';
import { isoOrNull } from '../http/time.js';
import type { EntryType } from '../ledger/ledger.dto.js';
import type { LedgerStore } from '../ledger/ledger.store.js';
import type { RoundsStore } from '../rounds/rounds.store.js';
import { checkColumns, exportedOf, termsReader } from '../rounds/stored-round.js';
import type { TablesService } from '../tables/tables.service.js';
import type { EntriesStore } from '../tournaments/entries.store.js';
import { type Claim, creditDue } from '../wallet-transactions/claims.js';
import type { AccountEdges, BooksStore, ChainedEntry } from './books.store.js';
import { Faults } from './faults.js';
import type { ClosedPeriod } from './closed-period.js';
import type { ReconciliationDto } from './reports.dto.js';
import { TournamentBooks } from './tournament-books.js';
import type { TournamentBooksStore } from './tournament-books.store.js';
import { WalletBooks } from './wallet-books.js';
import type { WalletBooksStore } from './wallet-books.store.js';

export interface Sources {
  books: BooksStore;
  ledger: LedgerStore;
  rounds: RoundsStore;
  tables: TablesService;
  tournaments: TournamentBooksStore;
  entries: EntriesStore;
  wallets: WalletBooksStore;
}

const balanceAfter = (link: Link | null): number => (link ?? CHAIN_START)[2];

function lineOf({ playerId, type, roundId, reference, link }: ChainedEntry): string {
  const [sequence, amount, balanceAfter, time] = link;
  const createdAt = new Date(time).toISOString();
  return digestLine({ playerId, sequence, type, amount, balanceAfter, roundId, reference, createdAt });
}

function checkEntry({ accountExists, roundId, roundIn, link, previous }: ChainedEntry): string | null {
  if (!accountExists) return 'expected an account for these ledger entries, found none';
  if (roundId !== null && !roundIn) return `entry ${link[0]}: expected round ${roundId}, found none`;
  if (roundIn === 'tournament')
    return `entry ${link[0]}: expected none for round ${roundId}, which is a tournament's`;
  return checkLink(link, previous);
}

/** A player has one account, which has the player's id. */
function checkHolder({ id, playerId, playerExists, balance }: AccountEdges): string | null {
  if (!playerExists) return `expected a player for account ${id}, found none`;
  return id === playerId
    ? null
    : `expected only its own account, found account ${id} with a balance of ${balance}`;
}

function checkEnd({ balance, lastSequence, closing, following, last }: AccountEdges): string | null {
  return (
    (following && checkLink(following, closing)) ??
    difference('balance', balanceAfter(last), balance) ??
    difference('last sequence', lastSequence, (last ?? CHAIN_START)[0])
  );
}

/** An entry whose time was moved out of the period is not read with it, and its neighbours still link to it. */
function checkCount({ opening, closing }: AccountEdges, found: number): string | null {
  return difference(
    'entries in the period',
    (closing ?? CHAIN_START)[0] - (opening ?? CHAIN_START)[0],
    found,
  );
}

/** One run over a period whose books are closed. */
export class Reconciliation {
  private readonly faults = new Faults();
  private readonly walletBooks: WalletBooks;
  private readonly tournamentBooks: TournamentBooks;
  private readonly digest = createHash('sha256');
  private readonly moved = new Map<EntryType, bigint>();
  /** By account. Without `from` it stays empty, since every entry is then read. */
  private readonly entryCounts = new Map<string, number>();
  private openingBalances = 0n;
  private closingBalances = 0n;
  private entries = 0;
  private rounds = 0;
  private secretSeeds = 0;

  constructor(
    private readonly sources: Sources,
    private readonly period: ClosedPeriod,
  ) {
    this.walletBooks = new WalletBooks(sources.wallets, this.faults);
    this.tournamentBooks = new TournamentBooks(
      sources.tournaments,
      sources.entries,
      period,
      this.walletBooks,
      this.faults,
    );
  }

  /** The accounts' chains of entries are followed from the period's start up to `chainsUntil`. */
  async run(chainsUntil: Date): Promise<ReconciliationDto> {
    const { from, to, chips } = this.period;
    const { books, wallets } = this.sources;
    await this.readEntries(chainsUntil);
    await this.readAccounts();
    await this.readRounds();
    await this.tournamentBooks.checkTournaments();
    await this.walletBooks.checkTransactions(this.period);
    await this.findStrays();

    const sum = (...types: EntryType[]): bigint =>
      types.reduce((total, type) => total + (this.moved.get(type) ?? 0n), 0n);
    const flows = {
      grants: sum('grant'),
      deposits: sum('deposit'),
      withdrawals: -sum('withdrawal'),
      adjustments: sum('adjustment'),
      walletDebits: sum('wallet-debit'),
      walletCredits: -sum('wallet-credit'),
      stakes: -sum(...STAKE_TYPES),
      payouts: sum('payout'),
      entryFees: -sum('entry-fee'),
      prizes: sum('prize'),
      refunds: sum('refund'),
    };
    const { grants, deposits, withdrawals, adjustments, walletDebits, walletCredits, stakes, payouts } =
      flows;
    const { openingBalances, closingBalances } = this;
    const transferred = grants + deposits - withdrawals + adjustments + walletDebits - walletCredits;
    const won = payouts - stakes + flows.prizes + flows.refunds - flows.entryFees;
    const balanced = openingBalances + transferred + won === closingBalances;
    return {
      from: isoOrNull(from),
      to: to.toISOString(),
      ...fieldsOf(chips),
      ok: balanced && this.faults.count === 0,
      balanced,
      openingBalances,
      ...flows,
      closingBalances,
      openStakesAtStart: from ? await books.openStakes(from, chips) : 0n,
      openStakesAtEnd: await books.openStakes(to, chips),
      owedToWallets: await wallets.owed(to, chips),
      entries: this.entries,
      rounds: this.rounds,
      secretSeeds: this.secretSeeds,
      faultCount: this.faults.count,
      faults: this.faults.listed,
      digest: this.digest.digest('hex'),
    };
  }

  private async readEntries(chainsUntil: Date): Promise<void> {
    const end = this.period.to.getTime();
    for await (const page of this.sources.books.entries({ ...this.period, to: chainsUntil })) {
      for (const entry of page) this.faults.ofPlayer(entry.playerId, checkEntry(entry));
      await this.walletBooks.checkEntries(page);
      await this.tournamentBooks.checkEntries(page);
      const counted = page.filter(({ accountExists, link: [, , , time] }) => accountExists && time < end);
      this.entries += counted.length;
      this.digest.update(counted.map(lineOf).join(''));
      for (const { type, link } of counted)
        this.moved.set(type, (this.moved.get(type) ?? 0n) + BigInt(link[1]));
      if (!this.period.from) continue;
      for (const { playerId } of counted)
        this.entryCounts.set(playerId, (this.entryCounts.get(playerId) ?? 0) + 1);
    }
  }

  /** The balances come from each account's own entries at the period's edges, and not from adding up the amounts. */
  private async readAccounts(): Promise<void> {
    for await (const page of this.sources.books.accounts(this.period)) {
      for (const account of page) {
        this.openingBalances += BigInt(balanceAfter(account.opening));
        this.closingBalances += BigInt(balanceAfter(account.closing));
        this.faults.ofPlayer(account.playerId, checkHolder(account));
        this.faults.ofPlayer(account.id, checkEnd(account));
        if (this.period.from)
          this.faults.ofPlayer(account.id, checkCount(account, this.entryCounts.get(account.id) ?? 0));
      }
    }
  }

  /** A tournament's rounds are checked with the chips of its fees, but are in no count and no digest. */
  private async readRounds(): Promise<void> {
    const { rounds, ledger, tables } = this.sources;
    const termsOf = termsReader(tables);
    const { from, to, chips, signal } = this.period;
    for await (const page of rounds.oldestFirst({ from, to, chipsOrFees: chips }, signal)) {
      const entries = byRound(await ledger.ofRounds(page.map(({ id }) => id)));
      const seats = byRound(await rounds.seatsOf(page));
      const credits: Claim[] = [];
      for (const stored of page) {
        const ofRound = entries.get(stored.id) ?? [];
        const table = await termsOf(stored.tableId, stored.formatVersion).catch(unlessMissing);
        let { hash } = stored;
        const isCounted = !stored.tournamentId;
        const fault = attempt(() => {
          if (!table) return `expected table ${stored.tableId}, found none`;
          const round = exportedOf(stored, table);
          hash = round.hash;
          if (isCounted && round.shoe.serverSeed === null) this.secretSeeds++;
          for (const id of new Set(ofRound.filter(isWalletEntry).map(({ playerId }) => playerId)))
            credits.push(creditDue(round, id));
          return (
            checkHash(round) ??
            checkColumns(stored, round, seats.get(stored.id) ?? []) ??
            checkCommitment(round) ??
            checkLedger(round, ofRound)
          );
        });
        this.faults.ofRound(stored.id, fault);
        if (!isCounted) continue;
        this.rounds++;
        this.digest.update(`${hash}\n`);
      }
      await this.walletBooks.checkClaims(credits);
    }
  }

  /** Finds what is left of a player, an account or a round that was removed. */
  private async findStrays(): Promise<void> {
    const { books } = this.sources;
    for await (const page of books.playersWithNoAccount(this.period.signal)) {
      for (const { id } of page) this.faults.ofPlayer(id, 'expected an account for this player, found none');
    }
    // There is a creation for each player at most, but transfers grow with the history.
    for (const action of this.period.from ? ['player-created'] : ['player-created', 'transfer']) {
      for await (const page of books.missingPlayers(action, this.period.signal)) {
        for (const { subjectId } of page)
          this.faults.ofPlayer(subjectId, 'expected the player that the operator log names, found none');
      }
    }
    for await (const page of books.straySeats(this.period)) {
      for (const { roundId } of page)
        this.faults.ofRound(roundId, 'expected a round for these stored seats, found none');
    }
  }
}

function byRound<Row extends { roundId: string | null }>(rows: Row[]): Map<string | null, Row[]> {
  const groups = new Map<string | null, Row[]>();
  for (const row of rows) groups.set(row.roundId, [...(groups.get(row.roundId) ?? []), row]);
  return groups;
}
