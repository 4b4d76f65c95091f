import { mkdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileWriter, ParquetWriter } from 'hyparquet-writer';
import { DAY_MS } from '../../../core/books/durations.js';
import { schemaOf, type Table, type Value } from './column.js';

/** Over all days together, so that memory does not depend on how the rows are spread over them. */
const MAX_WAITING_ROWS = 10_000;

interface DayFile {
  path: string;
  writer: ParquetWriter;
  waiting: Value[][];
}

/** One table's files of one part, a file for each day. Rows may come in any order. No file is held open. */
export class DailyFiles {
  private readonly files = new Map<number, DayFile>();
  private readonly timeColumn: number;
  private waitingRows = 0;

  constructor(
    private readonly table: Table<never>,
    private readonly folder: string,
    private readonly part: string,
  ) {
    this.timeColumn = table.columns.findIndex(([name]) => name === table.datedBy);
  }

  add(row: Value[]): void {
    const day = Math.floor(Number(row[this.timeColumn]) / DAY_MS);
    (this.files.get(day) ?? this.begin(day)).waiting.push(row);
    if (++this.waitingRows >= MAX_WAITING_ROWS) this.writeRowGroups();
  }

  /** Gives the files' paths within the folder. */
  async close(): Promise<string[]> {
    this.writeRowGroups();
    for (const { writer } of this.files.values()) await writer.finish();
    return [...this.files.values()].map(({ path }) => path).sort();
  }

  private begin(day: number): DayFile {
    const date = new Date(day * DAY_MS).toISOString().slice(0, 10);
    const path = `parquet/${this.table.name}/day=${date}/${this.part}.parquet`;
    const fullPath = join(this.folder, path);
    mkdirSync(dirname(fullPath), { recursive: true });
    const writer = new ParquetWriter({
      writer: fileWriter(fullPath),
      schema: schemaOf(this.table),
      codec: 'SNAPPY',
    });
    const file = { path, writer, waiting: [] };
    this.files.set(day, file);
    return file;
  }

  private writeRowGroups(): void {
    for (const { writer, waiting } of this.files.values()) {
      if (waiting.length === 0) continue;
      const rows = waiting.splice(0);
      const columnData = this.table.columns.map(([name], place) => ({
        name,
        data: rows.map((row) => row[place]),
      }));
      // It gives a promise only for a writer that flushes in the background, which a file's does not.
      void writer.write({ columnData, rowGroupSize: rows.length });
    }
    this.waitingRows = 0;
  }
}
