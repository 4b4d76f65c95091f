import type { OnBreach } from '../../core/audit/conduct/breach.js';
import { ConductCheck } from '../../core/audit/conduct/conduct-check.js';
import { LONGEST_COMMIT_MS } from '../../core/audit/conduct/timing.js';
import { showId } from '../../core/audit/difference.js';
import { HistoryCheck } from '../../core/audit/history-check.js';
import type { JournalEntry } from '../../core/audit/journal-entry.js';
import { timeOf } from '../../core/audit/ledger-check.js';
import { PlayersCheck } from '../../core/audit/players-check.js';
import { keyOfShoe, type SecretShoes } from '../../core/audit/secret-shoes.js';
import type { RoundRecord } from '../../core/engine/record.js';
import type { Figures } from '../../core/history/figures.js';
import { checkOpenStakes } from '../audit/loose-ends.js';
import { FinalFault, type Report } from '../audit/report.js';
import { NO_PROGRESS, type Signed } from '../audit/state.js';
import { summaryOfCheckpoint, summaryOfHistory, summaryOfTournaments } from '../audit/summary.js';
import { grouped } from '../odds-text.js';
import type { Cut, Part, RevealedSeed } from './manifest.js';
import { ledgerOfParts, objectsOfPart } from './parts.js';
import { type ArchivePins, signedCheckpoint } from './pins.js';

interface Reading {
  folder: string;
  parts: Part[];
  cut: Cut;
  pins: ArchivePins;
  figures: Figures;
  onBreach: OnBreach;
  report: Report;
}

function checkSecretSeeds(secret: SecretShoes, { shoesInUse }: Cut, report: Report): void {
  const inUse = new Set(shoesInUse.map(keyOfShoe));
  for (const shoe of secret.all)
    if (!inUse.has(keyOfShoe(shoe)))
      report.fault(
        `session ${showId(shoe.sessionId)} has retired shoe ${showId(shoe.number)}, and its seed is withheld from round ${showId(shoe.rounds[0].id)}`,
      );
}

/** Runs the checks of a first audit over the parts, and gives its summary. */
export async function readArchive(reading: Reading): Promise<string[]> {
  const { folder, parts, cut, pins, figures, onBreach, report } = reading;
  const { size } = pins.checkpoint;
  const onFault = (message: string): void => report.fault(message);
  const lines = ledgerOfParts(folder, parts);
  const booked = { entries: cut.bookedEntries, before: timeOf(cut.bookedBefore) };
  const roundsUnderWay = new Map(cut.roundsUnderWay.map((round) => [round.id, round]));
  const players = new PlayersCheck(undefined, onFault);
  const conduct = new ConductCheck(undefined, players, onBreach);
  const { onLine } = pins;
  const history = new HistoryCheck(NO_PROGRESS, {
    lines,
    booked,
    roundsUnderWay,
    players,
    conduct,
    onLine,
    onFault,
  });
  const { ledger, journal, tournaments } = history;

  const readers = {
    async journal(part: Part): Promise<void> {
      for await (const entry of objectsOfPart<JournalEntry>(folder, part)) {
        await history.add(entry);
        pins.onTree(journal.tree);
        if (entry.type === 'round' && entry.data) figures.add(entry.data);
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
    await history.finish();
  } finally {
    await lines.return(undefined);
  }
  // These rounds were listed after the books were closed, so the ledger need not have their latest stakes.
  const closing = { closedAt: cut.ledgerUntil, completeBefore: timeOf(cut.ledgerUntil) - LONGEST_COMMIT_MS };
  const findRound = (id: string): Promise<RoundRecord | null> =>
    Promise.resolve(roundsUnderWay.get(id) ?? null);
  await checkOpenStakes(findRound, ledger, closing, roundsUnderWay, report);
  checkSecretSeeds(journal.secretShoes, cut, report);
  return [
    ...summaryOfHistory('Archived', journal, ledger),
    conduct.summary,
    ...summaryOfTournaments(tournaments),
    summaryOfCheckpoint(pins.checkpoint),
    ...(history.unbooked > 0
      ? [
          `Not checked: the chips and limits of ${grouped(history.unbooked)} rounds and transfers, which the archive's ledger ends before`,
        ]
      : []),
  ];
}
