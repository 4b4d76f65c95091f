import type { LedgerLine } from '../../core/audit/journal-entry.js';
import type { Audit } from '../audit/context.js';
import { ledgerBetween } from '../audit/downloads.js';
import { grouped } from '../odds-text.js';
import type { ArchiveFolder } from './folder.js';
import type { ParquetTables } from './parquet/tables.js';

/** A ledger entry does not say whether its chips are play chips, and a row of Parquet must. */
async function sandboxPlayers({ service, report }: Audit): Promise<Set<string>> {
  report.progress('listing the players');
  const ids = new Set<string>();
  for await (const { id, sandbox } of service.list<{ id: string; sandbox: boolean }>('/v1/players'))
    if (sandbox) ids.add(id);
  return ids;
}

/** Adds the ledger up to `closedAt`. A part ends between two times, so the next can be asked for by its time. */
export async function keepLedger(
  audit: Audit,
  folder: ArchiveFolder,
  closedAt: string,
  linesAPart: number,
): Promise<void> {
  const { service, report } = audit;
  const { manifest } = folder;
  const source = ledgerBetween(service, manifest.ledgerUntil, closedAt);
  const read = async (): Promise<LedgerLine | undefined> =>
    (await source.next()).value as LedgerLine | undefined;
  try {
    let next = await read();
    const sandboxIds = next && (await sandboxPlayers(audit));
    let count = 0;

    async function* lines(tables: ParquetTables): AsyncGenerator<LedgerLine> {
      for (let time = ''; next && (count < linesAPart || next.createdAt === time); next = await read()) {
        time = next.createdAt;
        tables.addLedgerLine(next, sandboxIds?.has(next.playerId) === true);
        if (count++ % 200 === 0) report.progress(`the ledger at ${time}, up to ${closedAt}`);
        yield next;
      }
    }

    for (; next; count = 0) {
      await folder.addPart('ledger', lines, () => void (manifest.ledgerUntil = next?.createdAt ?? closedAt));
      report.say(`Kept ${grouped(count)} ledger entries, up to ${manifest.ledgerUntil}`);
    }
  } finally {
    await source.return(undefined);
  }
}
