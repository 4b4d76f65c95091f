import { createHash } from 'node:crypto';
import {
  type Checkpoint,
  isSignedBy,
  parseCheckpoint,
  parseVerifierKey,
  type VerifierKey,
  verifierKeyText,
} from '../../core/audit/checkpoint.js';
import { show } from '../../core/audit/difference.js';
import { digestLine, type LedgerLine } from '../../core/audit/journal-entry.js';
import type { Frontier } from '../../core/audit/merkle.js';
import { notSignedBy } from '../audit/checkpoint-chain.js';
import { FinalFault, type Report } from '../audit/report.js';
import type { Signed, State } from '../audit/state.js';

function keyOf({ verifierKey }: Signed): VerifierKey {
  const key = parseVerifierKey(verifierKey);
  if (!key) throw new FinalFault(`expected a verifier key, found ${show(verifierKey)}`);
  return key;
}

export async function signedCheckpoint(signed: Signed, key = keyOf(signed)): Promise<Checkpoint> {
  const checkpoint = parseCheckpoint(signed.checkpoint);
  if (!checkpoint) throw new FinalFault(`expected a checkpoint, found ${show(signed.checkpoint)}`);
  if (!(await isSignedBy(signed.checkpoint, key))) throw new FinalFault(notSignedBy(checkpoint, key));
  return checkpoint;
}

/** Holds an archive to the state file: its key, its checkpoint, and the ledger that was last read from files. */
export class ArchivePins {
  private readonly kept: Checkpoint | null;
  private readonly ledgerHash = createHash('sha256');
  private ledgerEntries = 0;

  private constructor(
    private readonly state: State,
    private readonly newest: Signed,
    readonly checkpoint: Checkpoint,
    private readonly report: Report,
  ) {
    this.kept = parseCheckpoint(state.signed?.checkpoint ?? '');
  }

  static async of(
    state: State,
    newest: Signed,
    given: VerifierKey | undefined,
    report: Report,
  ): Promise<ArchivePins> {
    const key = given ?? keyOf(state.signed ?? newest);
    const checkpoint = await signedCheckpoint(newest, key);
    const pins = new ArchivePins(state, { ...newest, verifierKey: verifierKeyText(key) }, checkpoint, report);
    // Whatever the audit then finds, no shorter copy may pass for this one.
    const { entries = 0, ...ledger } = state.archived ?? {};
    if (checkpoint.size < entries)
      report.fault(
        `the archive has been cut back: it has ${checkpoint.size} entries, and an earlier audit found ${entries}`,
      );
    state.archived = { ...ledger, entries: Math.max(entries, checkpoint.size) };
    if (!state.signed) pins.pinCheckpoint();
    return pins;
  }

  /** An audit of the service itself may have gone further than the archive. */
  get isBehindState(): boolean {
    return this.checkpoint.size < (this.kept?.size ?? 0);
  }

  onTree(tree: Frontier): void {
    if (tree.size !== this.kept?.size || tree.root === this.kept.root) return;
    throw new FinalFault(
      `the history was rewritten: the archive's first ${tree.size} entries are not those of the checkpoint in the state file. Keep both as evidence.`,
    );
  }

  readonly onLine = (line: LedgerLine): void => {
    const { archived } = this.state;
    this.ledgerHash.update(digestLine(line));
    if (++this.ledgerEntries === archived?.ledgerEntries && this.ledgerDigest !== archived.ledgerDigest)
      this.report.fault(
        `the ledger's first ${this.ledgerEntries} entries have changed since they were audited`,
      );
  };

  /** It comes when the entries have given the archive's checkpoint, and on the way the state's. */
  finish(): void {
    const { state, report, ledgerEntries, ledgerDigest } = this;
    const audited = state.archived?.ledgerEntries ?? 0;
    if (ledgerEntries < audited)
      report.fault(
        `the ledger has been cut back: it has ${ledgerEntries} entries, and an earlier audit read ${audited}`,
      );
    if (!this.isBehindState) this.pinCheckpoint();
    if (report.isClean()) state.archived = { entries: this.checkpoint.size, ledgerEntries, ledgerDigest };
  }

  private pinCheckpoint(): void {
    if (this.state.signed?.verifierKey !== this.newest.verifierKey)
      this.report.say(`Pinned the verifier key ${this.newest.verifierKey}`);
    this.state.signed = this.newest;
  }

  private get ledgerDigest(): string {
    return this.ledgerHash.copy().digest('hex');
  }
}
