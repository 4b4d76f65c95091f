import { execFile } from 'node:child_process';
import { promisify } from 'node:util';

/** All the data of a database on a server, as `pg_dump` writes it. */
export async function dumpOf(url) {
  return (await promisify(execFile)('pg_dump', ['--data-only', url], { maxBuffer: 2 ** 28 })).stdout;
}

/** Those of the texts that a dump holds, as they are or in the hexadecimal of a binary column. */
export const foundIn = (dump, texts) =>
  texts.filter((text) => dump.includes(text) || dump.includes(Buffer.from(text).toString('hex')));
