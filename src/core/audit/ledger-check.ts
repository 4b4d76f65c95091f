import { checkLink } from '../books/chain.js';
import { hasProvenance } from '../engine/record.js';
import { sha256OfText } from '../engine/sha256.js';
import { attempt, checkEntries, checkRoundEntries, entriesDue } from './checks.js';
import { UnreadableError } from './decode-file.js';
import { difference, showId } from './difference.js';
import { checkTimes, type TimedEntry, withTimes } from './entry-times.js';
import { digestLine, type LedgerLine } from './journal-entry.js';
import type { ExportedRound } from './receipt.js';
import { listEntries, type RoundEntry, stakesAndPayouts } from './wallet-entries.js';

const MAX_UNMATCHED = 1_000_000;

const DIGEST_DIGITS = 32;

/** Where an account's entries end. The digest covers them all: the journal has no hash of a stake's time or reference. */
type AccountEnd = [sequence: number, balance: number, digest?: string, time?: number];

/** A round or transfer that only one side, the ledger or the history, has shown in full so far. */
export interface Unmatched {
  /** Null for a transfer. */
  roundId: string | null;
  /** Where the history has it, and the entries that it says the ledger must have. */
  history?: { index: number; due: TimedEntry[] };
  found: TimedEntry[];
}

export interface LedgerProgress {
  /** The accounts, under the name that auditors' state files have for them. */
  wallets: [accountId: string, AccountEnd][];
  unmatched: [name: string, Unmatched][];
}

export interface LedgerOptions {
  /** False if the ledger begins part-way, so that a player's first entry gives its opening balance. */
  whole: boolean;
  /** False if the history has only rounds. */
  hasTransfers: boolean;
  onFault(message: string): void;
  onLine?(line: LedgerLine): void;
}

export const nameOfRound = (id: unknown): string => `round ${showId(id)}`;

const nameOf = ({ roundId, playerId, sequence }: LedgerLine): string =>
  roundId === null ? `transfer ${showId(sequence)} of player ${showId(playerId)}` : nameOfRound(roundId);

/** NaN for whatever else a file holds in its place. */
export const timeOf = (time: unknown): number => (typeof time === 'string' ? Date.parse(time) : NaN);

export const unaccountedFor = (name: string, found: RoundEntry[]): string =>
  `${name} has ledger entries that nothing in the journal accounts for: ${listEntries(found)}`;

/**
 * Follows each account's balance, and holds the ledger against the history in both directions.
 * The ledger is read in step with the rounds, so only what is under way at one moment stays in memory.
 */
export class LedgerCheck {
  entries = 0;
  readonly unmatched: Map<string, Unmatched>;
  private readonly accounts: Map<string, AccountEnd>;
  private upcoming: IteratorResult<LedgerLine> | undefined;

  constructor(
    private readonly ledger: AsyncIterator<LedgerLine>,
    private readonly options: LedgerOptions,
    progress?: LedgerProgress,
  ) {
    this.accounts = new Map(progress?.wallets);
    this.unmatched = new Map(structuredClone(progress?.unmatched));
  }

  get progress(): LedgerProgress {
    return { wallets: [...this.accounts], unmatched: [...this.unmatched] };
  }

  endOf(accountId: string): AccountEnd {
    return this.accounts.get(accountId) ?? [0, 0];
  }

  /** The first entry that is not yet checked. */
  async peek(): Promise<LedgerLine | undefined> {
    this.upcoming ??= await this.ledger.next();
    return this.upcoming.value as LedgerLine | undefined;
  }

  /** Up to and including `time`, or to the end. */
  async readUntil(time = Infinity): Promise<void> {
    for (let line; (line = await this.peek()) && Date.parse(line.createdAt) <= time;) {
      this.upcoming = undefined;
      // A wallet's credit follows its player's last payout, so the round is not whole without it.
      const next = line.type === 'payout' ? await this.peek() : undefined;
      this.add(line, next?.type === 'wallet-credit' && next.roundId === line.roundId);
    }
  }

