import { Readable } from 'node:stream';
import { Injectable, type Type } from '@nestjs/common';
import { getSchemaPath } from '@nestjs/swagger';
import { Standby } from '../../store/standby/standby.js';
import type { Call } from './call.js';
import { type Cell, csvLines } from './csv.js';
import { whileClientReads } from './long-search.js';
import { choice, Optional } from './request-fields.js';
import { Slots } from './slots.js';

const MEDIA_TYPES = { ndjson: 'application/x-ndjson', csv: 'text/csv' } as const;

export class FormatQuery {
  @Optional(choice(Object.keys(MEDIA_TYPES)), 'One JSON object a line, or a spreadsheet.', {
    default: 'ndjson',
  })
  format: keyof typeof MEDIA_TYPES = 'ndjson';
}

/** A reply whose lines are each a `line`. */
export function linesOf(line: Type): Record<string, object> {
  return {
    [MEDIA_TYPES.ndjson]: {
      type: 'string',
      contentMediaType: 'application/json',
      contentSchema: { $ref: getSchemaPath(line) },
    },
  };
}

/** The reply of an export route that has a CSV form too. */
export function exportOf(line: Type): Record<string, object> {
  return { ...linesOf(line), [MEDIA_TYPES.csv]: { type: 'string' } };
}

export interface Lines<Item> {
  name: string;
  pages: AsyncIterable<Item[]>;
}

export interface Export<Item> extends Lines<Item> {
  columns: readonly string[];
  csvRows(page: Item[]): Cell[][] | Promise<Cell[][]>;
}

async function* ndjson<Item>({ pages }: Lines<Item>): AsyncGenerator<string> {
  for await (const page of pages) yield page.map((item) => `${JSON.stringify(item)}\n`).join('');
}

async function* csv<Item>(source: Export<Item>): AsyncGenerator<string> {
  // The header waits for the first page, so that a failure before it is still an ordinary error reply.
  let header: readonly string[] | undefined = source.columns;
  for await (const page of source.pages) {
    yield csvLines(await source.csvRows(page), header);
    header = undefined;
  }
  if (header) yield csvLines([], header);
}

@Injectable()
export class Exporter {
  private readonly slots = new Slots('exports', 4, 32);

  constructor(private readonly standby: Standby) {}

  /** `open` closes the books, and the pages are then read from the standby. */
  stream<Item>(call: Call, { format }: FormatQuery, open: () => Promise<Export<Item>>): Promise<Readable> {
    const onStandby = async (): Promise<Export<Item>> => {
      const source = await open();
      return { ...source, pages: this.standby.pages(source.pages) };
    };
    // Not a player's: a standby can show a revealed seed whose commit is unconfirmed, and which a failover then undoes.
    return this.send(
      call,
      format,
      call.caller.role === 'player' ? open : onStandby,
      format === 'csv' ? csv : ndjson,
    );
  }

  streamLines<Item>(call: Call, open: () => Promise<Lines<Item>>): Promise<Readable> {
    return this.send(call, 'ndjson', open, ndjson);
  }

  /** If a page fails, Fastify cuts the connection without the last chunk, so the download cannot look complete. */
  private async send<Source extends Lines<unknown>>(
    call: Call,
    format: FormatQuery['format'],
    open: () => Promise<Source>,
    write: (source: Source) => AsyncGenerator<string>,
  ): Promise<Readable> {
    this.slots.hold(call);
    const source = await open();
    call.reply
      .type(`${MEDIA_TYPES[format]}; charset=utf-8`)
      .header('content-disposition', `attachment; filename="${source.name}.${format}"`);
    if (call.request.method === 'HEAD') return Readable.from([]);
    // Node would end a reply to HTTP/1.0, which nginx speaks by default, by closing the connection, just as a crash
    // does. nginx reads chunks all the same. A length would take the whole export first, and outlast its time-out.
    call.reply.raw.useChunkedEncodingByDefault = true;
    const awaited = { ...source, pages: whileClientReads(call, source.pages) };
    return Readable.from(write(awaited), { objectMode: false });
  }
}
