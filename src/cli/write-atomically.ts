import { rename, rm, writeFile } from 'node:fs/promises';

/** The file holds either what it held or all of `json`, whenever the machine stops. */
export async function writeAtomically(file: string, json: string): Promise<void> {
  const temporary = `${file}.${process.pid}.tmp`;
  try {
    await writeFile(temporary, `${json}\n`, { flush: true, mode: 0o600 });
    await rename(temporary, file);
  } catch (error) {
    await rm(temporary, { force: true });
    throw new Error(`cannot write ${file}: ${(error as Error).message}`, { cause: error });
  }
}
