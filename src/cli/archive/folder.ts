// A part is written aside, moved into place, and only then named in the manifest. So a kill leaves whole files only.
import { createWriteStream, openSync } from 'node:fs';
import { mkdir, readdir, rename, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { createGzip } from 'node:zlib';
import { lockFile } from '../../runtime/file-lock.js';
import { flush } from '../../runtime/flush.js';
import { BEGINNING } from '../audit/downloads.js';
import { contentsOf, measured } from './files.js';
import { MANIFEST, type Manifest, nameOfPart, type PartKind, textOfManifest } from './manifest.js';
import { ParquetTables } from './parquet/tables.js';

const LOCK = '.lock';
const ASIDE = '.incoming';
/** Each write to gzip goes to another thread and back. */
const CHARACTERS_A_WRITE = 1 << 16;

async function* ndjson(objects: AsyncIterable<object> | object[]): AsyncGenerator<string> {
  let text = '';
  for await (const object of objects) {
    text += `${JSON.stringify(object)}\n`;
    if (text.length < CHARACTERS_A_WRITE) continue;
    yield text;
    text = '';
  }
  yield text;
}

/** The manifest that is there, less an unfinished part, or that of a new archive. */
async function resume(path: string): Promise<Manifest> {
  const { manifest, unfinished } = await contentsOf(path);
  for (const file of unfinished) await rm(join(path, file));
  await rm(join(path, ASIDE), { recursive: true, force: true });
  return manifest ?? { parts: [], journal: { size: 0, subtrees: [] }, ledgerUntil: BEGINNING, owedSeeds: [] };
}

/** An archive that this process alone is adding to. */
export class ArchiveFolder {
  private readonly aside: string;

  private constructor(
    readonly path: string,
    readonly manifest: Manifest,
  ) {
    this.aside = join(path, ASIDE);
  }

  static async use(path: string, work: (folder: ArchiveFolder) => Promise<void>): Promise<void> {
    await mkdir(path, { recursive: true, mode: 0o700 });
    const names = (await readdir(path)).filter((name) => !name.startsWith('.') && name !== 'lost+found');
    if (names.length > 0 && !(await contentsOf(path)).manifest)
      throw new Error(`${path} has other files, and no archive. Give a new or empty folder`);
    const unlock = lockFile(openSync(join(path, LOCK), 'a+'));
    if (!unlock) throw new Error(`${path} is locked: another run is adding to it`);
    try {
      await work(new ArchiveFolder(path, await resume(path)));
    } finally {
      await rm(join(path, ASIDE), { recursive: true, force: true }).finally(unlock);
    }
  }

  /** Stores the manifest. The file holds either what it held or all of the new one, whenever the machine stops. */
  async save(): Promise<void> {
    await mkdir(this.aside, { recursive: true });
    await writeFile(join(this.aside, MANIFEST), textOfManifest(this.manifest), { flush: true });
    await rename(join(this.aside, MANIFEST), join(this.path, MANIFEST));
    flush(this.path);
  }

  /** `before` may refuse the part by throwing, and otherwise brings the rest of the manifest up to it. */
  async addPart(
    kind: PartKind,
    objects: (tables: ParquetTables) => AsyncIterable<object> | object[],
    before?: () => void | Promise<void>,
  ): Promise<void> {
    const name = nameOfPart(this.manifest.parts.length + 1);
    const own = `${kind}/${name}.ndjson.gz`;
    await mkdir(join(this.aside, kind), { recursive: true });
    const tables = new ParquetTables(this.aside, name);
    await pipeline(ndjson(objects(tables)), createGzip(), createWriteStream(join(this.aside, own)));
    const paths = [own, ...(await tables.close())];
    await before?.();
    const files = [];
    for (const path of paths) {
      files.push(await measured(this.aside, path));
      await this.moveIn(path);
    }
    this.manifest.parts.push({ kind, files });
    await this.save();
  }

  private async moveIn(path: string): Promise<void> {
    await mkdir(join(this.path, dirname(path)), { recursive: true });
    flush(join(this.aside, path));
    await rename(join(this.aside, path), join(this.path, path));
    for (let inner = path; inner !== '.'; inner = dirname(inner)) flush(join(this.path, dirname(inner)));
  }
}
