import type { VerifierKey } from '../../core/audit/checkpoint.js';
import { clip } from '../../core/audit/difference.js';
import { Figures } from '../../core/history/figures.js';
import { type BreachOptions, reportingBreaches } from '../audit/breaches.js';
import { figuresJson, figuresSummary } from '../audit/figures.js';
import { pinJournalId } from '../audit/journal-id.js';
import { FinalFault, type Report } from '../audit/report.js';
import { loadState, saveState, type Signed } from '../audit/state.js';
import { writeAtomically } from '../write-atomically.js';
import { checkFiles, contentsOf } from './files.js';
import { type Cut, MANIFEST, type Part } from './manifest.js';
import { objectsOfPart } from './parts.js';
import { ArchivePins } from './pins.js';
import { readArchive } from './read-archive.js';

export interface ArchiveAuditOptions extends BreachOptions {
  state: string;
  verifierKey?: VerifierKey;
  reports?: string;
}

const NEEDS_THE_SERVICE = [
  "that each player still exists, with its chips and the ledger's balance",
  "the wallets' transactions, beyond their ledger entries",
  'that tournaments are shown as the journal has them',
  'that the rounds under way and the shoes in use were as the service said',
  'the rows of the Parquet files, beyond their checksums',
];

/** The parts that the last finished run ended with, once every file is known to be as it was written. */
async function soundParts(
  folder: string,
  report: Report,
): Promise<{ journalId?: string; cut: Cut; parts: Part[]; unfinished: string[] }> {
  const { manifest, ...contents } = await contentsOf(folder);
  if (!manifest) throw new Error(`${folder} is not an archive: it has no ${MANIFEST}`);
  await checkFiles(folder, { manifest, ...contents }, report);
  if (!report.isClean()) throw new FinalFault('the archive is damaged, so its history was not read');
  const { journalId, cut, parts } = manifest;
  if (!cut) throw new Error(`no run of blackjack archive has finished in ${folder}. Run it again`);
  const later = parts.slice(cut.parts).flatMap(({ files }) => files.map(({ path }) => path));
  return { journalId, cut, parts: parts.slice(0, cut.parts), unfinished: [...later, ...contents.unfinished] };
}

async function newestCheckpoint(folder: string, parts: Part[]): Promise<Signed> {
  const last = parts.at(-1);
  if (last?.kind === 'checkpoints')
    for await (const signed of objectsOfPart<Signed>(folder, last)) return signed;
  throw new FinalFault('the archive does not end with a checkpoint');
}

export async function auditArchive(
  folder: string,
  options: ArchiveAuditOptions,
  report: Report,
): Promise<void> {
  const state = await loadState(options.state);
  const { journalId, cut, parts, unfinished } = await soundParts(folder, report);
  const otherJournal = pinJournalId(state, journalId, 'state file');
  if (otherJournal) throw new FinalFault(otherJournal);
  const pins = await ArchivePins.of(
    state,
    await newestCheckpoint(folder, parts),
    options.verifierKey,
    report,
  );
  // A file that cannot be written should not be found out after a long run.
  await saveState(options.state, state);

  const figures = new Figures(cut.roundsUnderWay);
  const onBreach = reportingBreaches(state, options, report);
  const summary = await readArchive({ folder, parts, cut, pins, figures, onBreach, report });
  pins.finish();
  await saveState(options.state, state);
  report.progress('working out the returns of best play');
  const unchecked = [
    ...NEEDS_THE_SERVICE,
    ...(pins.isBehindState
      ? ["that the state file's checkpoint, which is newer, extends the archive's"]
      : []),
    ...(unfinished.length > 0
      ? [`what an unfinished run of blackjack archive has added: ${clip(unfinished.join(', '), 500)}`]
      : []),
  ];
  for (const line of [
    ...figuresSummary(figures),
    ...summary,
    ...unchecked.map((what) => `Not checked: ${what}`),
  ])
    report.say(line);
  if (options.reports) await writeAtomically(options.reports, figuresJson(figures));
}
