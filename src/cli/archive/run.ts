import { join } from 'node:path';
import { sumOver } from '../../core/analysis/sum-over.js';
import type { VerifierKey } from '../../core/audit/checkpoint.js';
import type { ShoeId } from '../../core/audit/secret-shoes.js';
import { CheckpointChain } from '../audit/checkpoint-chain.js';
import { closeBooks } from '../audit/closing.js';
import type { Audit } from '../audit/context.js';
import { checkJournalId } from '../audit/journal-id.js';
import { askForSeed, type OpenPlay, type OwedSeed, readOpenPlay } from '../audit/loose-ends.js';
import { FinalFault, type Report } from '../audit/report.js';
import type { Service } from '../audit/service.js';
import type { Signed } from '../audit/state.js';
import { summaryOfCheckpoint } from '../audit/summary.js';
import { grouped } from '../odds-text.js';
import { checkSize, filesOf } from './files.js';
import { ArchiveFolder } from './folder.js';
import { keepJournal } from './keep-journal.js';
import { keepLedger } from './keep-ledger.js';
import { MANIFEST, type RevealedSeed } from './manifest.js';

/** The most that a killed run has to download again. A part of the ledger has twice as many. */
const ENTRIES_A_PART = 50_000;

export interface ArchiveOptions {
  to: string;
  verifierKey?: VerifierKey;
  entriesAPart?: number;
}

/** Adds the seeds that have come out since their rounds were kept. Gives the shoes that are still being dealt from. */
async function keepSeeds(audit: Audit, folder: ArchiveFolder, open: OpenPlay): Promise<ShoeId[]> {
  const { manifest } = folder;
  const revealed: RevealedSeed[] = [];
  const owed: OwedSeed[] = [];
  const inUse: ShoeId[] = [];
  for (const shoe of manifest.owedSeeds) {
    const { sessionId, number } = shoe;
    const { serverSeed, fault } = await askForSeed(audit, shoe, open);
    if (serverSeed) revealed.push({ sessionId, number, serverSeed });
    else owed.push(shoe);
    if (fault) audit.report.fault(fault);
    else if (!serverSeed) inUse.push({ sessionId, number });
  }
  if (revealed.length === 0) return inUse;
  await folder.addPart(
    'seeds',
    () => revealed,
    () => void (manifest.owedSeeds = owed),
  );
  audit.report.say(`Kept ${grouped(revealed.length)} seeds that have come out`);
  return inUse;
}

/**
 * Play goes on meanwhile, so the order matters. All in the journal at `before` is in the ledger by the closing,
 * and all in the ledger by then is in the journal at `after`, or in a round that was listed as under way.
 */
async function keepWhatIsNew(audit: Audit, folder: ArchiveFolder, entriesAPart: number): Promise<void> {
  const { service, checkpoints, report } = audit;
  const { manifest } = folder;
  await checkJournalId(audit, manifest, 'archive');
  const before = await checkpoints.coveringNow();
  // A folder that cannot be written should not be found out after a long download.
  await folder.save();
  const { closedAt, completeBefore } = await closeBooks(service, before, manifest.ledgerUntil);
  const open = await readOpenPlay(service);
  const after = await checkpoints.coveringNow();
  const signed = manifest.signed as Signed;

  await keepJournal(audit, folder, after.size, entriesAPart);
  await keepLedger(audit, folder, closedAt, 2 * entriesAPart);
  const shoesInUse = await keepSeeds(audit, folder, open);
  const cutAt = (parts: number): void => {
    manifest.cut = {
      parts,
      verifierKey: signed.verifierKey,
      ledgerUntil: closedAt,
      bookedEntries: before.size,
      bookedBefore: completeBefore === Infinity ? null : new Date(completeBefore).toISOString(),
      roundsUnderWay: [...open.roundsUnderWay.values()],
      shoesInUse,
    };
  };
  const { length } = manifest.parts;
  if (manifest.cut?.parts === length && manifest.cut.verifierKey === signed.verifierKey) {
    cutAt(length);
    await folder.save();
    report.say('Nothing is new');
  } else
    await folder.addPart(
      'checkpoints',
      () => [signed],
      () => cutAt(length + 1),
    );
  report.say(summaryOfCheckpoint(after));
}

export function runArchive(service: Service, options: ArchiveOptions, report: Report): Promise<void> {
  const { to, verifierKey, entriesAPart = ENTRIES_A_PART } = options;
  return ArchiveFolder.use(to, async (folder) => {
    // Only the service can mend a lost file, so its loss is told while the service is there.
    for (const file of filesOf(folder.manifest)) {
      const fault = await checkSize(to, file);
      if (fault) report.fault(`${fault}. Put it back from a copy, or start a new archive.`);
    }
    // Nothing is kept under a checkpoint that is in doubt.
    const stopping: Report = {
      ...report,
      fault(message) {
        throw new FinalFault(message);
      },
    };
    const chainOptions = { state: join(to, MANIFEST), verifierKey };
    const checkpoints = new CheckpointChain(service, folder.manifest, chainOptions, stopping);
    await keepWhatIsNew({ service, checkpoints, report }, folder, entriesAPart);
    const files = filesOf(folder.manifest);
    const bytes = sumOver(files, (file) => file.bytes);
    report.say(`Archive: ${grouped(files.length)} files, ${grouped(bytes)} bytes`);
  });
}
