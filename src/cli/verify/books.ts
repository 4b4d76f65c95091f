import { createHash } from 'node:crypto';
import { digestLine, type LedgerLine } from '../../core/audit/journal-entry.js';
import { ledgerLinesIn } from '../../core/audit/ledger-lines.js';
import { PeriodCheck } from '../../core/audit/verify-period.js';
import { textOf } from '../file-text.js';
import type { Terminal } from '../terminal.js';
import { type ExtraCheck, FileError, nameOfFile, namingFile } from './extra-check.js';

const IF_HONEST = "If the period had none, give its reconciliation's digest as --digest";

function listStakes(byCurrency: Map<string | null, bigint>): string {
  const sums = [...byCurrency].map(
    ([currency, sum]) => `${sum} ${currency ? `units of ${currency}` : 'chips'}`,
  );
  return sums.join(', ') || '0 chips';
}

/** Holds the ledger against the rounds, and both against a reconciliation's digest if there is one. */
export function booksCheck(
  terminal: Terminal,
  files: { rounds: string; ledger: string },
  wantedDigest: string | undefined,
  say: (line: string) => void,
  onEntry: (entries: number) => void,
): ExtraCheck {
  const digest = createHash('sha256');
  // The digest takes the rounds after the whole ledger, which is read in step with them.
  const roundHashes: string[] = [];
  const read = { entries: 0, ofRounds: 0 };
  let faults = 0;

  async function* lines(): AsyncGenerator<LedgerLine> {
    try {
      for await (const line of ledgerLinesIn(textOf(files.ledger, terminal))) {
        if (wantedDigest) digest.update(digestLine(line));
        if (line.roundId !== null) read.ofRounds++;
        if (++read.entries % 1000 === 0) onEntry(read.entries);
        yield line;
      }
    } catch (error) {
      throw namingFile(files.ledger, error);
    }
  }
  const period = new PeriodCheck(lines(), (message) => {
    faults++;
    say(message);
  });

  /** A failed download leaves an empty file, which must not be held against the other. Only a digest can vouch for it. */
  function refuseEmptyFile(rounds: number): void {
    const [roundsFile, ledgerFile] = [files.rounds, files.ledger].map(nameOfFile);
    const advice = wantedDigest ? 'The digest does not match, so export the period again' : IF_HONEST;
    if (rounds === 0 && read.entries === 0)
      throw new FileError(
        `both files are empty: ${roundsFile} has no rounds, and ${ledgerFile} no entries. ${advice}`,
      );
    if (read.entries === 0)
      throw new FileError(
        `${ledgerFile} is empty: it has no ledger entries to hold against the rounds. ${advice}`,
      );
    if (rounds === 0 && read.ofRounds > 0)
      throw new FileError(
        `${roundsFile} is empty: it has no rounds, though the ledger has stakes or payouts. ${advice}`,
      );
  }

  return {
    async add(round) {
      if (wantedDigest)
        roundHashes.push(typeof round.hash === 'string' && round.hash.length === 64 ? round.hash : '');
      await period.add(round);
      if (!wantedDigest) refuseEmptyFile(1);
    },
    mayJoinMidway: (round) => period.mayJoinMidway(round),
    async finish(rounds) {
      await period.readRest();
      for (const hash of roundHashes) digest.update(`${hash}\n`);
      const found = digest.digest('hex');
      if (found !== wantedDigest) refuseEmptyFile(rounds);
      const { entries, openRounds, openStakes } = period.finish();
      const lines = [
        `Ledger: ${entries} entries, ${faults} faults, ${listStakes(openStakes)} at stake in ${openRounds} unsettled rounds`,
      ];
      if (!wantedDigest) return { holds: faults === 0, lines };
      const verdict =
        found === wantedDigest
          ? 'matches'
          : `DIFFERS: the files give ${found}. They must have the reconciliation's from, to, sandbox and currency.`;
      return {
        holds: faults === 0 && found === wantedDigest,
        lines: [...lines, `Digest ${wantedDigest}: ${verdict}`],
      };
    },
  };
}
