import { Injectable, type OnApplicationShutdown } from '@nestjs/common';
import type { Party } from '../../store/database/turns.js';
import { JobThread } from '../odds/job-thread.js';
import type { Mark, RoundToGrade } from '../odds/review-mistakes.js';
import { Queue } from '../pacing/queue.js';

const DECISIONS_A_TURN = 32;

export interface Marking {
  job: RoundToGrade;
  /** Of the job's first decisions. Requests that share the array share the work. */
  marks: Mark[];
}

const isMarked = ({ job, marks }: Marking): boolean => marks.length === job.decisions.length;

/** A turn may begin and end inside a round, since one of seven seats can have over a hundred decisions. */
function nextTurnOf(rounds: Marking[]): Marking[] {
  const turn: Marking[] = [];
  let room = DECISIONS_A_TURN;
  for (const { job, marks } of rounds) {
    const decisions = job.decisions.slice(marks.length, marks.length + room);
    if (decisions.length > 0) turn.push({ job: { ...job, decisions }, marks });
    room -= decisions.length;
  }
  return turn;
}

/** Marks decisions in short turns, staff's first. It has a thread of its own, so that no hint waits behind it. */
@Injectable()
export class Marker implements OnApplicationShutdown {
  private readonly thread = new JobThread({ inBackground: true });
  private readonly turns = new Queue();

  onApplicationShutdown(): Promise<void> {
    return this.thread.stop();
  }

  /** Adds the marks that are missing. */
  async complete(rounds: Marking[], signal: AbortSignal, party: Party): Promise<void> {
    while (!rounds.every(isMarked)) await this.turns.run(() => this.takeTurn(rounds, signal), party);
  }

  private async takeTurn(rounds: Marking[], signal: AbortSignal): Promise<void> {
    signal.throwIfAborted();
    const turn = nextTurnOf(rounds);
    if (turn.length === 0) return;
    const found = (await this.thread.run({ name: 'marks', input: turn.map(({ job }) => job) })) as Mark[][];
    for (const [index, { marks }] of turn.entries()) marks.push(...found[index]);
  }
}
