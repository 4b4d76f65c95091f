import { attempt } from './checks.js';
import { type Bytes, decodeFile, UnreadableError } from './decode-file.js';
import { show, showId } from './difference.js';
import { inWholeLines, JsonObjects, NEEDED_EXPORT, type NumberedObject } from './json-objects.js';
import { type ChainEnd, chainEndOf, checkChainFields, checkLink } from './link.js';
import { type ExportedRound, FORMAT_VERSIONS } from './receipt.js';
import { type VerificationStatus, verifyRound } from './verify-round.js';

export interface Finding {
  /** A `gap` is rounds missing from a session's chain, which a filtered export has honestly. */
  kind: 'round' | 'chain' | 'gap';
  line: number;
  message: string;
}

export interface ExportCounts extends Record<VerificationStatus, number> {
  rounds: number;
  chainFaults: number;
  gaps: number;
  missingReceipts: string[];
}

export interface ExportOptions {
  /** Hashes of rounds that must be in the file. */
  receipts?: string[];
  onFinding(finding: Finding): void;
  onProgress?(rounds: number): void;
}

function asRound({ line, value }: NumberedObject): ExportedRound {
  if (typeof value.formatVersion === 'number' && value.formatVersion > Math.max(...FORMAT_VERSIONS)) {
    throw new UnreadableError(
      `line ${line} is in format ${value.formatVersion}; upgrade blackjack-service to read it`,
    );
  }
  if ('formatVersion' in value || 'table' in value) return value as unknown as ExportedRound;
  let what = 'not a round';
  if ('events' in value) what = "a round without its table's rules";
  if ('balanceAfter' in value) what = 'a ledger entry';
  if ('requestId' in value) what = `an error reply (${show(value.code)})`;
  throw new UnreadableError(`line ${line} is ${what}; ${NEEDED_EXPORT}`);
}

/** Follows every session's chain through the file, keeping only each one's end. */
class Chains {
  private readonly ends = new Map<string, ChainEnd>();

  append(round: ExportedRound): Omit<Finding, 'line'> | null {
    const fault = (kind: Finding['kind'], text: string): Omit<Finding, 'line'> => ({
      kind,
      message: `session ${showId(round.sessionId)}: ${text}`,
    });
    const malformed = attempt(() => checkChainFields(round));
    if (malformed) return fault('chain', `round ${show(round.number)} cannot be followed: ${malformed}`);

    const end = this.ends.get(round.sessionId) ?? null;
    const next = (end?.number ?? 0) + 1;
    if (end && round.number < next) {
      const how =
        round.number === end.number
          ? 'is repeated'
          : `comes after round ${end.number}: out of order, or repeated`;
      return fault('chain', `round ${round.number} ${how}`);
    }
    const broken = attempt(() => {
      this.ends.set(round.sessionId, chainEndOf(round));
      return round.number > next ? null : checkLink(round, end);
    });
    if (broken) return fault('chain', `round ${round.number} does not follow on: ${broken}`);
    if (round.number === next) return null;
    return fault(
      'gap',
      `${round.number === next + 1 ? `round ${next} is` : `rounds ${next} to ${round.number - 1} are`} missing`,
    );
  }
}

/** Verifies an export as it streams past. Throws `UnreadableError` if it is not one. */
export async function verifyExport(file: Bytes, options: ExportOptions): Promise<ExportCounts> {
  const counts = { rounds: 0, verified: 0, pending: 0, stacked: 0, failed: 0, chainFaults: 0, gaps: 0 };
  const wanted = new Set(options.receipts);
  const objects = new JsonObjects();
  const chains = new Chains();

  for await (const text of inWholeLines(decodeFile(file))) {
    for (const object of objects.read(text)) {
      const round = asRound(object);
      const { status, checks } = verifyRound(round);
      counts.rounds++;
      counts[status]++;
      if (status === 'failed') {
        const reasons = checks.flatMap(({ name, ok, detail }) => (ok ? [] : `[${name}] ${detail}`));
        options.onFinding({
          kind: 'round',
          line: object.line,
          message: `round ${showId(round.id)} failed: ${reasons.join('; ')}`,
        });
      } else {
        wanted.delete(round.hash ?? '');
      }
      const fault = chains.append(round);
      if (fault) {
        counts[fault.kind === 'gap' ? 'gaps' : 'chainFaults']++;
        options.onFinding({ ...fault, line: object.line });
      }
    }
    options.onProgress?.(counts.rounds);
  }
  objects.end();
  if (counts.rounds === 0) throw new UnreadableError('it is empty: no rounds, so nothing was verified');
  return { ...counts, missingReceipts: [...wanted] };
}

export function allHolds(
  { failed, chainFaults, gaps, missingReceipts }: ExportCounts,
  allowGaps: boolean,
): boolean {
  return failed === 0 && chainFaults === 0 && missingReceipts.length === 0 && (allowGaps || gaps === 0);
}
