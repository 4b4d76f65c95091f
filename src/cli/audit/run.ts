import { ConductCheck } from '../../core/audit/conduct/conduct-check.js';
import { PlayersCheck } from '../../core/audit/players-check.js';
import { type BreachOptions, reportingBreaches } from './breaches.js';
import { type ChainOptions, CheckpointChain } from './checkpoint-chain.js';
import type { Audit } from './context.js';
import { checkJournalId } from './journal-id.js';
import { readNew } from './new-history.js';
import { LEAST_SHARE, rereadShare } from './old-history.js';
import type { Report } from './report.js';
import type { Service } from './service.js';
import { loadState, type Progress, saveState, type State } from './state.js';

export interface AuditOptions extends ChainOptions, BreachOptions {
  fromStart?: boolean;
  /** The fewest old entries that a run reads again. */
  leastShare?: number;
}

async function readHistory(audit: Audit, state: State, options: AuditOptions): Promise<Progress> {
  const { report } = audit;
  const old = state.progress;
  // A state without players or conduct learns them from the old history.
  const whole = options.fromStart || old.inDoubt || !old.players || !old.conduct;
  const players = new PlayersCheck(old.players, (message) => report.fault(message));
  const conduct = new ConductCheck(old.conduct, players, reportingBreaches(state, options, report));
  const { lap, ledger, tournaments, summary } = await rereadShare(
    audit,
    whole ? { ...old, lap: undefined } : old,
    {
      leastShare: whole ? Infinity : (options.leastShare ?? LEAST_SHARE),
      players,
      onEntry(entry) {
        if (!old.players) players.add(entry);
        // No hash covers a round's brand.
        else if (entry.type === 'round' && entry.data) players.addRound(entry.data);
        if (!old.conduct) conduct.add(entry);
      },
      onLine(line) {
        if (!old.conduct) conduct.addLine(line);
      },
      onFault(message) {
        state.progress = { ...old, inDoubt: true };
        report.fault(message);
      },
    },
  );
  const known = {
    ...old,
    ledger: report.isClean() ? ledger : old.ledger,
    tournaments: old.tournaments ?? tournaments,
  };
  const progress = await readNew(audit, known, players, conduct);
  report.say(summary);
  return { ...progress, lap };
}

/** A run that finds a fault keeps its checkpoint but not its progress, so the next finds the fault again. */
export async function runAudit(service: Service, options: AuditOptions, report: Report): Promise<void> {
  const state = await loadState(options.state);
  const audit = { service, checkpoints: new CheckpointChain(service, state, options, report), report };
  try {
    await checkJournalId(audit, state, 'state file');
    await audit.checkpoints.current();
    // A file that cannot be written should not be found out after a long run.
    await saveState(options.state, state);
    const progress = await readHistory(audit, state, options);
    if (report.isClean()) state.progress = progress;
  } finally {
    if (state.signed) await saveState(options.state, state);
  }
}
