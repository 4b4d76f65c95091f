import { hasProvenance } from '../engine/record.js';
import { attempt } from './checks.js';
import { showId } from './difference.js';
import type { LedgerEvidence } from './gaps.js';
import type { LedgerLine } from './journal-entry.js';
import type { ExportedRound } from './receipt.js';
import { PeriodCheck } from './verify-period.js';
import { listEntries } from './wallet-entries.js';

/** A round that has entries in the player's ledger, and is not in the file of rounds. */
export interface AbsentRound {
  roundId: string;
  /** `unknown` has only stakes, as a lost round and one under way both do, in a ledger that does not say which. */
  state: 'missing' | 'under way' | 'unknown';
  entries: LedgerLine[];
}

export function describeAbsence({ roundId, state, entries }: AbsentRound): string {
  const [round, listed] = [`round ${showId(roundId)}`, listEntries(entries)];
  if (state === 'missing')
    return `${round} is missing: the player's ledger has ${listed} at ${entries[0].createdAt}`;
  if (state === 'under way') return `${round} was under way when the ledger ends, with ${listed}`;
  return `${round} has only ${listed}, and was under way or has been removed. A ledger exported with playerId says which`;
}

/** Holds one player's ledger against that player's seats. It tells a round that was sat out from one that was removed. */
export class PlayerCheck extends PeriodCheck {
  readonly absent: AbsentRound[] = [];
  private hasNewRound = false;
  readonly read: { own: number; others: number; first?: LedgerLine; last?: LedgerLine };

  constructor(
    private readonly playerId: string,
    lines: AsyncIterable<LedgerLine>,
    onFault: (message: string) => void,
  ) {
    const read: PlayerCheck['read'] = { own: 0, others: 0 };
    async function* ownLines(): AsyncGenerator<LedgerLine> {
      for await (const line of lines) {
        if (line.playerId !== playerId) {
          read.others++;
          continue;
        }
        read.own++;
        read.first ??= line;
        yield (read.last = line);
      }
    }
    super(ownLines(), onFault);
    this.read = read;
  }

  /** Release 0.2.0 marked no round as under way, and gave no entry a currency. */
  get isOfOldRelease(): boolean {
    return this.read.last?.currency === undefined && !this.hasNewRound;
  }

  /** After `finish`. A ledger with a fault vouches for nothing. */
  evidence(faults: number, isOfSamePeriod: boolean): LedgerEvidence {
    const underWay = this.absent.filter(({ state }) => state === 'under way');
    return {
      hasNoOtherRound: faults === 0 && underWay.length === this.absent.length,
      underWaySince: underWay.map(({ entries }) => entries[0].createdAt),
      isOfSamePeriod,
    };
  }

  override add(round: ExportedRound): Promise<void> {
    let { events } = round;
    this.hasNewRound ||= hasProvenance(round);
    // A round of any other shape has failed its own checks.
    attempt(() => {
      const own = round.seats.filter(({ playerId }) => playerId === this.playerId).map(({ seat }) => seat);
      events = events.filter((event) => 'seat' in event && own.includes(event.seat));
      return null;
    });
    return super.add({ ...round, events });
  }

  protected override accountFor(roundId: string, entries: LedgerLine[], onlyStakes: boolean): boolean {
    let state: AbsentRound['state'] = 'missing';
    if (onlyStakes && entries.every(({ roundUnderWay }) => roundUnderWay === true)) state = 'under way';
    else if (onlyStakes && (this.isOfOldRelease || this.read.others > 0)) state = 'unknown';
    this.absent.push({ roundId, state, entries });
    return state !== 'missing';
  }
}
