import type { VerifierKey } from '../../core/audit/checkpoint.js';
import { notesOnGaps } from '../../core/audit/gaps.js';
import { allHolds, type ExportCounts, type Finding, verifyExport } from '../../core/audit/verify-export.js';
import { textOf } from '../file-text.js';
import { progressLine } from '../progress.js';
import type { Terminal } from '../terminal.js';
import { EXIT, printable } from '../verdict.js';
import { booksCheck } from './books.js';
import { type ExtraCheck, FileError, namingFile, type Verdict } from './extra-check.js';
import { proofCheck } from './proof.js';

export interface VerifyOptions {
  receipt?: string[];
  allowGaps?: boolean;
  player?: string;
  ledger?: string;
  digest?: string;
  proof?: string;
  verifierKey?: VerifierKey;
}

const ADD_LEDGER =
  "To show that none of the player's rounds was removed, add --ledger with its GET /v1/ledger/export for the same period.";

function doubtOf({ roundsUnproved, roundsUndecided }: ExportCounts, allowGaps: boolean): Verdict['doubt'] {
  if (roundsUndecided > 0 && !allowGaps) return 'undecided';
  return roundsUnproved > 0 ? 'accepted' : undefined;
}

function conclusionOf(verdicts: Verdict[]): [line: string, exitCode: number] {
  const doubts = verdicts.map(({ doubt }) => doubt);
  if (!verdicts.every(({ holds }) => holds)) return ['FAILED', EXIT.fails];
  if (doubts.includes('undecided'))
    return [
      "UNDECIDED: no fault was found, but only the player's own ledger can account for the rounds not in the file",
      EXIT.unreadable,
    ];
  return [
    doubts.includes('accepted') ? 'OK, but it is not shown that no round was removed' : 'OK',
    EXIT.holds,
  ];
}

function adviceOnGaps({ gaps, openingGaps }: ExportCounts, { allowGaps, player }: VerifyOptions): string[] {
  if (gaps === 0) return [];
  if (allowGaps)
    return ['The gaps were accepted by --allow-gaps: this does not show that no round was removed.'];
  return [
    openingGaps > 0 && "To check a period, add the same period's ledger with --ledger.",
    player
      ? "--player accepts gaps only outside tournaments, in a session whose rounds are all the player's."
      : "If this is one player's export, --player ID with its --ledger accepts the rounds that it sat out.",
    'A filtered export has honest gaps: if this is one, --allow-gaps accepts them.',
  ].filter((line) => line !== false);
}

function summary(counts: ExportCounts, options: VerifyOptions): string[] {
  const { rounds, verified, pending, stacked, failed, chainFaults, gaps, missingReceipts } = counts;
  const { receipt = [], player, ledger } = options;
  const lines = [
    `Rounds: ${rounds} (${verified} verified, ${pending} pending, ${stacked} stacked, ${failed} failed)`,
    `Chains: ${chainFaults} faults, ${gaps} gaps`,
    ...receipt.map(
      (hash) =>
        `Receipt ${hash}: ${missingReceipts.includes(hash) ? 'MISSING: no sound round has this hash' : 'found'}`,
    ),
  ];
  if (player) {
    const unproved = counts.roundsUnproved > 0 ? `, ${counts.roundsUnproved} unaccounted for` : '';
    const satOut = ledger ? `, ${counts.roundsSatOut} sat out` : '';
    lines.push(`Player ${player}: ${counts.playersRounds} rounds played${satOut}${unproved}`);
    if (!ledger) lines.push(ADD_LEDGER);
  }
  if (pending > 0)
    lines.push('Pending rounds hold so far, but their cards cannot be checked until their shoe is retired.');
  return [...lines, ...notesOnGaps(counts), ...adviceOnGaps(counts, options)];
}

/** Without a `file`, there is only a proof to check against the receipts. */
export async function runVerify(
  terminal: Terminal,
  file: string | undefined,
  options: VerifyOptions,
): Promise<void> {
  const { receipt = [], allowGaps = false, ledger, proof, verifierKey } = options;
  const progress = progressLine(terminal);
  const read = { rounds: 0, 'ledger entries': 0 };
  const counting = (what: keyof typeof read) => (count: number) => {
    read[what] = count;
    const parts = Object.entries(read).flatMap(([name, sum]) =>
      sum > 0 ? `${sum.toLocaleString('en')} ${name}` : [],
    );
    if (parts.length > 0) progress.update(`${parts.join(' and ')} checked`);
  };
  const say = (line: string): void => {
    progress.clear();
    terminal.say(printable(line));
  };
  const onFinding = ({ kind, line, message }: Finding): void => {
    if (kind !== 'gap' || !allowGaps) say(`line ${line}: ${message}`);
  };

  try {
    const extras: ExtraCheck[] = [];
    if (file && ledger)
      extras.push(booksCheck(terminal, { rounds: file, ledger }, options, say, counting('ledger entries')));
    if (proof && verifierKey)
      extras.push(await proofCheck(terminal, proof, verifierKey, file ? [] : receipt));
    const verdicts: Verdict[] = [];
    if (file) {
      const counts = await verifyExport(textOf(file, terminal), {
        receipts: receipt,
        playerId: options.player,
        allowEmpty: Boolean(ledger) && receipt.length === 0 && !proof,
        mayJoinMidway: (round) => extras.length > 0 && extras.every((extra) => extra.mayJoinMidway(round)),
        askLedger: async () => extras.at(0)?.askLedger?.(read.rounds),
        onFinding,
        onProgress: counting('rounds'),
        async onRound(round) {
          for (const extra of extras) await extra.add(round);
        },
      }).catch((error: unknown) => {
        throw namingFile(file, error);
      });
      verdicts.push({
        holds: allHolds(counts, allowGaps),
        doubt: doubtOf(counts, allowGaps),
        lines: summary(counts, options),
      });
    }
    for (const extra of extras) verdicts.push(await extra.finish(read.rounds));
    const [conclusion, exitCode] = conclusionOf(verdicts);
    for (const line of [...verdicts.flatMap(({ lines }) => lines), conclusion]) say(line);
    terminal.host.exitCode = exitCode;
  } catch (error) {
    if (!(error instanceof FileError)) throw error;
    progress.clear();
    terminal.complain(printable(`blackjack: ${error.message}`));
    terminal.host.exitCode = EXIT.unreadable;
  }
}
