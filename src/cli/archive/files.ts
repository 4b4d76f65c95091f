import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { readdir, stat } from 'node:fs/promises';
import { join, sep } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { showId } from '../../core/audit/difference.js';
import { FinalFault, type Report } from '../audit/report.js';
import { grouped } from '../odds-text.js';
import { type ArchivedFile, MANIFEST, type Manifest, nameOfPart, readManifest } from './manifest.js';

/** What an audit or a query of the Parquet would read. Hidden files, and a user's notes, are no part of an archive. */
const DATA_FILE =
  /^((journal|ledger|seeds|checkpoints)\/[^./][^/]*\.gz|parquet\/([^./][^/]*\/)+[^./][^/]*\.parquet)$/;

export interface Contents {
  /** Missing if the folder has no archive. */
  manifest?: Manifest;
  /** The data files that are there. */
  present: Set<string>;
  /** Those of the part that a run was adding when it stopped. */
  unfinished: string[];
}

export const filesOf = ({ parts }: Manifest): ArchivedFile[] => parts.flatMap(({ files }) => files);

export async function contentsOf(folder: string): Promise<Contents> {
  // Listed first, so that a run which goes on meanwhile shows as one unfinished part at most.
  const paths = (await readdir(folder, { recursive: true })).map((path) => path.replaceAll(sep, '/'));
  const present = new Set(paths.filter((path) => DATA_FILE.test(path)));
  if (!paths.includes(MANIFEST)) {
    if (present.size > 0) throw new FinalFault(`${MANIFEST} is missing`);
    return { present, unfinished: [] };
  }
  const manifest = await readManifest(folder);
  const next = `/${nameOfPart(manifest.parts.length + 1)}.`;
  return { manifest, present, unfinished: [...present].filter((path) => path.includes(next)) };
}

export async function measured(folder: string, path: string): Promise<ArchivedFile> {
  const hash = createHash('sha256');
  const source = createReadStream(join(folder, path));
  await pipeline(source, hash);
  return { path, bytes: source.bytesRead, sha256: hash.digest('hex') };
}

/** Gives the fault, if the file is missing or has another size. */
export async function checkSize(folder: string, { path, bytes }: ArchivedFile): Promise<string | null> {
  const found = DATA_FILE.test(path) && (await stat(join(folder, path)).catch(orIfMissing));
  if (!found) return `${showId(path)} is missing`;
  if (found.size === bytes) return null;
  const how = found.size < bytes ? 'is cut short' : 'has been changed';
  return `${showId(path)} ${how}: it has ${found.size} bytes, and had ${bytes}`;
}

function orIfMissing(error: NodeJS.ErrnoException): null {
  if (error.code === 'ENOENT' || error.code === 'ENOTDIR') return null;
  throw error;
}

/** Reports each file that is missing, changed or added. */
export async function checkFiles(
  folder: string,
  { manifest, present, unfinished }: Required<Contents>,
  report: Report,
): Promise<void> {
  const files = filesOf(manifest);
  const strangers = new Set(present);
  for (const [place, file] of files.entries()) {
    report.progress(`file ${grouped(place + 1)} of ${grouped(files.length)}`);
    strangers.delete(file.path);
    const fault = await checkSize(folder, file);
    if (fault) report.fault(fault);
    else if ((await measured(folder, file.path)).sha256 !== file.sha256)
      report.fault(`${showId(file.path)} has been changed`);
  }
  for (const path of unfinished) strangers.delete(path);
  for (const path of strangers) report.fault(`${showId(path)} is not in ${MANIFEST}`);
}
