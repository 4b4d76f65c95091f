import { Chains } from './chains.js';
import { attempt } from './checks.js';
import { UnreadableError } from './decode-file.js';
import { difference, show, showId } from './difference.js';
import { actionHash, JOURNAL_TYPES, type JournalEntry, leafOf, transferHash } from './journal-entry.js';
import { type LedgerCheck, timeOf } from './ledger-check.js';
import type { ChainEnd } from './link.js';
import { Frontier, leafHash } from './merkle.js';
import { type ExportedRound, FORMAT_VERSIONS } from './receipt.js';
import { type SecretShoe, SecretShoes } from './secret-shoes.js';
import { describeFailure, verifyRound } from './verify-round.js';

export interface JournalProgress {
  size: number;
  subtrees: string[];
  sessions: [id: string, ChainEnd][];
  secretShoes: SecretShoe[];
}

function whyUnhashed(entry: JournalEntry): string | null {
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
  const isNewer =
    type === 'round'
      ? data && data.formatVersion > Math.max(...FORMAT_VERSIONS)
      : !JOURNAL_TYPES.includes(type);
  if (isNewer)
    throw new UnreadableError(
      `entry ${index} (${show(type)}) is in a later format; upgrade blackjack-service to read it`,
    );
}

/** Checks the journal's entries in order, and rebuilds the tree over them. */
export class JournalCheck {
  readonly counts = { round: 0, transfer: 0, action: 0, verified: 0, pending: 0, stacked: 0, failed: 0 };
  readonly tree: Frontier;
  readonly secretShoes: SecretShoes;
  private readonly chains: Chains;
  private next: number;

  constructor(
    { size, subtrees, sessions, secretShoes }: JournalProgress,
    private readonly ledger: LedgerCheck,
    private readonly onFault: (message: string) => void,
  ) {
    this.next = size;
    this.tree = new Frontier(size, [...subtrees]);
    this.chains = new Chains(new Map(sessions));
    this.secretShoes = new SecretShoes(secretShoes, onFault);
  }

  /** It leaves out the sessions that can have no more rounds. */
  progress(mayGoOn: Set<string>): JournalProgress {
    const { size, subtrees } = this.tree;
    const sessions = [...mayGoOn].flatMap((id): JournalProgress['sessions'] => {
      const end = this.chains.ends.get(id);
      return end ? [[id, end]] : [];
    });
    return { size, subtrees, sessions, secretShoes: this.secretShoes.all };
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

  private addRound(round: ExportedRound, index: number): void {
    const verification = verifyRound(round);
    this.counts[verification.status]++;
    if (verification.status === 'failed') this.fault(index, describeFailure(round, verification));
    else this.secretShoes.add(round);
    this.fault(index, this.chains.append(round)?.message);
    this.ledger.expectRound(round, index);
  }

  private fault(index: number, message: string | null | undefined): void {
    if (message) this.onFault(`entry ${index}: ${message}`);
  }
}
