import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { sumOver } from '../../core/analysis/sum-over.js';
import { playerAt, type RoundRecord } from '../../core/engine/record.js';
import type { SideBetType } from '../../core/engine/side-bets.js';
import type { Caller } from '../../core/identity/caller.js';
import { partyOf } from '../http/party.js';
import { type Reviewable, ReviewAccess } from '../odds/review-access.js';
import { ReviewFunds } from '../odds/review-funds.js';
import type { Mark, Mistake } from '../odds/review-mistakes.js';
import { Pace } from '../pacing/pace.js';
import { RoundsStore } from '../rounds/rounds.store.js';
import { type StoredRound, tryRecordOf } from '../rounds/stored-round.js';
import { TablesService } from '../tables/tables.service.js';
import { Marker, type Marking } from './marker.js';

/** The most rounds that one request looks at. */
export const MAX_ROUNDS = 20_000;
/** How many it reads in one step. */
export const BATCH = 100;
/** Each takes a look into the ledger. A step ends with the round that reaches this many. */
const DECISIONS_A_STEP = 200;
const MAX_REMEMBERED = 50_000;
/** More than all open requests can have in hand. */
const MAX_BEGUN = 10_000;

/** Whose seats are graded, and for whom. With no player, every seat is. */
export interface Grading {
  caller: Caller;
  playerId: string | undefined;
  signal: AbortSignal;
}

interface Stakes {
  tableId: string;
  /** On the starting hands. */
  bet: number;
  sideBets: { type: SideBetType; amount: number }[];
  net: number;
}

export interface Grade extends Stakes {
  decisions: number;
  cost: number;
  mistakes: Mistake[];
}

interface Allowed extends Reviewable {
  row: StoredRound;
  round: RoundRecord;
}

/** The `sequence` of each. */
const decisionsIn = (round: RoundRecord, playerId?: string): number[] =>
  round.events.flatMap((event) =>
    event.type === 'action' && (!playerId || playerAt(round, event.seat) === playerId) ? event.sequence : [],
  );

function* inSteps(rounds: Allowed[]): Generator<Allowed[]> {
  for (let end = 0; end < rounds.length;) {
    const first = end;
    for (let decisions = 0; end < rounds.length && decisions < DECISIONS_A_STEP; end++)
      decisions += decisionsIn(rounds[end].round).length;
    yield rounds.slice(first, end);
  }
}

function stakesOf({ tableId, seats, events }: RoundRecord, playerId: string | undefined): Stakes {
  const own = seats.filter((seat) => !playerId || seat.playerId === playerId);
  const hands = events.find((event) => event.type === 'bet')?.hands ?? 1;
  return {
    tableId,
    bet: sumOver(own, ({ bet }) => bet * hands),
    sideBets: own.flatMap(({ sideBets }) => sideBets.map(({ type, amount }) => ({ type, amount }))),
    net: sumOver(own, ({ net }) => net ?? 0),
  };
}

const gradeOf = (stakes: Stakes, marks: Mark[]): Grade => ({
  ...stakes,
  decisions: marks.length,
  cost: sumOver(marks, ({ cost }) => cost),
  mistakes: marks.flatMap(({ mistake }) => mistake ?? []),
});

/** As in a review, a player learns nothing of what another could afford. */
const whoseFunds = ({ caller, playerId }: Grading): string | undefined =>
  caller.role === 'player' ? caller.id : playerId;

const keyOf = (roundId: string, grading: Grading): string =>
  [roundId, grading.playerId, whoseFunds(grading) === grading.playerId].join();

/**
 * Grades settled rounds as their reviews do, a batch at a time. Its reads give way to play. It remembers only the
 * grades that any player who sees the round may have.
 */
@Injectable()
export class Grader {
  private readonly remembered = new LRUCache<string, Grade>({ max: MAX_REMEMBERED });
  /** The marks so far of recent rounds. They are looked up only for a caller who may review the round. */
  private readonly begun = new LRUCache<string, Mark[]>({ max: MAX_BEGUN });

  constructor(
    private readonly rounds: RoundsStore,
    private readonly access: ReviewAccess,
    private readonly funds: ReviewFunds,
    private readonly tables: TablesService,
    private readonly pace: Pace,
    private readonly marker: Marker,
  ) {}

  /** By id, of rounds that the caller can see. Those that it may not review, or that are damaged, are left out. */
  async grades(ids: string[], grading: Grading): Promise<Map<string, Grade>> {
    const { caller, playerId, signal } = grading;
    const party = partyOf(caller);
    const grades = new Map<string, Grade>();
    const recall = (id: string): boolean => {
      const grade = this.remembered.get(keyOf(id, grading));
      if (grade) grades.set(id, grade);
      return grade !== undefined;
    };
    const missing = ids.filter((id) => !recall(id));
    for (let first = 0; first < missing.length; first += BATCH) {
      // Another request may have graded some while this one waited.
      const stillMissing = (): string[] => missing.slice(first, first + BATCH).filter((id) => !recall(id));
      const batch = await this.pace.step(signal, () => this.allowed(stillMissing(), caller), party);
      for (const rounds of inSteps(batch)) {
        const markings = await this.pace.step(signal, () => this.prepare(rounds, grading), party);
        await this.marker.complete(markings, signal, party);
        for (const [index, { round, isForStaffOnly }] of rounds.entries()) {
          const grade = gradeOf(stakesOf(round, playerId), markings[index].marks);
          grades.set(round.id, grade);
          if (!isForStaffOnly) this.remembered.set(keyOf(round.id, grading), grade);
        }
      }
    }
    return grades;
  }

  private async allowed(ids: string[], caller: Caller): Promise<Allowed[]> {
    if (ids.length === 0) return [];
    const readable = (await this.rounds.withIds(ids)).flatMap((row) => {
      const round = tryRecordOf(row);
      return typeof round === 'string' ? [] : { row, round };
    });
    return (await this.access.to(readable.map(({ round }) => round)))
      .flatMap((access, index) => (access ? { ...access, ...readable[index] } : []))
      .filter(
        ({ withheldUntil, isForStaffOnly }) =>
          !withheldUntil && !(isForStaffOnly && caller.role === 'player'),
      );
  }

  private async prepare(rounds: Allowed[], grading: Grading): Promise<Marking[]> {
    const funds = await this.funds.of(
      rounds.map(({ round }) => round),
      whoseFunds(grading),
    );
    const markings: Marking[] = [];
    for (const [index, { row, round, serverSeed }] of rounds.entries()) {
      const { rules } = await this.tables.definition(row.tableId);
      const decisions = decisionsIn(round, grading.playerId);
      const key = keyOf(row.id, grading);
      const marks = this.begun.get(key) ?? [];
      this.begun.set(key, marks);
      markings.push({ job: { row, rules, serverSeed, funds: funds[index], decisions }, marks });
    }
    return markings;
  }
}
