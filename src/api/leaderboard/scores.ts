import { invalidRequest } from '../../core/problems/problem.js';

export const MAX_PLAYERS = 500_000;

export interface Score {
  readonly playerId: string;
  readonly value: bigint;
  /** How many rows were added up. With none left, the player leaves the board. */
  readonly parts: number;
}

export interface Place extends Score {
  rank: number;
}

/** The id is copied, since a slice of a long text would keep all of it alive. */
const noScore = (playerId: string): Score => ({
  playerId: Buffer.from(playerId).toString(),
  value: 0n,
  parts: 0,
});

const isAhead = (one: Score, other: Score): boolean =>
  one.value > other.value || (one.value === other.value && one.playerId < other.playerId);

const bestOf = (scores: Score[], count: number): Score[] =>
  scores.sort((one, other) => (isAhead(one, other) ? -1 : 1)).slice(0, count);

/** A value for each player, and the ranks that follow from them. */
export class Scores {
  constructor(private readonly byPlayer = new Map<string, Score>()) {}

  get size(): number {
    return this.byPlayer.size;
  }

  clone(): Scores {
    return new Scores(new Map(this.byPlayer));
  }

  add(scores: Score[]): void {
    for (const score of scores) {
      const { playerId, value, parts } = this.byPlayer.get(score.playerId) ?? noScore(score.playerId);
      if (parts + score.parts === 0) this.byPlayer.delete(playerId);
      else this.byPlayer.set(playerId, { playerId, value: value + score.value, parts: parts + score.parts });
    }
  }

  subtract(scores: Score[]): void {
    this.add(scores.map(({ playerId, value, parts }) => ({ playerId, value: -value, parts: -parts })));
  }

  leaveOut(playerIds: string[]): void {
    for (const playerId of playerIds) this.byPlayer.delete(playerId);
  }

  requireFewEnough(): void {
    if (this.size > MAX_PLAYERS)
      throw invalidRequest({
        pointer: '',
        detail: `must leave at most ${MAX_PLAYERS} players; shorten the period, or add a filter`,
      });
  }

  /** Sorts only those that may yet be among the first, since play waits meanwhile. */
  top(count: number): Place[] {
    let best: Score[] = [];
    let toBeat: Score | undefined;
    for (const score of this.byPlayer.values()) {
      if (toBeat && !isAhead(score, toBeat)) continue;
      if (best.push(score) < 2 * count) continue;
      best = bestOf(best, count);
      toBeat = best.at(-1);
    }
    best = bestOf(best, count);
    return best.map((score) => ({
      ...score,
      rank: 1 + best.findIndex(({ value }) => value === score.value),
    }));
  }

  placeOf(playerId: string): Place | undefined {
    const score = this.byPlayer.get(playerId);
    if (!score) return undefined;
    let rank = 1;
    for (const { value } of this.byPlayer.values()) if (value > score.value) rank++;
    return { ...score, rank };
  }
}
