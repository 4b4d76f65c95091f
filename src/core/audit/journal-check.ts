import { Chains } from './chains.js';
import { showId } from './difference.js';
import { EntriesCheck, type TreeProgress } from './entries-check.js';
import type { LedgerCheck } from './ledger-check.js';
import type { ChainEnd } from './link.js';
import type { ExportedRound } from './receipt.js';
import { type SecretShoe, SecretShoes } from './secret-shoes.js';
import type { VerificationStatus } from './verify-round.js';

export interface JournalProgress extends TreeProgress {
  sessions: [id: string, ChainEnd][];
  secretShoes: SecretShoe[];
}

/** For entries that are read for the first time. It follows each session's chain, and the seeds that are owed. */
export class JournalCheck extends EntriesCheck {
  readonly secretShoes: SecretShoes;
  private readonly chains: Chains;

  constructor(progress: JournalProgress, ledger: LedgerCheck, onFault: (message: string) => void) {
    super(progress, ledger, onFault);
    this.chains = new Chains(new Map(progress.sessions));
    this.secretShoes = new SecretShoes(progress.secretShoes, onFault);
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

  protected follow(round: ExportedRound, status: VerificationStatus): string | null {
    if (status !== 'failed') this.secretShoes.add(round);
    return this.chains.append(round)?.message ?? null;
  }
}

/** For entries that have passed before. Their hashes vouch for the chains, but do not cover the seeds. */
export class JournalRecheck extends EntriesCheck {
  private readonly stillSecret: SecretShoes;

  constructor(
    progress: TreeProgress,
    stillSecret: SecretShoe[],
    ledger: LedgerCheck,
    onFault: (message: string) => void,
  ) {
    super(progress, ledger, onFault);
    this.stillSecret = new SecretShoes(stillSecret, onFault);
  }

  protected follow(round: ExportedRound, status: VerificationStatus): string | null {
    if (status === 'failed' || round.shoe.serverSeed || this.stillSecret.has(round)) return null;
    return `round ${showId(round.id)} no longer shows its seed`;
  }
}
