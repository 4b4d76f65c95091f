// A second reading follows the first, a share in each run. When it has caught up, the two must agree.
import { JournalRecheck } from '../../core/audit/journal-check.js';
import type { JournalEntry, LedgerLine } from '../../core/audit/journal-entry.js';
import { LedgerCheck, type LedgerProgress, unaccountedFor } from '../../core/audit/ledger-check.js';
import { rootOver } from '../../core/audit/merkle.js';
import type { PlayersCheck } from '../../core/audit/players-check.js';
import { TournamentsCheck, type TournamentsProgress } from '../../core/audit/tournaments-check.js';
import type { Audit } from './context.js';
import { BEGINNING, journalEntries, ledgerBetween } from './downloads.js';
import type { Lap, Progress } from './state.js';
import { checkResult } from './tournaments.js';
import { WalletsAudit } from './wallets.js';

const RUNS_A_LAP = 20;
export const LEAST_SHARE = 10_000;

const NEW_LAP: Lap = { runs: 0, tree: { size: 0, subtrees: [] }, ledger: { wallets: [], unmatched: [] } };

export interface Rereading {
  /** The fewest entries to read. */
  leastShare: number;
  players: PlayersCheck;
  onEntry(entry: JournalEntry): void;
  onLine(line: LedgerLine): void;
  onFault(message: string): void;
}

export interface Reread {
  /** Where the next run goes on, unless the lap is over. */
  lap?: Lap;
  /** The same as the first reading's, but with digests even where release 0.2.0 did that reading. */
  ledger: LedgerProgress;
  /** Those that were unsettled where the old history ends, if this reading came that far. */
  tournaments?: TournamentsProgress;
  summary: string;
}

/** Run n of a lap reaches n twentieths of the history, so a lap ends on time however fast the history grows. */
function endOfShare({ runs, tree }: Lap, size: number, leastShare: number): number {
  return Math.min(size, Math.max(tree.size + leastShare, Math.ceil((size * (runs + 1)) / RUNS_A_LAP)));
}

/** The journal knows a round that has gone only by its hash. Its ledger entries have its id. */
async function nameRemovedRounds({ service, report }: Audit, ledger: LedgerCheck): Promise<void> {
  for (const [name, { roundId, history, found }] of ledger.unmatched)
    if (roundId && !history && !(await service.find('rounds', roundId)))
      report.fault(unaccountedFor(name, found));
}

export async function rereadShare(audit: Audit, old: Progress, rereading: Rereading): Promise<Reread> {
  const { service, checkpoints, report } = audit;
  const { lap = NEW_LAP, ledgerFrom: closedAt = BEGINNING } = old;
  const { size, subtrees, secretShoes } = old.journal;
  const [from, to] = [lap.tree.size, endOfShare(lap, size, rereading.leastShare)];
  const onFault = (message: string): void => rereading.onFault(message);
  const reading = { players: rereading.players, from: lap.ledgerFrom ?? BEGINNING, closedAt, onFault };
  const lines = ledgerBetween(service, reading.from, closedAt);
  const wallets = new WalletsAudit(audit, reading, lap.wallets);
  const onLine = (line: LedgerLine): void => {
    wallets.onLine(line);
    rereading.onLine(line);
  };
  const ledger = new LedgerCheck(lines, { whole: true, hasTransfers: true, onFault, onLine }, lap.ledger);
  const journal = new JournalRecheck(lap.tree, secretShoes, ledger, onFault);
  const tournaments = new TournamentsCheck(lap.tournaments, rereading.players, onFault);
  let ledgerFrom: string;
  try {
    for await (const entry of journalEntries(service, from, to)) {
      await journal.add(entry);
      rereading.onEntry(entry);
      const { payments, result } = tournaments.add(entry);
      await wallets.add(entry, payments);
      if (result) await checkResult(audit, result, onFault);
      if (entry.index % 100 === 0)
        report.progress(`old entry ${entry.index.toLocaleString('en')} of ${to.toLocaleString('en')}`);
    }
    journal.skipTo(to);
    if (to === size) await ledger.readUntil();
    ledgerFrom = (await ledger.peek())?.createdAt ?? closedAt;
  } finally {
    await lines.return(undefined);
  }

  const { tree } = journal;
  if (!(to === size ? tree.root === rootOver(subtrees) : await checkpoints.beginsWith(tree)))
    onFault(`entries ${from} to ${to - 1} are no longer those that were signed`);
  const summary = `Read again: ${to - from === size ? 'all' : `${to - from} of`} ${size} old entries`;
  if (to === size) {
    ledger.reportChanges(old.ledger);
    await wallets.finish();
    return { ledger: ledger.progress, tournaments: tournaments.progress, summary };
  }
  await wallets.readUntil(ledgerFrom);
  if (!report.isClean()) await nameRemovedRounds(audit, ledger);
  return {
    lap: {
      runs: lap.runs + 1,
      tree: { size: tree.size, subtrees: tree.subtrees },
      ledger: ledger.progress,
      ledgerFrom,
      wallets: wallets.progress,
      tournaments: tournaments.progress,
    },
    ledger: old.ledger,
    summary: `${summary}, from entry ${from}`,
  };
}
