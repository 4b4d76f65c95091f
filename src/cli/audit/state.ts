import { existsSync } from 'node:fs';
import type { ConductProgress } from '../../core/audit/conduct/conduct-check.js';
import type { TreeProgress } from '../../core/audit/entries-check.js';
import type { JournalProgress } from '../../core/audit/journal-check.js';
import type { LedgerProgress } from '../../core/audit/ledger-check.js';
import type { PlayersProgress } from '../../core/audit/players-check.js';
import type { TournamentsProgress } from '../../core/audit/tournaments-check.js';
import { sha256OfText } from '../../core/engine/sha256.js';
import { textOf, wholeText } from '../file-text.js';
import { writeAtomically } from '../write-atomically.js';
import type { WalletsProgress } from './wallet-check.js';

const FORMAT = 1;
const MAX_CHARACTERS = 500_000_000;

/** How far the old history has been read again. */
export interface Lap {
  runs: number;
  tree: TreeProgress;
  ledger: LedgerProgress;
  ledgerFrom?: string;
  wallets?: WalletsProgress;
  tournaments?: TournamentsProgress;
}

/** Where the last run without a fault ended. */
export interface Progress {
  journal: JournalProgress;
  ledger: LedgerProgress;
  /** Every ledger entry before this time is checked, and so is every transaction of a wallet but those in `wallets`. */
  ledgerFrom?: string;
  wallets?: WalletsProgress;
  /** Release 0.2.0 kept none of these three. */
  players?: PlayersProgress;
  conduct?: ConductProgress;
  tournaments?: TournamentsProgress;
  lap?: Lap;
  /** The old history had a fault, so each run reads all of it until it holds. */
  inDoubt?: boolean;
}

export interface Signed {
  verifierKey: string;
  checkpoint: string;
}

/** What a service is held to. */
export interface Pins {
  journalId?: string;
  /** The newest checkpoint that extends all those before it, and the pinned key. */
  signed?: Signed;
}

/** How far an archive has been seen to go. */
export interface Archived {
  entries: number;
  /** Of the ledger as it last passed. The journal has no hash of a stake's reference. */
  ledgerEntries?: number;
  ledgerDigest?: string;
}

export interface State extends Pins {
  progress: Progress;
  archived?: Archived;
  /** The rounds whose breaches fail no further audit. */
  acknowledged?: string[];
}

export const NO_PROGRESS: Progress = {
  journal: { size: 0, subtrees: [], sessions: [], secretShoes: [] },
  ledger: { wallets: [], unmatched: [] },
};

/** A damaged file would otherwise show as faults of the service. */
const checksumOf = (state: unknown): string => sha256OfText(JSON.stringify(state ?? null));

export async function loadState(file: string): Promise<State> {
  if (!existsSync(file)) return { progress: NO_PROGRESS };
  try {
    const text = await wholeText(textOf(file), MAX_CHARACTERS, 'the state of an audit');
    if (text.trim() === '')
      throw new Error('it is empty. Put back the state of the last run, or remove it to start afresh');
    const saved = JSON.parse(text) as Record<string, unknown> | null;
    if (Number(saved?.format) > FORMAT)
      throw new Error('a later release wrote it; upgrade blackjack-service');
    if (saved?.checksum !== checksumOf(saved?.state)) throw new SyntaxError();
    return saved.state as State;
  } catch (error) {
    const why =
      error instanceof SyntaxError
        ? 'it is not the state of an audit, or has been changed'
        : (error as Error).message;
    throw new Error(`cannot read ${file}: ${why}`, { cause: error });
  }
}

export function saveState(file: string, state: State): Promise<void> {
  return writeAtomically(file, JSON.stringify({ format: FORMAT, checksum: checksumOf(state), state }));
}
