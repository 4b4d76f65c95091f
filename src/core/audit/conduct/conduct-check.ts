// An independent reading of who may bet what: it shares no decision with src/core/play, so that it sees a bug there.
import { playerAt, type RoundRecord } from '../../engine/record.js';
import { attempt } from '../checks.js';
import { showId } from '../difference.js';
import type { JournalEntry, LedgerLine, LoggedAction } from '../journal-entry.js';
import { nameOfRound, timeOf } from '../ledger-check.js';
import type { PlayersCheck } from '../players-check.js';
import type { ExportedRound } from '../receipt.js';
import type { Breach, OnBreach } from './breach.js';
import { Keys, type KeysProgress } from './keys.js';
import { Limits, type LimitsProgress } from './limits.js';
import { OpenRounds, type OpenRoundsProgress } from './open-rounds.js';
import { Restrictions, type RestrictionsProgress } from './restrictions.js';
import { Stakes, type StakesProgress } from './stakes.js';
import { Tables, type TablesProgress } from './tables.js';
import { NEVER } from './timing.js';
import { Tokens, type TokensProgress } from './tokens.js';

/**
 * A ledger line waits until the journal is this far past it, and so has all that was committed before the line.
 * That is more than the 3 s that a decision may age and the 4 s that its statement may take.
 */
const HOLD_MS = 8000;

/** Breaches that are remembered, so that each has one line. */
const MAX_REMEMBERED = 10_000;

export interface ConductProgress {
  restrictions: RestrictionsProgress;
  limits: LimitsProgress;
  stakes: StakesProgress;
  openRounds: OpenRoundsProgress;
  tables: TablesProgress;
  keys: KeysProgress;
  tokens: TokensProgress;
  /** The time of the last ledger line that was judged. */
  reached: number;
  /** The time of the first action with a `committedAt`. What is older may be of a release that kept no exact order. */
  orderedSince: number;
}

/**
 * Replays restrictions, limits, tables, tokens and keys, and holds each bet against them as they were at its time.
 * Give it the entries and the ledger's lines, each in order and roughly in step. By `finish`, it must have had every
 * entry that was committed before the last line.
 */
export class ConductCheck {
  readonly counts = { rounds: 0, breaches: 0 };
  private readonly restrictions: Restrictions;
  private readonly limits: Limits;
  private readonly openRounds: OpenRounds;
  private readonly stakes: Stakes;
  private readonly tables: Tables;
  private readonly keys: Keys;
  private readonly tokens: Tokens;
  private reached: number;
  private orderedSince: number;
  private held: { line: LedgerLine; time: number }[] = [];
  private judged = 0;
  private readonly reported = new Set<string>();

  constructor(
    earlier: ConductProgress | undefined,
    private readonly players: Pick<PlayersCheck, 'creationOf'>,
    private readonly onFault: OnBreach,
  ) {
    // A run with a fault saves the earlier progress again.
    const progress = structuredClone(earlier);
    this.restrictions = new Restrictions(progress?.restrictions);
    this.limits = new Limits(progress?.limits);
    this.openRounds = new OpenRounds(progress?.openRounds);
    this.stakes = new Stakes(progress?.stakes, this.limits, this.openRounds);
    this.tables = new Tables(progress?.tables);
    this.keys = new Keys(progress?.keys);
    this.tokens = new Tokens(progress?.tokens, this.keys);
    this.reached = progress?.reached ?? 0;
    this.orderedSince = progress?.orderedSince ?? NEVER;
  }

  /** Only after `finish`. */
  get progress(): ConductProgress {
    return {
      restrictions: this.restrictions.progress,
      limits: this.limits.progress,
      stakes: this.stakes.progress,
      openRounds: this.openRounds.progress,
      tables: this.tables.progress,
      keys: this.keys.progress,
      tokens: this.tokens.progress,
      reached: this.reached,
      orderedSince: this.orderedSince,
    };
  }

