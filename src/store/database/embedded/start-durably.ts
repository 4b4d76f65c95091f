import fs from 'node:fs';
import { PGlite } from '@electric-sql/pglite';

interface EmscriptenInternals {
  Module: {
    NODEFS: {
      stream_ops: { fsync: (stream: { nfd?: number }) => number };
      /** Turns Node's errors into the errno that PostgreSQL expects. */
      tryFSOperation(operation: () => void): void;
    };
  };
}

const SETTINGS = [
  'wal_sync_method=fsync',
  // A tenth of the usual sample, since play waits while it is read.
  'default_statistics_target=10',
  // Lesser messages quote rows, in which a player could spell out a crash.
  'log_min_messages=fatal',
];

const CRASH = /(?:PANIC|FATAL): +(.*)|^(Aborted.*)/;

/**
 * PostgreSQL counts on dying when it cannot write its log, and on recovering from the disk at its next start.
 * PGlite swallows that death and runs on with locks held and work half done, so the process dies in its place:
 * at once, since even a clean close would write from that state.
 */
function exitOnCrash(folder: string, line: string): boolean {
  const crash = CRASH.exec(line);
  if (!crash) return false;
  console.error(
    `blackjack: The embedded database in ${folder} stopped: ${crash[1] ?? crash[2]}. Mend that and start again.`,
  );
  process.exit(1);
}

/** As shipped, PGlite starts with fsync off (-F), and its file system ignores fsync anyway. */
export async function startDurably(folder: string): Promise<PGlite> {
  const lite = await PGlite.create({
    dataDir: folder,
    startParams: [
      ...PGlite.defaultStartParams.filter((param) => param !== '-F'),
      ...SETTINGS.flatMap((setting) => ['-c', setting]),
    ],
    onStderr: (line) => exitOnCrash(folder, line),
  });
  const { NODEFS } = (lite as unknown as EmscriptenInternals).Module;
  NODEFS.stream_ops.fsync = ({ nfd }) => {
    if (nfd !== undefined) NODEFS.tryFSOperation(() => fs.fsyncSync(nfd));
    return 0;
  };
  return lite;
}
