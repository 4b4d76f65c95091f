import { createHash } from 'node:crypto';
import { digestLine, type LedgerLine } from '../../audit/journal-entry.js';
import { ledgerLinesIn } from '../../audit/ledger-lines.js';
import { PeriodCheck } from '../../audit/verify-period.js';
import { bytesOf } from '../verdict.js';
import { type ExtraCheck, FileError, namingFile } from './extra-check.js';

/** Holds the ledger in `file` against the rounds, and both against a reconciliation's digest if there is one. */
export function booksCheck(
  file: string,
  wantedDigest: string | undefined,
  say: (line: string) => void,
  onEntry: (entries: number) => void,
): ExtraCheck {
  const digest = createHash('sha256');
  // The digest takes the rounds after the whole ledger, which is read in step with them.
  const roundHashes: string[] = [];
  let faults = 0;

  async function* lines(): AsyncGenerator<LedgerLine> {
    let entries = 0;
    try {
      for await (const line of ledgerLinesIn(bytesOf(file))) {
        if (wantedDigest) digest.update(digestLine(line));
        if (++entries % 1000 === 0) onEntry(entries);
        yield line;
      }
    } catch (error) {
      throw namingFile(file, error);
    }
  }
  const period = new PeriodCheck(lines(), (message) => {
    faults++;
    say(message);
  });

  return {
    add(round) {
      if (wantedDigest)
        roundHashes.push(typeof round.hash === 'string' && round.hash.length === 64 ? round.hash : '');
      return period.add(round);
    },
    mayJoinMidway: (round) => period.mayJoinMidway(round),
    async finish(rounds) {
      const { entries, openRounds, openStakes } = await period.finish();
      if (entries + rounds === 0 && !wantedDigest)
        throw new FileError('both files are empty, so nothing was verified');
      const lines = [
        `Ledger: ${entries} entries, ${faults} faults, ${openStakes} chips at stake in ${openRounds} unsettled rounds`,
      ];
      if (!wantedDigest) return { holds: faults === 0, lines };
      for (const hash of roundHashes) digest.update(`${hash}\n`);
      const found = digest.digest('hex');
      const verdict =
        found === wantedDigest
          ? 'matches'
          : `DIFFERS: the files give ${found}. They must have the reconciliation's from, to and sandbox.`;
      return {
        holds: faults === 0 && found === wantedDigest,
        lines: [...lines, `Digest ${wantedDigest}: ${verdict}`],
      };
    },
  };
}
