import { Chains } from './chains.js';
import { type FileText, UnreadableError } from './decode-file.js';
import { type GapCounts, type GapFinding, Gaps, type LedgerEvidence } from './gaps.js';
import { type NumberedObject, objectsIn } from './json-objects.js';
import { kindOfObject } from './kind-of-object.js';
import { type ExportedRound, HOW_TO_UPDATE, isLaterFormat } from './receipt.js';
import { describeFailure, type VerificationStatus, verifyRound } from './verify-round.js';

const NEEDED_EXPORT = 'verify needs the NDJSON export of rounds: GET /v1/rounds/export?format=ndjson';

export type Finding = { kind: 'round' | 'chain'; line: number; message: string } | GapFinding;

export interface ExportCounts extends Record<VerificationStatus, number>, GapCounts {
  rounds: number;
  chainFaults: number;
  /** The sound rounds in which `playerId` bet. */
  playersRounds: number;
  missingReceipts: string[];
}

export interface ExportOptions {
  /** Hashes of rounds that must be in the file. */
  receipts?: string[];
  /** Whose export it is. That player may have sat out rounds of the sessions that it shared. */
  playerId?: string;
  /** Asks that player's ledger, after the last round. */
  askLedger?(): Promise<LedgerEvidence | undefined>;
  /** A period can have ledger entries and no rounds. */
  allowEmpty?: boolean;
  /** Whether the rounds before a session's first in the file may be from before the file begins. */
  mayJoinMidway?(round: ExportedRound): boolean;
  onFinding(finding: Finding): void;
  onRound?(round: ExportedRound): Promise<void>;
  onProgress?(rounds: number): void;
}

function asRound({ line, value }: NumberedObject): ExportedRound {
  if (value.damaged === true && 'events' in value) return value as unknown as ExportedRound;
  if (isLaterFormat(value.formatVersion))
    throw new UnreadableError(`line ${line} is in format ${value.formatVersion}; ${HOW_TO_UPDATE}`);
  // The API's own rounds have a format too, and no table or only the terms that they keep themselves.
  const table = value.table as Partial<ExportedRound['table']> | undefined;
  const lacksRules = 'events' in value && (table === undefined || (table?.paytables && !table.id));
  if (!lacksRules && ('formatVersion' in value || 'table' in value)) return value as unknown as ExportedRound;
  const what = lacksRules ? "a round without its table's rules" : (kindOfObject(value) ?? 'not a round');
  throw new UnreadableError(`line ${line} is ${what}; ${NEEDED_EXPORT}`);
}

/** Verifies an export as it streams past. Throws `UnreadableError` if it is not one. */
export async function verifyExport(file: FileText, options: ExportOptions): Promise<ExportCounts> {
  const counts = {
    rounds: 0,
    verified: 0,
    pending: 0,
    stacked: 0,
    failed: 0,
    chainFaults: 0,
  };
  const wanted = new Set(options.receipts);
  const chains = new Chains();
  const gaps = new Gaps(options.playerId, (finding) => options.onFinding(finding));

  for await (const objects of objectsIn(file, NEEDED_EXPORT)) {
    for (const object of objects) {
      const round = asRound(object);
      const verification = verifyRound(round);
      counts.rounds++;
      counts[verification.status]++;
      if (verification.status === 'failed') {
        options.onFinding({
          kind: 'round',
          line: object.line,
          message: describeFailure(round, verification),
        });
      } else wanted.delete(round.hash ?? '');
      await options.onRound?.(round);
      const fault = chains.append(round);
      if (verification.status !== 'failed' && (!fault || fault.missing)) gaps.see(round);
      if (!fault) continue;
      const { message, missing } = fault;
      if (!missing) {
        counts.chainFaults++;
        options.onFinding({ kind: 'chain', line: object.line, message });
      } else if (missing.first > 1 || !options.mayJoinMidway?.(round)) {
        gaps.add(round, object.line, { message, missing });
      }
    }
    options.onProgress?.(counts.rounds);
  }
  if (counts.rounds === 0 && !options.allowEmpty)
    throw new UnreadableError('it is empty: no rounds, so nothing was verified');
  gaps.finish(await options.askLedger?.());
  return { ...counts, ...gaps.counts, playersRounds: gaps.playersRounds, missingReceipts: [...wanted] };
}

export function allHolds(
  { failed, chainFaults, gaps, missingReceipts }: ExportCounts,
  allowGaps: boolean,
): boolean {
  return failed === 0 && chainFaults === 0 && missingReceipts.length === 0 && (allowGaps || gaps === 0);
}
