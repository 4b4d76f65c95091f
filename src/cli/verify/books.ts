import type { LedgerLine } from '../../core/audit/journal-entry.js';
import { ledgerLinesIn } from '../../core/audit/ledger-lines.js';
import { PeriodCheck } from '../../core/audit/verify-period.js';
import { textOf } from '../file-text.js';
import type { Terminal } from '../terminal.js';
import { Digests } from './digests.js';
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
  const read = { entries: 0, ofRounds: 0, tournamentRounds: 0 };
  let faults = 0;
  const onFault = (message: string): void => {
    faults++;
    say(message);
  };
  const digests = wantedDigest ? new Digests(wantedDigest, onFault) : undefined;

  async function* lines(): AsyncGenerator<LedgerLine> {
    try {
      for await (const line of ledgerLinesIn(textOf(files.ledger, terminal))) {
        digests?.addEntry(line);
        if (line.roundId !== null) read.ofRounds++;
        if (++read.entries % 1000 === 0) onEntry(read.entries);
        yield line;
      }
    } catch (error) {
      throw namingFile(files.ledger, error);
    }
  }
  const period = new PeriodCheck(lines(), onFault);

  /** A failed download leaves an empty file, which must not be held against the other. Only a digest can vouch for it. */
  function refuseEmptyFile(rounds: number): void {
    const [roundsFile, ledgerFile] = [files.rounds, files.ledger].map(nameOfFile);
    const advice = wantedDigest ? 'The digest does not match, so export the period again' : IF_HONEST;
    if (rounds === 0 && read.entries === 0)
      throw new FileError(
        `both files are empty: ${roundsFile} has no rounds, and ${ledgerFile} no entries. ${advice}`,
      );
    // A tournament's rounds need no entries.
    if (read.entries === 0 && rounds > read.tournamentRounds)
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
      digests?.addRound(round);
      await period.add(round);
      if (round.tournamentId) read.tournamentRounds++;
      else if (!wantedDigest) refuseEmptyFile(read.tournamentRounds + 1);
    },
    mayJoinMidway: (round) => period.mayJoinMidway(round),
    async finish(rounds) {
      await period.readRest();
      const digest = digests?.finish();
      if (!digest?.matches) refuseEmptyFile(rounds);
      const { entries, openRounds, openStakes } = period.finish();
      const lines = [
        `Ledger: ${entries} entries, ${faults} faults, ${listStakes(openStakes)} at stake in ${openRounds} unsettled rounds`,
      ];
      if (!digest) return { holds: faults === 0, lines };
      return { holds: faults === 0 && digest.matches, lines: [...lines, ...digest.lines] };
    },
  };
}
