import { attempt } from './checks.js';
import { UnreadableError } from './decode-file.js';
import { difference, show, showId } from './difference.js';
import { actionHash, JOURNAL_TYPES, type JournalEntry, leafOf, transferHash } from './journal-entry.js';
import { type LedgerCheck, timeOf } from './ledger-check.js';
import { Frontier, leafHash } from './merkle.js';
import { type ExportedRound, HOW_TO_UPDATE, isLaterFormat } from './receipt.js';
import { describeFailure, type VerificationStatus, verifyRound } from './verify-round.js';

export interface TreeProgress {
  size: number;
  subtrees: string[];
}

export function whyUnhashed(entry: JournalEntry): string | null {
  if (!entry.data)
    return `the ${entry.type} with hash ${showId(entry.hash)} has been removed, or cannot be read`;
  const changed = (name: string, hash: () => string | null): string | null => {
    const fault = attempt(() => difference('hash', entry.hash, hash()));
    return fault && `${name} has changed since it was sealed: ${fault}`;
  };
  const { type, data } = entry;
  if (type === 'round') return changed(`round ${showId(data.id)}`, () => data.hash);
  if (type === 'action')
    return changed(`action ${showId(data.action)} on ${showId(data.subjectId)}`, () => actionHash(data));
  return changed(`${showId(data.type)} ${showId(data.sequence)} of player ${showId(data.playerId)}`, () =>
    transferHash(data),
  );
}

function requireKnownFormat({ index, type, data }: JournalEntry): void {
  const isNewer = type === 'round' ? isLaterFormat(data?.formatVersion) : !JOURNAL_TYPES.includes(type);
  if (isNewer)
    throw new UnreadableError(`entry ${index} (${show(type)}) is in a later format; ${HOW_TO_UPDATE}`);
}

/** Checks a run of the journal's entries, each by itself and against the ledger, and rebuilds the tree over them. */
export abstract class EntriesCheck {
  readonly counts = { round: 0, transfer: 0, action: 0, verified: 0, pending: 0, stacked: 0, failed: 0 };
  readonly tree: Frontier;
  private next: number;

  constructor(
    { size, subtrees }: TreeProgress,
    private readonly ledger: LedgerCheck,
    private readonly onFault: (message: string) => void,
  ) {
    this.next = size;
    this.tree = new Frontier(size, [...subtrees]);
  }

  async add(entry: JournalEntry): Promise<void> {
    const { index, type, data } = entry;
    requireKnownFormat(entry);
    this.skipTo(index);
    this.next++;
    this.counts[type]++;
    this.tree.append(leafHash(leafOf(entry)));
    this.fault(index, whyUnhashed(entry));
    if (data && type === 'round') this.addRound(data, index);
    if (data && type === 'transfer') this.ledger.expectTransfer(data, index);
    await this.ledger.readUntil(timeOf(entry.at));
  }

  skipTo(index: number): void {
    if (index === this.next + 1) this.onFault(`entry ${this.next} is missing from the journal`);
    if (index > this.next + 1)
      this.onFault(`entries ${this.next} to ${index - 1} are missing from the journal`);
    this.next = index;
  }

  /** Gives the fault, if the round does not fit with what is known of other rounds. */
  protected abstract follow(round: ExportedRound, status: VerificationStatus): string | null;

  private addRound(round: ExportedRound, index: number): void {
    const verification = verifyRound(round);
    this.counts[verification.status]++;
    if (verification.status === 'failed') this.fault(index, describeFailure(round, verification));
    this.fault(index, this.follow(round, verification.status));
    this.ledger.expectRound(round, index);
  }

  private fault(index: number, message: string | null): void {
    if (message) this.onFault(`entry ${index}: ${message}`);
  }
}
