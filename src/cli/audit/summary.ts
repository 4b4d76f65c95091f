import type { Checkpoint } from '../../core/audit/checkpoint.js';
import type { JournalCheck } from '../../core/audit/journal-check.js';
import type { LedgerCheck } from '../../core/audit/ledger-check.js';
import type { TournamentsCheck } from '../../core/audit/tournaments-check.js';

/** `which` says what was read: an audit of a service reads what is new, and one of an archive reads it all. */
export function summaryOfHistory(
  which: 'New' | 'Archived',
  { counts, secretShoes }: JournalCheck,
  ledger: LedgerCheck,
): string[] {
  const { round, transfer, action, verified, pending, stacked, failed } = counts;
  const secret = secretShoes.all.flatMap(({ rounds }) => rounds.filter(({ deal }) => deal)).length;
  return [
    `${which} entries: ${round + transfer + action} (${round} rounds, ${transfer} transfers, ${action} actions)`,
    `${which} rounds: ${verified} verified, ${pending} pending, ${stacked} stacked, ${failed} failed`,
    `Pending rounds: ${secretShoes.verified} verified since, ${secret} still waiting for their seed`,
    `${which} ledger entries: ${ledger.entries}`,
  ];
}

/** No line for a service that has none. */
export function summaryOfTournaments({
  counts: { finished, cancelled },
  unsettled,
}: TournamentsCheck): string[] {
  const line = `Tournaments: ${finished} newly finished, ${cancelled} newly cancelled, ${unsettled.size} unsettled`;
  return finished + cancelled + unsettled.size > 0 ? [line] : [];
}

export const summaryOfCheckpoint = ({ size, root }: Checkpoint): string =>
  `Checkpoint: ${size} entries, root ${root}`;
