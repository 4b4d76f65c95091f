import {
  type Checkpoint,
  isSignedBy,
  parseCheckpoint,
  parseVerifierKey,
  type VerifierKey,
  verifierKeyText,
} from '../../core/audit/checkpoint.js';
import { compareCheckpoints, type Comparison, type Subtree } from '../../core/audit/consistency.js';
import { show } from '../../core/audit/difference.js';
import type { Frontier } from '../../core/audit/merkle.js';
import { sha256OfText } from '../../core/engine/sha256.js';
import { writeAtomically } from '../write-atomically.js';
import { FinalFault, type Report } from './report.js';
import { Refusal, type Service } from './service.js';
import { type Pins, type Signed } from './state.js';

export interface ChainOptions {
  /** The state's file. */
  state: string;
  verifierKey?: VerifierKey;
}

export const notSignedBy = ({ origin }: Checkpoint, key: VerifierKey): string =>
  `the checkpoint of ${show(origin)} is not signed by ${verifierKeyText(key)}. If the operator has changed its key, get the new one from them and give it as --verifier-key.`;

/** Holds a service to its signatures: each checkpoint must be by the pinned key, and extend the one before. */
export class CheckpointChain {
  constructor(
    private readonly service: Service,
    private readonly state: Pins,
    private readonly options: ChainOptions,
    private readonly report: Report,
  ) {}

  /** A checkpoint that covers all that had happened before the call. */
  async coveringNow(): Promise<Checkpoint> {
    this.report.progress('waiting for the journal to be sealed');
    await this.service.untilSealed();
    return this.current();
  }

  /** Whether the signed tree begins with this smaller one. */
  async beginsWith({ size, root }: Frontier): Promise<boolean> {
    const signed = await this.current();
    return (await this.compare({ ...signed, size, root }, signed)).verdict === 'extends';
  }

  async current(): Promise<Checkpoint> {
    const key = await this.key();
    const { note, checkpoint } = await this.service.checkpoint().catch((error: unknown) => {
      if (!(error instanceof Refusal && error.code === 'journal-forked')) throw error;
      throw new FinalFault(
        `the service says that its journal contradicts a checkpoint that it signed: ${error.message}`,
      );
    });
    const signed = { verifierKey: verifierKeyText(key), checkpoint: note };
    if (!(await isSignedBy(note, key))) throw new FinalFault(notSignedBy(checkpoint, key));
    const kept = this.state.signed;
    if (kept && !(await this.extends(kept, signed))) return checkpoint;
    if (kept?.verifierKey !== signed.verifierKey)
      this.report.say(`Pinned the verifier key ${signed.verifierKey}`);
    this.state.signed = signed;
    return checkpoint;
  }

  private async key(): Promise<VerifierKey> {
    if (this.options.verifierKey) return this.options.verifierKey;
    const { verifierKey } =
      this.state.signed ?? (await this.service.json<{ verifierKey: string }>('/v1/journal/key'));
    const key = parseVerifierKey(verifierKey);
    if (!key) throw new Error(`expected a verifier key, found ${show(verifierKey)}`);
    return key;
  }

  private async extends(kept: Signed, fresh: Signed): Promise<boolean> {
    const [earlier, later] = [kept, fresh].map(({ checkpoint }) => parseCheckpoint(checkpoint) as Checkpoint);
    const { verdict, subtrees } = await this.compare(earlier, later);
    if (verdict === 'extends') return true;
    const evidence = await this.saveEvidence(kept, fresh, subtrees);
    const pair = `the signed checkpoint of ${later.size} entries does not extend the one of ${earlier.size} that was signed before it`;
    if (verdict === 'contradicts')
      throw new FinalFault(`the history was rewritten or cut short: ${pair}. ${evidence}`);
    this.report.fault(`the tiles do not give the signed root, so for all they show ${pair}. ${evidence}`);
    return false;
  }

  private compare(earlier: Checkpoint, later: Checkpoint): Promise<Comparison> {
    const tiles = new Map<string, Promise<string[]>>();
    return compareCheckpoints(earlier, later, (path, width) => {
      const tile = tiles.get(path) ?? this.service.tile(path, width);
      tiles.set(path, tile);
      return tile;
    });
  }

  private async saveEvidence(earlier: Signed, later: Signed, subtrees: Subtree[]): Promise<string> {
    const file = `${this.options.state}.fork-${sha256OfText(earlier.checkpoint + later.checkpoint).slice(0, 12)}.json`;
    const json = JSON.stringify({ earlier, later, subtrees }, null, 2);
    return writeAtomically(file, json).then(
      () => `Both are saved in ${file}`,
      (error: Error) =>
        `Keep this, since the audit ${error.message}: ${JSON.stringify({ earlier, later, subtrees })}`,
    );
  }
}
