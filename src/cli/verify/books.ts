import type { LedgerLine } from '../../core/audit/journal-entry.js';
import { ledgerLinesIn } from '../../core/audit/ledger-lines.js';
import { PeriodCheck } from '../../core/audit/verify-period.js';
import { PlayerCheck } from '../../core/audit/verify-player.js';
import { textOf } from '../file-text.js';
import type { Terminal } from '../terminal.js';
import { Digests } from './digests.js';
import { type ExtraCheck, FileError, nameOfFile, namingFile, type Verdict } from './extra-check.js';
import { verdictOnAbsent } from './player.js';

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
  {
    digest: wantedDigest,
    player,
    allowGaps = false,
  }: { digest?: string; player?: string; allowGaps?: boolean },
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
  const own = player ? new PlayerCheck(player, lines(), onFault) : undefined;
  const period = own ?? new PeriodCheck(lines(), onFault);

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
    // A player's rounds are each reported as missing.
    if (rounds === 0 && read.ofRounds > 0 && !own)
      throw new FileError(
        `${roundsFile} is empty: it has no rounds, though the ledger has stakes or payouts. ${advice}`,
      );
  }

  async function judge(rounds: number): Promise<Verdict> {
    await period.readRest();
    const digest = digests?.finish();
    if (!digest?.matches) refuseEmptyFile(rounds);
    if (own?.read.own === 0 && own.read.others > 0 && rounds > read.tournamentRounds)
      throw new FileError(
        `${nameOfFile(files.ledger)} has no entry of player ${player}. Check the id and the file`,
      );
    const { entries, openRounds, openStakes } = period.finish();
    const absent = own && verdictOnAbsent(own, allowGaps, read.tournamentRounds > 0);
    return {
      holds: faults === 0 && digest?.matches !== false && absent?.holds !== false,
      doubt: absent?.doubt,
      lines: [
        `Ledger: ${entries} entries, ${faults} faults, ${listStakes(openStakes)} at stake in ${openRounds} unsettled rounds`,
        ...(absent?.lines ?? []),
        ...(digest?.lines ?? []),
      ],
    };
  }
  let verdict: Promise<Verdict> | undefined;
  const finish = (rounds: number): Promise<Verdict> => (verdict ??= judge(rounds));

  return {
    async add(round) {
      digests?.addRound(round);
      await period.add(round);
      if (round.tournamentId) read.tournamentRounds++;
      else if (!wantedDigest) refuseEmptyFile(read.tournamentRounds + 1);
    },
    mayJoinMidway: (round) => period.mayJoinMidway(round),
    async askLedger(rounds) {
      if (!own) return undefined;
      await finish(rounds);
      return own.evidence(faults, true);
    },
    finish,
  };
}
