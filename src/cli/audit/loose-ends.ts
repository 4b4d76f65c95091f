// What the journal cannot settle by itself is put to the service, one question each.
import { showId } from '../../audit/difference.js';
import { type LedgerCheck, listEntries } from '../../audit/ledger-check.js';
import type { SecretShoes } from '../../audit/secret-shoes.js';
import type { RoundRecord } from '../../engine/record.js';
import type { SessionView } from '../../play/view.js';
import type { Report } from './run.js';
import type { Service } from './service.js';

export interface OpenPlay {
  /** The number of each open session's shoe. */
  shoes: Map<string, number>;
  roundsUnderWay: Set<string>;
}

export async function readOpenPlay(service: Service): Promise<OpenPlay> {
  const open: OpenPlay = { shoes: new Map(), roundsUnderWay: new Set() };
  for await (const { id, shoe, round } of service.list<SessionView>('/v1/sessions', { status: 'open' })) {
    open.shoes.set(id, shoe.number);
    if (round?.settledAt === null) open.roundsUnderWay.add(round.id);
  }
  return open;
}

/** A seed may stay secret only while its session is open and still deals from that shoe. */
export async function askForSeeds(
  service: Service,
  secret: SecretShoes,
  open: OpenPlay,
  report: Report,
): Promise<void> {
  for (const shoe of secret.all) {
    const { sessionId, number, rounds } = shoe;
    if (open.shoes.get(sessionId) === number) continue;
    report.progress('asking for the seeds that have come out');
    // The session comes first: one that closes between the two questions must not look as if it kept its seed.
    const session = await service.find<SessionView>('sessions', sessionId);
    if (session?.status === 'open' && session.shoe.number === number) continue;
    const round = await service.find<RoundRecord>('rounds', rounds[0].id);
    if (round?.shoe.serverSeed) secret.reveal(shoe, round.shoe.serverSeed);
    else {
      const why =
        session?.status === 'open' ? 'has changed shoe' : session ? 'is closed' : 'has been removed';
      const what = round ? `the seed of shoe ${number} is withheld from` : 'the service no longer has';
      report.fault(`session ${showId(sessionId)} ${why}, and ${what} round ${showId(rounds[0].id)}`);
    }
  }
}

/** Ledger entries with nothing in the journal can only be the stakes of a round that was under way at `closedAt`. */
export async function explainStrayEntries(
  service: Service,
  ledger: LedgerCheck,
  closedAt: string,
  open: OpenPlay,
  report: Report,
): Promise<void> {
  for (const [name, { roundId, history, found }] of ledger.unmatched) {
    if (history) continue;
    if (roundId !== null && !found.some(({ type }) => type === 'payout')) {
      // The list is older than the closing, so a round in it may have been settled since. The next run sees to that.
      if (open.roundsUnderWay.has(roundId)) continue;
      report.progress('asking about the rounds under way');
      const round = await service.find<RoundRecord>('rounds', roundId);
      if (round && (round.settledAt === null || round.settledAt >= closedAt)) continue;
    }
    report.fault(
      `${name} has ledger entries that nothing in the journal accounts for: ${listEntries(found)}`,
    );
  }
}
