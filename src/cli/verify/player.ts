import type { LedgerLine } from '../../core/audit/journal-entry.js';
import { describeAbsence, type PlayerCheck } from '../../core/audit/verify-player.js';
import type { Verdict } from './extra-check.js';

const extent = (first: LedgerLine, last: LedgerLine): string =>
  `It has the player's entries ${first.sequence} to ${last.sequence}, until ${last.createdAt}, and ends with a balance of ${last.balanceAfter}. It shows nothing of other times.`;

/** What the player's ledger says of the rounds that are not in the file. It comes after `finish`. */
export function verdictOnAbsent(check: PlayerCheck, allowGaps: boolean, hasTournaments: boolean): Verdict {
  const { absent, read, isOfOldRelease } = check;
  const missing = absent.filter(({ state }) => state === 'missing').length;
  const hasUnknown = absent.some(({ state }) => state === 'unknown');
  const advice = allowGaps
    ? 'They were accepted by --allow-gaps.'
    : 'Both exports must have the same from and to, and no other filter than the player.';
  const lines = [
    read.first && read.last && extent(read.first, read.last),
    read.others > 0 && `${read.others} entries of other players were not checked.`,
    hasTournaments &&
      "A tournament's rounds are in no ledger, so only --receipt can show that its last is there.",
    ...absent.filter(({ state }) => state !== 'missing' || !allowGaps).map(describeAbsence),
    missing > 0 && `The player's own rounds: ${missing} missing. ${advice}`,
  ];
  return {
    holds: missing === 0 || allowGaps,
    doubt: hasUnknown ? (isOfOldRelease || allowGaps ? 'accepted' : 'undecided') : undefined,
    lines: lines.filter((line) => typeof line === 'string'),
  };
}
