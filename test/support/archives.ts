import { createHash } from 'node:crypto';
import { cpSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import { blackjack } from './command.js';
import { removeFolder, temporaryFolder } from './database.js';
import { AUDITOR_KEY } from './process.js';

const sha256 = (bytes) => createHash('sha256').update(bytes).digest('hex');

/** Gives a function that names a new archive's folder, or copies an archive. Calling an archive adds to it. */
export function useArchives() {
  const parent = temporaryFolder();
  let made = 0;
  afterAll(() => removeFolder(parent));
  return (original) => {
    const folder = join(parent, `archive ${++made}`);
    if (original) cpSync(original.folder, folder, { recursive: true });
    const run = (url, ...flags) => blackjack(['archive', url, '--to', folder, ...flags], { AUDITOR_KEY });
    return Object.assign(run, { folder });
  };
}

/** The hash of each file that is not hidden, by its path. */
export const filesIn = (folder) =>
  Object.fromEntries(
    readdirSync(folder, { recursive: true })
      .filter((path) => !path.startsWith('.') && statSync(join(folder, path)).isFile())
      .map((path) => [path, sha256(readFileSync(join(folder, path)))]),
  );

// These read and write an archive by the manual, without the product's code.
export const manifestOf = (folder) => JSON.parse(readFileSync(join(folder, 'manifest.json'), 'utf8')).archive;

const linesOfPart = (folder, { files: [{ path }] }) =>
  String(gunzipSync(readFileSync(join(folder, path))))
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line));

export const linesOf = (folder, kind) =>
  manifestOf(folder).parts.flatMap((part) => (part.kind === kind ? linesOfPart(folder, part) : []));

/** Edits the lines of the first part of each kind named, or the `manifest`, and makes every checksum fit. */
export function forge(folder, { manifest: editManifest, ...edits }) {
  const archive = manifestOf(folder);
  for (const [kind, edit] of Object.entries(edits)) {
    const part = archive.parts.find((each) => each.kind === kind);
    const lines = linesOfPart(folder, part);
    edit(lines);
    const bytes = gzipSync(lines.map((line) => `${JSON.stringify(line)}\n`).join(''));
    writeFileSync(join(folder, part.files[0].path), bytes);
    Object.assign(part.files[0], { bytes: bytes.length, sha256: sha256(bytes) });
  }
  editManifest?.(archive);
  const checksum = sha256(JSON.stringify(archive));
  writeFileSync(join(folder, 'manifest.json'), JSON.stringify({ format: 1, checksum, archive }));
}
