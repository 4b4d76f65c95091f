import { UnreadableError } from '../../core/audit/decode-file.js';
import type { LedgerEvidence } from '../../core/audit/gaps.js';
import type { ExportedRound } from '../../core/audit/receipt.js';

export interface Verdict {
  holds: boolean;
  /** A round may have been removed, and the files cannot tell. */
  doubt?: 'accepted' | 'undecided';
  lines: string[];
}

/** What a flag adds to the checks of the rounds. */
export interface ExtraCheck {
  add(round: ExportedRound): Promise<void> | void;
  mayJoinMidway(round: ExportedRound): boolean;
  askLedger?(rounds: number): Promise<LedgerEvidence | undefined>;
  finish(rounds: number): Promise<Verdict>;
}

export class FileError extends Error {}

export const nameOfFile = (file: string): string => (file === '-' ? 'standard input' : file);

/** Says which of the files could not be read. Any other error is left as it is. */
export function namingFile(file: string, error: unknown): unknown {
  if (!(error instanceof UnreadableError) && !(error as NodeJS.ErrnoException).syscall) return error;
  return new FileError(`cannot read ${nameOfFile(file)}: ${(error as Error).message}`);
}