  get summary(): string {
    const { rounds, breaches } = this.counts;
    return `Conduct: ${rounds} rounds judged, ${breaches} ${breaches === 1 ? 'breach' : 'breaches'}`;
  }

  add({ index, type, at, data }: JournalEntry): void {
    if (data && type === 'transfer') this.tokens.addTransfer(data);
    // A malformed round fails its own checks.
    if (data && type === 'round') attempt(() => (this.addRound(data), null));
    const fault = data && type === 'action' && attempt(() => (this.addAction(data), null));
    if (fault) this.onFault(`entry ${index}: the action cannot be replayed: ${fault}`);
    this.judgeLines(timeOf(at) - HOLD_MS);
  }

  addLine(line: LedgerLine): void {
    this.held.push({ line, time: timeOf(line.createdAt) || this.reached });
  }

  /** Without the rounds under way, their tables, tokens and keys are judged when they are settled. */
  finish(underWay: Iterable<RoundRecord> = []): void {
    this.judgeLines(Infinity);
    this.openRounds.sweep(this.reached);
    for (const round of underWay) attempt(() => (this.judgeBets(round), null));
  }

  private addAction(action: LoggedAction): void {
    if (action.committedAt) this.orderedSince = Math.min(this.orderedSince, Date.parse(action.createdAt));
    this.restrictions.add(action);
    this.limits.add(action, this.reached);
    this.tables.add(action);
    this.keys.add(action);
    this.tokens.add(action);
  }

  private addRound(round: ExportedRound): void {
    const { id, seats, tournamentId, startedAt, settledAt } = round;
    this.counts.rounds++;
    // A tournament's rounds are in no ledger, and under no limit.
    if (!tournamentId) this.openRounds.settle(id, seats.length, timeOf(settledAt));
    this.judgeBets(round);
    this.report(id, seats[0].playerId, startedAt, [this.tables.judgeTerms(round)]);
  }

  private judgeBets(round: RoundRecord): void {
    for (const event of round.events) {
      if (event.type !== 'bet') continue;
      const { seat, at, tokenId, keyId } = event;
      const [playerId, time] = [playerAt(round, seat), Date.parse(at)];
      this.report(round.id, playerId, at, [
        ...this.restrictions.judge(playerId, time),
        ...this.tables.judgeBet(round, this.players.creationOf(playerId), time),
        this.tokens.judge(playerId, tokenId, time),
        keyId === undefined ? null : this.keys.judge(keyId, time),
      ]);
    }
  }

  private judgeLines(before: number): void {
    for (; this.judged < this.held.length && this.held[this.judged].time < before; this.judged++) {
      const { line, time } = this.held[this.judged];
      const { playerId, type, roundId, reference, createdAt } = line;
      this.openRounds.tidy(this.reached);
      this.reached = time;
      const breaches = this.stakes.add(line, time, time >= this.orderedSince);
      if (breaches) this.report(roundId, playerId, createdAt, breaches, reference);
      // The round may never be settled, and the entrant may never play.
      if (type === 'bet' || type === 'entry-fee')
        this.report(roundId, playerId, createdAt, this.restrictions.judge(playerId, time), reference);
    }
    if (this.judged * 2 > this.held.length) [this.held, this.judged] = [this.held.slice(this.judged), 0];
  }

  private report(
    roundId: string | null,
    playerId: string,
    at: string,
    breaches: (Breach | null)[],
    reference?: string | null,
  ): void {
    for (const breach of breaches) {
      if (!breach) continue;
      const name = roundId ? nameOfRound(roundId) : `the entry to ${showId(reference)}`;
      const key = `${name} ${playerId} ${breach.rule}`;
      if (this.reported.has(key)) continue;
      if (this.reported.size < MAX_REMEMBERED) this.reported.add(key);
      this.counts.breaches++;
      this.onFault(
        `${name} breaks the rule ${breach.rule}: at ${showId(at)}, player ${showId(playerId)} ${breach.what}`,
        roundId ?? reference,
      );
    }
  }
}