  /** The stakes of events before `since` belong to an earlier period. */
  expectRound(round: ExportedRound, index: number, since = -Infinity): void {
    let due: RoundEntry[] = [];
    const malformed = attempt(() => {
      const events =
        Date.parse(round.startedAt) < since
          ? round.events.filter(({ at }) => Date.parse(at) >= since)
          : round.events;
      due = entriesDue({ events, seats: round.seats, tournamentId: round.tournamentId });
      if (this.options.whole && hasProvenance(round)) due = withTimes(due, round);
      return null;
    });
    // Such a round has failed its own checks.
    if (!malformed) this.update(nameOfRound(round.id), round.id, (item) => (item.history = { index, due }));
  }

  expectTransfer(transfer: LedgerLine, index: number): void {
    this.update(nameOf(transfer), null, (item) => (item.history = { index, due: [transfer] }));
  }

  /** Reports what the history has before `index`, and the ledger lacks. */
  reportMissing(index = Infinity): void {
    for (const [name, item] of this.unmatched)
      if (item.history && item.history.index < index) this.match(name, item);
  }

  /** Reports where this reading ends otherwise than an earlier one of the same history did. */
  reportChanges(earlier: LedgerProgress): void {
    const leftOpen = new Map(earlier.unmatched);
    for (const [name, item] of this.unmatched) {
      const known = leftOpen.get(name);
      if (known && listEntries(known.found) === listEntries(item.found)) continue;
      if (item.history) this.match(name, item);
      else this.options.onFault(unaccountedFor(name, item.found));
    }
    const accounts = new Map(earlier.wallets);
    for (const playerId of new Set([...accounts.keys(), ...this.accounts.keys()])) {
      const [entries, balance, digest] = accounts.get(playerId) ?? [0, 0];
      const [entriesNow, balanceNow, digestNow] = this.endOf(playerId);
      const change =
        difference('entries', entries, entriesNow) ??
        difference('balance', balance, balanceNow) ??
        (digest && digest !== digestNow ? 'an entry has other details' : null);
      if (change)
        this.options.onFault(
          `the ledger of player ${showId(playerId)} has changed since it was audited: ${change}`,
        );
    }
  }

  private add(line: LedgerLine, goesOn: boolean): void {
    const { playerId, sequence, amount, balanceAfter, roundId } = line;
    const opensHere = !this.options.whole && sequence > 1;
    const [lastSequence, balance, digest = '', lastTime = -Infinity] =
      this.accounts.get(playerId) ?? (opensHere ? [sequence - 1, balanceAfter - amount] : [0, 0]);
    const time = Date.parse(line.createdAt);
    const fault = checkLink([sequence, amount, balanceAfter, time], [lastSequence, 0, balance, lastTime]);
    if (fault) this.options.onFault(`the ledger of player ${showId(playerId)}: ${fault}`);
    const extended = this.options.whole ? sha256OfText(digest + digestLine(line)) : '';
    this.accounts.set(playerId, [sequence, balanceAfter, extended.slice(0, DIGEST_DIGITS), time]);
    this.entries++;
    this.options.onLine?.(line);
    // Marked in place, since copies are slow.
    const entry = time === lastTime ? Object.assign(line, { tied: true }) : line;
    if (roundId !== null || this.options.hasTransfers)
      this.update(nameOf(line), roundId, ({ found }) => found.push(entry), goesOn);
  }

  private update(
    name: string,
    roundId: string | null,
    change: (item: Unmatched) => void,
    goesOn = false,
  ): void {
    const item = this.unmatched.get(name) ?? { roundId, found: [] };
    change(item);
    // A wallet's entry for a tournament has no round, and so is a transfer of its own.
    const found = roundId === null ? item.found : stakesAndPayouts(item.found);
    if (!goesOn && item.history && found.length >= item.history.due.length) return this.match(name, item);
    if (this.unmatched.set(name, item).size > MAX_UNMATCHED)
      throw new UnreadableError(
        'over a million rounds and transfers are in only the ledger or only the history',
      );
  }

  private match(name: string, { roundId, history, found }: Unmatched): void {
    this.unmatched.delete(name);
    const due = history?.due ?? [];
    const lines = (entries: RoundEntry[]): string => (entries as LedgerLine[]).map(digestLine).join('');
    const fault = attempt(() => {
      if (roundId !== null) return checkRoundEntries(due, found) ?? checkTimes(due, found);
      return (
        checkEntries(due, found) ??
        (lines(due) === lines(found) ? null : 'its ledger entry has other details')
      );
    });
    if (fault) this.options.onFault(`${name} does not match the ledger: ${fault}`);
  }
}
