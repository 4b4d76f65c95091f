import { JournalCheck } from '../../core/audit/journal-check.js';
import type { JournalEntry } from '../../core/audit/journal-entry.js';
import { LedgerCheck, timeOf } from '../../core/audit/ledger-check.js';
import { PlayersCheck } from '../../core/audit/players-check.js';
import { TournamentsCheck } from '../../core/audit/tournaments-check.js';
import type { Figures } from '../../core/history/figures.js';
import { FinalFault, type Report } from '../audit/report.js';
import { NO_PROGRESS, type Signed } from '../audit/state.js';
import { summaryOfCheckpoint, summaryOfHistory, summaryOfTournaments } from '../audit/summary.js';
import { grouped } from '../odds-text.js';
import { checkOpenStakes, checkSecretSeeds } from './loose-ends.js';
import type { Cut, Part, RevealedSeed } from './manifest.js';
import { ledgerOfParts, objectsOfPart } from './parts.js';
import { type ArchivePins, signedCheckpoint } from './pins.js';

interface Reading {
  folder: string;
  parts: Part[];
  cut: Cut;
  pins: ArchivePins;
  figures: Figures;
  report: Report;
}

/** Runs the checks of a first audit over the parts, and gives its summary. */
export async function readArchive({ folder, parts, cut, pins, figures, report }: Reading): Promise<string[]> {
  const { size } = pins.checkpoint;
  const onFault = (message: string): void => report.fault(message);
  const lines = ledgerOfParts(folder, parts);
  const ledger = new LedgerCheck(lines, { whole: true, hasTransfers: true, onFault, onLine: pins.onLine });
  const journal = new JournalCheck(NO_PROGRESS.journal, ledger, onFault);
  const players = new PlayersCheck(undefined, onFault);
  const tournaments = new TournamentsCheck(undefined, players, onFault);
  const bookedBefore = timeOf(cut.bookedBefore);
  let bookedEntries = cut.bookedEntries;

  const readers = {
    async journal(part: Part): Promise<void> {
      for await (const entry of objectsOfPart<JournalEntry>(folder, part)) {
        await journal.add(entry);
        pins.onTree(journal.tree);
        players.add(entry);
        tournaments.add(entry);
        if (entry.type === 'round' && entry.data) figures.add(entry.data);
        if (timeOf(entry.at) >= bookedBefore) bookedEntries = Math.min(bookedEntries, entry.index);
        if (entry.index % 100 === 0) report.progress(`entry ${grouped(entry.index)} of ${grouped(size)}`);
      }
    },
    async seeds(part: Part): Promise<void> {
      for await (const seed of objectsOfPart<RevealedSeed>(folder, part))
        journal.secretShoes.reveal(seed, seed.serverSeed);
    },
    async checkpoints(part: Part): Promise<void> {
      for await (const signed of objectsOfPart<Signed>(folder, part)) {
        const checkpoint = await signedCheckpoint(signed);
        if (checkpoint.size !== journal.tree.size || checkpoint.root !== journal.tree.root)
          throw new FinalFault(
            `the archive's entries are not those that were signed in ${part.files[0].path}`,
          );
      }
    },
  };
  try {
    for (const part of parts) if (part.kind !== 'ledger') await readers[part.kind](part);
    await ledger.readUntil();
  } finally {
    await lines.return(undefined);
  }
  ledger.reportMissing(bookedEntries);
  players.finish(cut.bookedEntries);
  tournaments.finish(cut.bookedEntries);
  checkOpenStakes(ledger, cut, report);
  checkSecretSeeds(journal.secretShoes, cut, report);
  return [
    ...summaryOfHistory('Archived', journal, ledger),
    ...summaryOfTournaments(tournaments),
    summaryOfCheckpoint(pins.checkpoint),
  ];
}
