import fs from 'node:fs';

/** Waits until a file, or a folder's list of names, is on the disk. */
export function flush(path: string): void {
  const isFolder = fs.statSync(path).isDirectory();
  // Windows cannot open a folder.
  if (isFolder && process.platform === 'win32') return;
  const fd = fs.openSync(path, isFolder ? 'r' : 'r+');
  fs.fsyncSync(fd);
  fs.closeSync(fd);
}
