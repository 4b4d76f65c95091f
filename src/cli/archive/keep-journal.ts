import { attempt, checkCommitment, checkHash } from '../../core/audit/checks.js';
import { showId } from '../../core/audit/difference.js';
import { whyUnhashed } from '../../core/audit/entries-check.js';
import { type JournalEntry, leafOf, withoutNames } from '../../core/audit/journal-entry.js';
import { Frontier, leafHash } from '../../core/audit/merkle.js';
import { type ExportedRound, isLaterFormat } from '../../core/audit/receipt.js';
import { keyOfShoe } from '../../core/audit/secret-shoes.js';
import type { Audit } from '../audit/context.js';
import { journalEntries } from '../audit/downloads.js';
import type { OwedSeed } from '../audit/loose-ends.js';
import { FinalFault } from '../audit/report.js';
import { grouped } from '../odds-text.js';
import type { ArchiveFolder } from './folder.js';
import type { ParquetTables } from './parquet/tables.js';

function noteSeed(owed: Map<string, OwedSeed>, { id, sessionId, shoe }: ExportedRound): void {
  // A damaged round is kept as it is, for the audit to report.
  if (!shoe) return;
  const { number, serverSeed } = shoe;
  const key = keyOfShoe({ sessionId, number });
  if (serverSeed) owed.delete(key);
  else if (!owed.has(key)) owed.set(key, { sessionId, number, roundId: id });
}

/** The tree vouches only for an entry's hash. The service may yet put its data right, so damage is told at once. */
function whyDamaged(entry: JournalEntry): string | null {
  const { type, data } = entry;
  const fault = whyUnhashed(entry);
  if (fault || type !== 'round' || !data || isLaterFormat(data.formatVersion)) return fault;
  const why = attempt(() => checkHash(data) ?? checkCommitment(data));
  return why && `round ${showId(data.id)}: ${why}`;
}

/** Adds the entries up to `size`. A part is kept only once the signed tree is known to begin with it. */
export async function keepJournal(
  { service, checkpoints, report }: Audit,
  folder: ArchiveFolder,
  size: number,
  entriesAPart: number,
): Promise<void> {
  const { manifest } = folder;
  const tree = new Frontier(manifest.journal.size, [...manifest.journal.subtrees]);
  const owed = new Map(manifest.owedSeeds.map((shoe) => [keyOfShoe(shoe), shoe]));
  let damage: { first: string; entries: number } | undefined;

  async function* entries(to: number, tables: ParquetTables): AsyncGenerator<JournalEntry> {
    for await (const entry of journalEntries(service, tree.size, to)) {
      if (entry.index !== tree.size) break;
      tree.append(leafHash(leafOf(entry)));
      const why = whyDamaged(entry);
      if (why) (damage ??= { first: `entry ${entry.index}: ${why}`, entries: 0 }).entries++;
      if (entry.type === 'action' && entry.data) entry.data = withoutNames(entry.data);
      if (entry.type === 'round' && entry.data) {
        noteSeed(owed, entry.data);
        if (!why) tables.addRound(entry.data, entry.index);
      }
      if (entry.index % 100 === 0) report.progress(`entry ${grouped(entry.index)} of ${grouped(size)}`);
      yield entry;
    }
    if (tree.size < to) throw new FinalFault(`entry ${tree.size} is missing from the journal`);
  }

  while (tree.size < size) {
    const [from, to] = [tree.size, Math.min(size, tree.size + entriesAPart)];
    await folder.addPart(
      'journal',
      (tables) => entries(to, tables),
      async () => {
        if (!(await checkpoints.beginsWith(tree)))
          throw new FinalFault(`entries ${from} to ${to - 1} are not those that were signed`);
        manifest.journal = { size: to, subtrees: [...tree.subtrees] };
        manifest.owedSeeds = [...owed.values()];
      },
    );
    report.say(`Kept entries ${from} to ${to - 1} of ${size}`);
    if (damage)
      report.fault(
        `${damage.first}. That and ${damage.entries - 1} more are kept as found. If the service is put right, start a new archive.`,
      );
    damage = undefined;
  }
}
