import type { Checkpoint, VerifierKey } from '../../audit/checkpoint.js';
import { showId } from '../../audit/difference.js';
import { JournalCheck } from '../../audit/journal-check.js';
import type { JournalEntry } from '../../audit/journal-entry.js';
import { LedgerCheck } from '../../audit/ledger-check.js';
import { askForSeeds, explainStrayEntries, readOpenPlay } from './loose-ends.js';
import type { Service } from './service.js';
import { loadState, NO_PROGRESS, type Progress, saveState, type State } from './state.js';
import { FinalFault, Witness } from './witness.js';

const BEGINNING = '1970-01-01T00:00:00.000Z';

export interface AuditOptions {
  state: string;
  verifierKey?: VerifierKey;
  fromStart?: boolean;
}

export interface Report {
  progress(text: string): void;
  say(line: string): void;
  fault(message: string): void;
  isClean(): boolean;
}

interface Feed {
  journalId: string;
  data: JournalEntry[];
}

const justAfter = (time: string): string => new Date(Date.parse(time) + 1).toISOString();

async function checkJournalId(
  service: Service,
  state: State,
  witness: Witness,
  report: Report,
): Promise<void> {
  const { journalId } = await service.json<Feed>('/v1/journal', { from: 0, limit: 1 });
  state.journalId ??= journalId;
  if (state.journalId === journalId) return;
  report.fault(
    `the journal's id has changed from ${showId(state.journalId)} to ${showId(journalId)}. Either this is another service, or its database was restored from a backup and history was lost. Ask the operator which, keep this state file as evidence, and start a new one.`,
  );
  await witness.current();
  throw new FinalFault('the new journal was not read');
}

/**
 * Closes the books, and gives a time before which the ledger is final and holds all that has happened.
 * It is taken from the ledger's last entry, so that the auditor's clock plays no part.
 */
async function closeBooks(service: Service, { size }: Checkpoint, from: string): Promise<string> {
  const { data } = await service.json<Feed>('/v1/journal', { from: Math.max(0, size - 1), limit: 1 });
  let closedAt = data[0]?.at > from ? data[0].at : from;
  for await (const { createdAt } of service.ledger(closedAt)) closedAt = justAfter(createdAt);
  return closedAt;
}

function summary(
  { counts, secretShoes }: JournalCheck,
  ledger: LedgerCheck,
  { size, root }: Checkpoint,
): string[] {
  const { round, transfer, action, verified, pending, stacked, failed } = counts;
  const secret = secretShoes.all.flatMap(({ rounds }) => rounds.filter(({ deal }) => deal)).length;
  return [
    `New entries: ${round + transfer + action} (${round} rounds, ${transfer} transfers, ${action} actions)`,
    `New rounds: ${verified} verified, ${pending} pending, ${stacked} stacked, ${failed} failed`,
    `Pending rounds: ${secretShoes.verified} verified since, ${secret} still waiting for their seed`,
    `New ledger entries: ${ledger.entries}`,
    `Checkpoint: ${size} entries, root ${root}`,
  ];
}

/**
 * Play goes on meanwhile, so the order matters. All in the journal at `before` is in the ledger by `closedAt`,
 * and all in the ledger by then is in the journal at `after`, or under way. The rest is left to the next run.
 */
async function readNew(
  service: Service,
  witness: Witness,
  progress: Progress,
  report: Report,
): Promise<Progress> {
  const { ledgerFrom = BEGINNING } = progress;
  const before = await witness.coveringNow();
  const open = await readOpenPlay(service);
  const closedAt = await closeBooks(service, before, ledgerFrom);
  const after = await witness.coveringNow();

  const onFault = (message: string): void => report.fault(message);
  const lines = service.ledger(progress.ledgerFrom, closedAt);
  const ledger = new LedgerCheck(lines, { whole: true, hasTransfers: true, onFault }, progress.ledger);
  const journal = new JournalCheck(progress.journal, ledger, onFault);
  const mayGoOn = new Set(open.shoes.keys());
  try {
    for await (const entry of service.journal(progress.journal.size, after.size)) {
      await journal.add(entry);
      if (entry.index >= before.size && entry.type === 'round' && entry.data)
        mayGoOn.add(entry.data.sessionId);
      if (entry.index % 100 === 0)
        report.progress(`entry ${entry.index.toLocaleString('en')} of ${after.size.toLocaleString('en')}`);
    }
    journal.skipTo(after.size);
    if (journal.tree.root !== after.root)
      report.fault(
        `the journal's entries are not those that were signed: they give the root ${journal.tree.root}`,
      );
    await ledger.readUntil();
  } finally {
    await lines.return(undefined);
  }
  ledger.reportMissing(before.size);
  await explainStrayEntries(service, ledger, closedAt, open, report);
  await askForSeeds(service, journal.secretShoes, open, report);

  for (const line of summary(journal, ledger, after)) report.say(line);
  return { journal: journal.progress(mayGoOn), ledger: ledger.progress, ledgerFrom: closedAt };
}

/** A run that finds a fault keeps its checkpoint but not its progress, so the next finds the fault again. */
export async function runAudit(service: Service, options: AuditOptions, report: Report): Promise<void> {
  const state = await loadState(options.state);
  const witness = new Witness(service, state, options, report);
  const start = options.fromStart ? NO_PROGRESS : state.progress;
  try {
    await checkJournalId(service, state, witness, report);
    if (!state.signed) {
      // A file that cannot be written should not be found out after the longest run of all.
      await witness.current();
      await saveState(options.state, state);
    }
    state.progress = await readNew(service, witness, start, report);
  } catch (error) {
    if (!(error instanceof FinalFault)) throw error;
    report.fault(error.message);
  } finally {
    if (!report.isClean()) state.progress = start;
    if (state.signed) await saveState(options.state, state);
  }
}
