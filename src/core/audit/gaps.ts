import type { ChainFault } from './chains.js';
import { showId } from './difference.js';
import { timeOf } from './ledger-check.js';
import type { ExportedRound } from './receipt.js';

/** Gaps wait in memory for a sign that their session was shared. Beyond so many they are reported at once. */
const MAX_WAITING = 100_000;

/** Rounds `first` to `last` of a session, which the file lacks. */
export interface Lacking {
  sessionId: string;
  first: number;
  last: number;
  mayPrecedeFile: boolean;
}

export interface GapFinding {
  /** A `gap` is rounds missing from a session's chain, which a filtered export has honestly. The others are no faults. */
  kind: 'gap' | 'sat-out' | 'unproved';
  line: number;
  message: string;
  /** What the message says, for a reader of another language. */
  lacking: Lacking;
}

export interface GapCounts {
  /** Runs of missing rounds that nothing excuses. */
  gaps: number;
  /** Those of them that the start of a period would explain. */
  openingGaps: number;
  /** Rounds in which, by its ledger, the player had no stake. */
  roundsSatOut: number;
  /** Rounds that the player sat out or that were removed: no ledger says which. */
  roundsUnproved: number;
  /** Those of them in a session that shows no sign of having been shared. */
  roundsUndecided: number;
}

/** What the player's ledger has shown, once all the rounds were held against it. */
export interface LedgerEvidence {
  hasNoOtherRound: boolean;
  /** Only the operator says that these rounds are under way, so one that began within a gap may be what it lacks. */
  underWaySince: string[];
  /** If so, the sessions that began before the period have been excused already. */
  isOfSamePeriod: boolean;
}

interface Gap extends Omit<GapFinding, 'kind'> {
  /** When the session's round before it was settled, and when the one after it began. */
  between: [string, string];
}

interface Session {
  /** Another player bet, or seat 1 was empty, where a private game starts unless it is asked otherwise. */
  looksShared: boolean;
  /** Nobody sits out in a tournament, and no ledger has its rounds. */
  inTournament: boolean;
  /** False once it has a round without the player: an export of that player's rounds has none. */
  onlyOwnRounds: boolean;
  waiting: Gap[];
  /** Of its last two rounds. */
  settledAt: [string, string];
}

const showsSatOut = (
  { hasNoOtherRound, underWaySince }: LedgerEvidence,
  { between: [from, to] }: Gap,
): boolean => hasNoOtherRound && !underWaySince.some((time) => time >= from && time <= to);

/**
 * Says what the gaps in the sessions' chains are. Whoever made the file could have written any excuse into it,
 * so there is none unless the person checking names the player whose export it is.
 */
export class Gaps {
  readonly counts: GapCounts = {
    gaps: 0,
    openingGaps: 0,
    roundsSatOut: 0,
    roundsUnproved: 0,
    roundsUndecided: 0,
  };
  playersRounds = 0;
  private readonly sessions = new Map<string, Session>();
  private waiting = 0;
  private firstSettledAt: number | undefined;

  constructor(
    private readonly playerId: string | undefined,
    private readonly onFinding: (finding: GapFinding) => void,
  ) {}

  /** Takes each round that has passed its own checks, before any gap that leads up to it. */
  see({ sessionId, seats, settledAt, tournamentId }: ExportedRound): void {
    this.firstSettledAt ??= timeOf(settledAt);
    if (this.playerId === undefined) return;
    const session = this.sessions.get(sessionId) ?? {
      looksShared: false,
      inTournament: Boolean(tournamentId),
      onlyOwnRounds: true,
      waiting: [],
      settledAt: ['', ''],
    };
    const own = seats.filter(({ playerId }) => playerId === this.playerId).length;
    if (own > 0) this.playersRounds++;
    session.looksShared ||= own < seats.length || seats[0].seat > 1;
    session.onlyOwnRounds &&= own > 0;
    session.settledAt = [session.settledAt[1], settledAt ?? ''];
    this.sessions.set(sessionId, session);
  }

  add(
    { sessionId, shoe, startedAt }: ExportedRound,
    line: number,
    { missing, message }: Required<ChainFault>,
  ): void {
    // A shoe is committed no later than the round before is settled, so a later shoe puts that round in the file's time.
    const mayPrecedeFile = missing.first === 1 && timeOf(shoe.committedAt) < (this.firstSettledAt ?? NaN);
    const session = this.sessions.get(sessionId);
    const lacking = { sessionId, ...missing, mayPrecedeFile };
    const gap: Gap = { line, message, lacking, between: [session?.settledAt[0] ?? '', startedAt] };
    if (!session || this.waiting >= MAX_WAITING) return this.report(gap);
    session.waiting.push(gap);
    this.waiting++;
  }

  /** Any of a session's rounds, even its last, can be the one that shows another player. */
  finish(ledger?: LedgerEvidence): void {
    for (const { looksShared, inTournament, onlyOwnRounds, waiting } of this.sessions.values()) {
      for (const gap of waiting) {
        const mayOpenPeriod = gap.lacking.mayPrecedeFile && !ledger?.isOfSamePeriod;
        if (!onlyOwnRounds || (inTournament && !mayOpenPeriod)) this.report(gap);
        else if (inTournament) this.excuse(gap, ['roundsUnproved', 'roundsUndecided']);
        else if (ledger && showsSatOut(ledger, gap)) this.excuse(gap, ['roundsSatOut']);
        else
          this.excuse(
            gap,
            looksShared || ledger ? ['roundsUnproved'] : ['roundsUnproved', 'roundsUndecided'],
          );
      }
    }
  }

  private excuse({ line, lacking }: Gap, countsAs: (keyof GapCounts)[]): void {
    const { sessionId, first, last, mayPrecedeFile } = lacking;
    for (const name of countsAs) this.counts[name] += last - first + 1;
    const rounds = first === last ? `round ${first}` : `rounds ${first} to ${last}`;
    const isProved = countsAs.includes('roundsSatOut');
    const finding = isProved
      ? `the player sat out ${rounds}`
      : `the file lacks ${rounds}: sat out, or removed`;
    const otherwise = mayPrecedeFile ? ', or played before the file begins' : '';
    const message = `session ${showId(sessionId)}: ${finding}${otherwise}`;
    this.onFinding({ kind: isProved ? 'sat-out' : 'unproved', line, message, lacking });
  }

  private report({ message, line, lacking }: Gap): void {
    const { mayPrecedeFile } = lacking;
    this.counts.gaps++;
    if (mayPrecedeFile) this.counts.openingGaps++;
    const why = mayPrecedeFile ? ': the session began before the first round in the file' : '';
    this.onFinding({ kind: 'gap', line, message: message + why, lacking });
  }
}

/** What a reader should know of the gaps, whatever shows them. */
export function notesOnGaps({ openingGaps, roundsUnproved }: GapCounts): string[] {
  return [
    openingGaps > 0 &&
      'An export of one day, or of any period, lacks the first links of each session that was already under way: ' +
        'those rounds are in the period before.',
    roundsUnproved > 0 &&
      "A player's export leaves out the rounds of a shared table in which that player did not bet. Only the " +
        "player's ledger can show that none of its own is among them.",
  ].filter((note) => note !== false);
}
