// What a player has used of any limit. It is kept for all, since a new limit counts what came before it.
import { DAY_MS, MINUTE_MS } from '../../books/durations.js';

const BREAK_MS = 30 * MINUTE_MS;

/** How far back a first reality check counts the sitting under way. */
const ENTRIES_READ_BACK = 10_000;

/** 1 January 1970 was a Thursday. */
const weekOf = (day: number): number => Math.floor((day + 3) / 7);

function monthOf(day: number): number {
  const date = new Date(day * DAY_MS);
  return date.getUTCFullYear() * 12 + date.getUTCMonth();
}

/** As a list, because a state file has one for each player. */
export type PackedUsage = number[];

export class Usage {
  constructor(
    public lastEntryAt = 0,
    public dailyLoss = 0,
    public weeklyLoss = 0,
    public monthlyLoss = 0,
    /** The earliest time that the first bet of its last round can have. */
    public lastRoundAt = 0,
    public sittingSince = 0,
    private sittingSequence = 0,
  ) {}

  get packed(): PackedUsage {
    const { lastEntryAt, dailyLoss, weeklyLoss, monthlyLoss, lastRoundAt, sittingSince } = this;
    return [lastEntryAt, dailyLoss, weeklyLoss, monthlyLoss, lastRoundAt, sittingSince, this.sittingSequence];
  }

  addEntry(time: number, loss: number): void {
    const [last, day] = [Math.floor(this.lastEntryAt / DAY_MS), Math.floor(time / DAY_MS)];
    if (day !== last) {
      this.dailyLoss = 0;
      if (weekOf(day) !== weekOf(last)) this.weeklyLoss = 0;
      if (monthOf(day) !== monthOf(last)) this.monthlyLoss = 0;
    }
    this.lastEntryAt = time;
    this.dailyLoss += loss;
    this.weeklyLoss += loss;
    this.monthlyLoss += loss;
  }

  /** The bet was made between `earliest` and `time`. Gives the most that can have passed since the last round's. */
  beginRound(earliest: number, time: number, sequence: number): number {
    const gap = time - this.lastRoundAt;
    if (gap >= BREAK_MS) [this.sittingSince, this.sittingSequence] = [time, sequence];
    this.lastRoundAt = earliest;
    return gap;
  }

  /** Whether a player who has no reality checks yet would have only a part of its sitting counted. */
  isSittingTooLong(sequence: number): boolean {
    return sequence - this.sittingSequence >= ENTRIES_READ_BACK;
  }
}
