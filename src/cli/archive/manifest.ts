// Archives are kept for years, so this form is fixed for good. docs/archive.md specifies it.
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { TreeProgress } from '../../core/audit/entries-check.js';
import type { ShoeId } from '../../core/audit/secret-shoes.js';
import type { RoundRecord } from '../../core/engine/record.js';
import { sha256OfText } from '../../core/engine/sha256.js';
import type { OwedSeed } from '../audit/loose-ends.js';
import { FinalFault } from '../audit/report.js';
import type { Pins } from '../audit/state.js';

export const MANIFEST = 'manifest.json';
const FORMAT = 1;

export type PartKind = 'journal' | 'ledger' | 'seeds' | 'checkpoints';

export interface ArchivedFile {
  /** From the archive's folder, with forward slashes. */
  path: string;
  bytes: number;
  sha256: string;
}

/** Files that were added together. The first is the part's own, and any others are its Parquet. */
export interface Part {
  kind: PartKind;
  files: ArchivedFile[];
}

export interface RevealedSeed extends ShoeId {
  serverSeed: string;
}

/** Where the last run that finished cut a history that was still growing. An audit reads this far. */
export interface Cut {
  parts: number;
  /** Of the checkpoint in the last of those parts. */
  verifierKey: string;
  /** Those parts have every ledger entry before this time. */
  ledgerUntil: string;
  /** The ledger has the rows of the entries before this index that are dated before `bookedBefore`, if there is one. */
  bookedEntries: number;
  bookedBefore: string | null;
  /** These two are the service's word. */
  roundsUnderWay: RoundRecord[];
  shoesInUse: ShoeId[];
}

export interface Manifest extends Pins {
  parts: Part[];
  journal: TreeProgress;
  /** Every ledger entry before this time is in the parts. */
  ledgerUntil: string;
  owedSeeds: OwedSeed[];
  cut?: Cut;
}

/** Parts count from 1. */
export const nameOfPart = (number: number): string => String(number).padStart(6, '0');

/** On one line, so that nothing which changes line ends can change it. */
export function textOfManifest(archive: Manifest): string {
  const checksum = sha256OfText(JSON.stringify(archive ?? null));
  return JSON.stringify({ format: FORMAT, checksum, archive });
}

function parsed(text: string): { format?: unknown; archive: Manifest } | null {
  try {
    return JSON.parse(text) as { archive: Manifest } | null;
  } catch {
    return null;
  }
}

export async function readManifest(folder: string): Promise<Manifest> {
  const text = await readFile(join(folder, MANIFEST), 'utf8');
  const saved = parsed(text);
  if (Number(saved?.format) > FORMAT)
    throw new Error(`a later release wrote ${folder}; upgrade blackjack-service`);
  if (!saved || textOfManifest(saved.archive) !== text)
    throw new FinalFault(`${MANIFEST} has been changed or cut short`);
  return saved.archive;
}
