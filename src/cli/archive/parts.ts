import { join } from 'node:path';
import { type FileText, UnreadableError } from '../../core/audit/decode-file.js';
import type { LedgerLine } from '../../core/audit/journal-entry.js';
import { objectsIn } from '../../core/audit/json-objects.js';
import { ledgerLinesIn } from '../../core/audit/ledger-lines.js';
import { textOf } from '../file-text.js';
import type { Part } from './manifest.js';

async function* naming<Item>(
  folder: string,
  { files: [{ path }] }: Part,
  read: (text: FileText) => AsyncIterable<Item>,
): AsyncGenerator<Item> {
  try {
    yield* read(textOf(join(folder, path)));
  } catch (error) {
    throw error instanceof UnreadableError ? new UnreadableError(`${path}: ${error.message}`) : error;
  }
}

export function objectsOfPart<Item>(folder: string, part: Part): AsyncGenerator<Item> {
  return naming(folder, part, async function* (text) {
    for await (const objects of objectsIn(text, 'a part of an archive was expected'))
      for (const { value } of objects) yield value as Item;
  });
}

export async function* ledgerOfParts(folder: string, parts: Part[]): AsyncGenerator<LedgerLine> {
  for (const part of parts) if (part.kind === 'ledger') yield* naming(folder, part, ledgerLinesIn);
}
