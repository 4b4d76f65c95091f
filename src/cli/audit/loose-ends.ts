// What the journal cannot settle by itself is put to the service, one question each.
import { attempt, checkEntries, entriesDue } from '../../core/audit/checks.js';
import { showId } from '../../core/audit/difference.js';
import { type LedgerCheck, nameOfRound, timeOf, unaccountedFor } from '../../core/audit/ledger-check.js';
import type { SecretShoes, ShoeId } from '../../core/audit/secret-shoes.js';
import { checkWalletEntries, type RoundEntry, stakesAndPayouts } from '../../core/audit/wallet-entries.js';
import type { RoundRecord } from '../../core/engine/record.js';
import type { SessionView } from '../../core/play/view.js';
import type { Closing } from './closing.js';
import type { Audit } from './context.js';
import type { Report } from './report.js';
import type { Service } from './service.js';

export interface OpenPlay {
  /** The number of each open session's shoe. */
  shoes: Map<string, number>;
  roundsUnderWay: Map<string, RoundRecord>;
}

export async function readOpenPlay(service: Service): Promise<OpenPlay> {
  const open: OpenPlay = { shoes: new Map(), roundsUnderWay: new Map() };
  for await (const { id, shoe, round } of service.list<SessionView>('/v1/sessions', { status: 'open' })) {
    open.shoes.set(id, shoe.number);
    if (round?.settledAt === null) open.roundsUnderWay.set(round.id, round);
  }
  return open;
}

/** A shoe whose rounds were read without its seed. The service is asked for one of them. */
export interface OwedSeed extends ShoeId {
  roundId: string;
}

/** A seed may stay secret only while its session is open and still deals from that shoe. Then this gives neither. */
export async function askForSeed(
  { service, report }: Audit,
  { sessionId, number, roundId }: OwedSeed,
  open: OpenPlay,
): Promise<{ serverSeed?: string; fault?: string }> {
  if (open.shoes.get(sessionId) === number) return {};
  report.progress('asking for the seeds that have come out');
  // The session comes first: one that closes between the two questions must not look as if it kept its seed.
  const session = await service.find<SessionView>('sessions', sessionId);
  if (session?.status === 'open' && session.shoe.number === number) return {};
  const round = await service.find<RoundRecord>('rounds', roundId);
  if (round?.shoe.serverSeed) return { serverSeed: round.shoe.serverSeed };
  const why = session?.status === 'open' ? 'has changed shoe' : session ? 'is closed' : 'has been removed';
  const what = round ? `the seed of shoe ${number} is withheld from` : 'the service no longer has';
  return { fault: `session ${showId(sessionId)} ${why}, and ${what} round ${showId(roundId)}` };
}

export async function askForSeeds(audit: Audit, secret: SecretShoes, open: OpenPlay): Promise<void> {
  for (const shoe of secret.all) {
    const { serverSeed, fault } = await askForSeed(audit, { ...shoe, roundId: shoe.rounds[0].id }, open);
    if (serverSeed) secret.reveal(shoe, serverSeed);
    if (fault) audit.report.fault(fault);
  }
}

/** The stakes of a round's events before `time`. */
function stakesOf({ events, seats, tournamentId }: RoundRecord, time = Infinity): RoundEntry[] {
  const due = entriesDue({ events: events.filter(({ at }) => timeOf(at) < time), seats, tournamentId });
  return due.filter(({ type }) => type !== 'payout');
}

/** Of each player's entries in `entries`, as many as it has in `others`. */
function asManyAs(others: RoundEntry[], entries: RoundEntry[]): RoundEntry[] {
  const count = (list: RoundEntry[], id: string): number =>
    list.filter(({ playerId }) => playerId === id).length;
  return entries.filter(
    ({ playerId }, place) => count(entries.slice(0, place), playerId) < count(others, playerId),
  );
}

/**
 * Ledger entries with nothing in the journal can only be the stakes of a round that was under way at the closing.
 * The round was listed before that, and is asked for after it, so the ledger must lie between the two.
 */
export async function checkOpenStakes(
  findRound: (id: string) => Promise<RoundRecord | null>,
  ledger: LedgerCheck,
  { closedAt, completeBefore }: Closing,
  roundsUnderWay: OpenPlay['roundsUnderWay'],
  report: Report,
): Promise<void> {
  const judge = (name: string, check: () => string | null): void => {
    const fault = attempt(check);
    if (fault) report.fault(`${name} is under way, and the ledger must hold just its stakes: ${fault}`);
  };
  for (const listed of roundsUnderWay.values()) {
    const name = nameOfRound(listed.id);
    judge(name, () => {
      const owed = stakesOf(listed, completeBefore);
      return checkEntries(owed, asManyAs(owed, stakesAndPayouts(ledger.unmatched.get(name)?.found ?? [])));
    });
  }
  for (const [name, { roundId, history, found: entries }] of ledger.unmatched) {
    if (history) continue;
    judge(name, () => checkWalletEntries(entries));
    const found = stakesAndPayouts(entries);
    const listed = roundId && roundsUnderWay.get(roundId);
    if (listed && !attempt(() => checkEntries(stakesOf(listed), found))) continue;
    report.progress('asking about the rounds under way');
    const round = roundId && (await findRound(roundId));
    if (round && (round.settledAt === null || round.settledAt >= closedAt))
      judge(name, () => checkEntries(asManyAs(found, stakesOf(round)), found));
    else report.fault(unaccountedFor(name, entries));
  }
}
