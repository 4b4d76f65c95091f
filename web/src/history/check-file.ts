import type { BlackjackClient } from 'blackjack-service/client';
import { textOfFile, UnreadableError } from '../../../src/core/audit/decode-file.js';
import type { LedgerEvidence } from '../../../src/core/audit/gaps.js';
import type { LedgerLine } from '../../../src/core/audit/journal-entry.js';
import { timeOf } from '../../../src/core/audit/ledger-check.js';
import { ledgerLinesIn } from '../../../src/core/audit/ledger-lines.js';
import { type ExportCounts, type Finding, verifyExport } from '../../../src/core/audit/verify-export.js';
import { type AbsentRound, PlayerCheck } from '../../../src/core/audit/verify-player.js';
import { unlessMissing } from '../shell/service.js';
import { t } from '../words/language.js';
import { download } from './download.js';
import { getRound } from './get-round.js';

export const FINDINGS_KEPT = 50;
const MOST_LOOKED_UP = 20;

export interface Sources {
  rounds: File;
  playerId?: string;
  /** That player's, for the same period. Without it, the whole ledger is fetched if there is a `client`. */
  ledger?: File;
  client?: BlackjackClient;
}

export interface LedgerResult {
  entries: number;
  faults: string[];
  absent: AbsentRound[];
  /** The player's rounds from before or after the file's, which an export of a period lacks honestly. */
  outside: AbsentRound[];
}

export interface FileResult {
  name: string;
  counts: ExportCounts;
  faults: Finding[];
  gaps: Finding[];
  excused: Finding[];
  ledger?: LedgerResult;
}

/** The `cause` says why, in English. */
export class UnreadableFile extends Error {
  constructor(
    { name }: File,
    override readonly cause: Error,
  ) {
    super(t('verify.unreadable', { name }));
  }
}

function naming(file: File, error: unknown): unknown {
  return error instanceof UnreadableError ? new UnreadableFile(file, error) : error;
}

async function* linesOf(ledger: File): AsyncGenerator<LedgerLine> {
  try {
    yield* ledgerLinesIn(textOfFile(ledger));
  } catch (error) {
    throw naming(ledger, error);
  }
}

async function fetchLedger({ api }: BlackjackClient, playerId: string): Promise<File> {
  const reply = api.GET('/v1/ledger/export', { params: { query: { playerId } }, parseAs: 'blob' });
  return new File([await download(reply)], t('verify.theLedger'));
}

/** Of the rounds that only a whole ledger has, those that the service still has, and settled outside the file's time. */
async function outsideOf(
  client: BlackjackClient,
  absent: AbsentRound[],
  isInFilesTime: (time: unknown) => boolean,
): Promise<AbsentRound[]> {
  const seemsInside = ({ entries }: AbsentRound): boolean => isInFilesTime(entries.at(-1)?.createdAt);
  const missing = absent.filter(({ state }) => state === 'missing').reverse();
  const outside = new Set(missing.filter((round) => !seemsInside(round)));
  // A lost round's entries do not say when it was settled.
  for (const round of [...missing.filter(seemsInside), ...outside].slice(0, MOST_LOOKED_UP)) {
    const found = await getRound(client, round.roundId).catch(unlessMissing);
    if (found && !isInFilesTime(found.settledAt)) outside.add(round);
    else outside.delete(round);
  }
  return [...outside];
}

export async function checkFile(sources: Sources, onProgress: (rounds: number) => void): Promise<FileResult> {
  const { rounds, playerId, ledger: chosen, client } = sources;
  const found: Omit<FileResult, 'name' | 'counts'> = { faults: [], gaps: [], excused: [] };
  const { faults, gaps, excused } = found;
  const lists = { round: faults, chain: faults, gap: gaps, 'sat-out': excused, unproved: excused };
  const onFinding = (finding: Finding): void => {
    const list = lists[finding.kind];
    if (list.length < FINDINGS_KEPT) list.push(finding);
  };

  const ledger = playerId && (chosen ?? (client && (await fetchLedger(client, playerId))));
  const ledgerFaults: string[] = [];
  const own = ledger
    ? new PlayerCheck(playerId, linesOf(ledger), (fault) => ledgerFaults.push(fault))
    : undefined;
  let [first, last] = [Infinity, -Infinity];
  const isInFilesTime = (time: unknown): boolean => timeOf(time) >= first && timeOf(time) <= last;

  async function askLedger(): Promise<LedgerEvidence | undefined> {
    if (!own) return undefined;
    await own.readRest();
    if (own.read.own === 0 && (own.read.others > 0 || ledgerFaults.length > 0))
      throw new Error(t('verify.othersLedger'));
    const { entries } = own.finish();
    const outside = new Set(!chosen && client ? await outsideOf(client, own.absent, isInFilesTime) : []);
    const absent = own.absent.filter((round) => !outside.has(round));
    found.ledger = { entries, faults: ledgerFaults, absent, outside: [...outside] };
    return own.evidence(ledgerFaults.length, Boolean(chosen));
  }

  try {
    const counts = await verifyExport(textOfFile(rounds), {
      playerId,
      allowEmpty: Boolean(own && chosen),
      mayJoinMidway: (round) => Boolean(chosen && own?.mayJoinMidway(round)),
      askLedger,
      onFinding,
      onProgress,
      async onRound(round) {
        const settledAt = timeOf(round.settledAt);
        if (settledAt < first) first = settledAt;
        if (settledAt > last) last = settledAt;
        await own?.add(round);
      },
    });
    if (counts.rounds === 0 && found.ledger?.entries === 0) throw new UnreadableError('it is empty');
    return { name: rounds.name, counts, ...found };
  } catch (error) {
    throw naming(rounds, error);
  }
}
