import type { ExportedRound } from '../../../core/audit/receipt.js';
import { rowOf } from './column.js';
import { DailyFiles } from './daily-files.js';
import { HANDS, LEDGER, type LedgerSource, ROUNDS } from './schemas.js';

/** What was tampered with may have any shape. It gets no row, and it is the audit that reports it. */
function unlessDamaged<Rows>(read: () => Rows): Rows | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

/** The Parquet files of one part of an archive. A failed write throws. */
export class ParquetTables {
  private readonly rounds: DailyFiles;
  private readonly hands: DailyFiles;
  private readonly ledger: DailyFiles;

  constructor(folder: string, part: string) {
    this.rounds = new DailyFiles(ROUNDS, folder, part);
    this.hands = new DailyFiles(HANDS, folder, part);
    this.ledger = new DailyFiles(LEDGER, folder, part);
  }

  /** A round goes in with all its hands, or not at all. */
  addRound(round: ExportedRound, journalIndex: number): void {
    const rows = unlessDamaged(() => ({
      round: rowOf(ROUNDS, { round, journalIndex }),
      hands: round.seats.flatMap((seat) => seat.hands.map((hand) => rowOf(HANDS, { round, seat, hand }))),
    }));
    if (!rows) return;
    this.rounds.add(rows.round);
    for (const hand of rows.hands) this.hands.add(hand);
  }

  /** A line has its currency and brand, but only the journal says whether its player has play chips. */
  addLedgerLine(line: LedgerSource['line'], sandbox: boolean): void {
    const row = unlessDamaged(() => rowOf(LEDGER, { line, sandbox }));
    if (row) this.ledger.add(row);
  }

  /** Gives the paths of the files that it wrote, within the folder and with forward slashes. */
  async close(): Promise<string[]> {
    return [...(await this.rounds.close()), ...(await this.hands.close()), ...(await this.ledger.close())];
  }
}
