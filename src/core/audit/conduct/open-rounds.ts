// The ledger shows when a player's round begins. Only the journal shows when it ends, as a loss has no entry.
import { NEVER } from './timing.js';

interface Round {
  /** Each player's bets and side bets that the ledger has shown. */
  stakes: [playerId: string, amount: number][];
  /** The journal's bets less the ledger's. */
  betsToCome: number;
  settledAt: number;
}

export type OpenRoundsProgress = [id: string, Round][];

/** The rounds that are open at the point that the ledger has reached, or that it has yet to reach. */
export class OpenRounds {
  private readonly rounds: Map<string, Round>;
  private readonly ofPlayers = new Map<string, Set<Round>>();
  private sweepAbove = 0;

  constructor(progress?: OpenRoundsProgress) {
    this.rounds = new Map(progress);
    for (const round of this.rounds.values())
      for (const [playerId] of round.stakes) this.join(playerId, round);
  }

  get progress(): OpenRoundsProgress {
    return [...this.rounds];
  }

  settle(id: string, bets: number, time: number): void {
    const round = this.round(id);
    round.betsToCome += bets;
    round.settledAt = time;
  }

  /** Gives all that the player has now bet in the round. */
  stake(id: string, playerId: string, amount: number, isMainBet: boolean): number {
    const round = this.round(id);
    if (isMainBet) round.betsToCome--;
    const own = round.stakes.find(([other]) => other === playerId);
    if (own) return (own[1] += amount);
    round.stakes.push([playerId, amount]);
    this.join(playerId, round);
    return amount;
  }

  /** Of the rounds that the player has begun so far, those besides `id` that were not settled by `time`. */
  othersOpen(playerId: string, id: string, time: number): number {
    const own = this.rounds.get(id);
    let count = 0;
    for (const round of this.ofPlayers.get(playerId) ?? [])
      if (round !== own && round.settledAt > time) count++;
    return count;
  }

  /** Forgets what was over before `time`, once there is enough to be worth a pass. */
  tidy(time: number): void {
    if (this.rounds.size > this.sweepAbove) this.sweep(time);
  }

  sweep(time: number): void {
    for (const [id, round] of this.rounds) {
      if (round.settledAt >= time || round.betsToCome > 0) continue;
      this.rounds.delete(id);
      for (const [playerId] of round.stakes) {
        const own = this.ofPlayers.get(playerId);
        if (own?.delete(round) && own.size === 0) this.ofPlayers.delete(playerId);
      }
    }
    this.sweepAbove = this.rounds.size * 1.25 + 100;
  }

  private round(id: string): Round {
    let round = this.rounds.get(id);
    if (!round) this.rounds.set(id, (round = { stakes: [], betsToCome: 0, settledAt: NEVER }));
    return round;
  }

  private join(playerId: string, round: Round): void {
    this.ofPlayers.set(playerId, (this.ofPlayers.get(playerId) ?? new Set<Round>()).add(round));
  }
}
