import type { ConductCheck } from '../../core/audit/conduct/conduct-check.js';
import { HistoryCheck } from '../../core/audit/history-check.js';
import type { PlayersCheck } from '../../core/audit/players-check.js';
import { checkAccounts } from './accounts.js';
import { closeBooks } from './closing.js';
import type { Audit } from './context.js';
import { BEGINNING, journalEntries, ledgerBetween } from './downloads.js';
import { askForSeeds, checkOpenStakes, readOpenPlay } from './loose-ends.js';
import type { Progress } from './state.js';
import { summaryOfCheckpoint, summaryOfHistory, summaryOfTournaments } from './summary.js';
import { checkResult, checkUnsettled } from './tournaments.js';
import { WalletsAudit } from './wallets.js';

/**
 * Play goes on meanwhile, so the order matters. All in the journal at `before` is in the ledger by the closing,
 * and all in the ledger by then is in the journal at `after`, or under way. The rest is left to the next run.
 */
export async function readNew(
  audit: Audit,
  progress: Progress,
  players: PlayersCheck,
  conduct: ConductCheck,
): Promise<Progress> {
  const { service, checkpoints, report } = audit;
  const { ledgerFrom = BEGINNING } = progress;
  const before = await checkpoints.coveringNow();
  const open = await readOpenPlay(service);
  const closing = await closeBooks(service, before, ledgerFrom);
  const { closedAt } = closing;
  const after = await checkpoints.coveringNow();

  const onFault = (message: string): void => report.fault(message);
  const lines = ledgerBetween(service, ledgerFrom, closedAt);
  const wallets = new WalletsAudit(audit, { players, from: ledgerFrom, closedAt, onFault }, progress.wallets);
  const { roundsUnderWay } = open;
  const booked = { entries: before.size, before: closing.completeBefore };
  const { onLine } = wallets;
  const history = new HistoryCheck(progress, {
    lines,
    booked,
    roundsUnderWay,
    players,
    conduct,
    onLine,
    onFault,
  });
  const { ledger, journal, tournaments } = history;
  const mayGoOn = new Set(open.shoes.keys());
  try {
    for await (const entry of journalEntries(service, progress.journal.size, after.size)) {
      const { index, type, data } = entry;
      const { payments, result } = await history.add(entry);
      await wallets.add(entry, payments);
      if (result) await checkResult(audit, result, onFault);
      if (type === 'round' && data && index >= before.size) mayGoOn.add(data.sessionId);
      if (index % 100 === 0)
        report.progress(`entry ${index.toLocaleString('en')} of ${after.size.toLocaleString('en')}`);
    }
    journal.skipTo(after.size);
    if (journal.tree.root !== after.root)
      report.fault(
        `the journal's entries are not those that were signed: they give the root ${journal.tree.root}`,
      );
    await history.finish();
  } finally {
    await lines.return(undefined);
  }
  await checkUnsettled(audit, tournaments, after.size);
  await wallets.finish();
  await checkOpenStakes((id) => service.find('rounds', id), ledger, closing, roundsUnderWay, report);
  await askForSeeds(audit, journal.secretShoes, open);
  const accounts = await checkAccounts(audit, { players, size: after.size, ledger, closedAt });

  const features = [conduct.summary, ...wallets.summary, ...summaryOfTournaments(tournaments)];
  const summary = [
    ...summaryOfHistory('New', journal, ledger),
    ...features,
    `Players: ${accounts}`,
    summaryOfCheckpoint(after),
  ];
  for (const line of summary) report.say(line);
  return {
    journal: journal.progress(mayGoOn),
    ledger: ledger.progress,
    ledgerFrom: closedAt,
    wallets: wallets.progress,
    players: players.progress,
    conduct: conduct.progress,
    tournaments: tournaments.progress,
  };
}
