import { ACE, TEN } from '../engine/card.js';
import { Holding, tableByHolding } from './holding.js';
import { type AllowedPlays, type Play, PLAYS, type PlayValues } from './plays.js';
import type { Showdown } from './showdown.js';

/** The hand value of each play open to a split hand; -Infinity for one that is not allowed or is sure to be worse than standing. */
type Options = Record<Exclude<Play, 'surrender'>, number>;

/**
 * Finds the best play of one hand, for the exact cards held at each step. All results are hand values
 * (see `Showdown`), and every method expects the holding's cards to be out of the unseen ones already.
 */
export class HandSolver {
  private readonly options = new Map<Holding, Options>();
  private readonly standValues = tableByHolding();
  private readonly playedOutValues = tableByHolding();

  constructor(
    readonly showdown: Showdown,
    private readonly allowed: AllowedPlays,
    /** A solver that has met every holding already. Its preferences are followed, instead of searching. */
    private readonly guide: HandSolver | null = null,
  ) {}

  /** The value of each play that the rules allow. */
  values(holding: Holding): PlayValues {
    const values: PlayValues = {};
    for (const play of PLAYS) if (this.allowed.has(holding, play)) values[play] = this.valueOf(holding, play);
    return values;
  }

  valueOf(holding: Holding, play: Play): number {
    if (play === 'stand') return this.stand(holding);
    if (play === 'surrender') return this.showdown.surrender();
    return play === 'hit' ? this.draw(holding, true) : 2 * this.draw(holding, false);
  }

  /** The value of a holding that is played to its end. */
  playedOut(holding: Holding): number {
    if (holding.total === 21) return this.stand(holding);
    const { playedOutValues, guide } = this;
    if (Number.isNaN(playedOutValues[holding.id])) {
      playedOutValues[holding.id] = guide ? this.playAsGuided(guide, holding) : this.search(holding);
    }
    return playedOutValues[holding.id];
  }

  private stand(holding: Holding): number {
    const { standValues } = this;
    if (Number.isNaN(standValues[holding.id])) standValues[holding.id] = this.showdown.stand(holding.total);
    return standValues[holding.id];
  }

  private search(holding: Holding): number {
    const { allowed } = this;
    const stand = this.stand(holding);
    const drawMayPay = this.hitCeiling(holding) > Math.min(stand, 0);
    const hit = drawMayPay && allowed.has(holding, 'hit') ? this.draw(holding, true) : -Infinity;
    const double = drawMayPay && allowed.has(holding, 'double') ? 2 * this.draw(holding, false) : -Infinity;
    const surrender = allowed.has(holding, 'surrender') ? this.showdown.surrender() : -Infinity;
    this.options.set(holding, { stand, hit, double });
    return Math.max(stand, hit, double, surrender);
  }

  private playAsGuided(guide: HandSolver, holding: Holding): number {
    const { stand, hit, double } = guide.options.get(holding)!;
    if (double > Math.max(stand, hit) && this.allowed.has(holding, 'double'))
      return 2 * this.draw(holding, false);
    return hit > stand && this.allowed.has(holding, 'hit') ? this.draw(holding, true) : this.stand(holding);
  }

  /** No less than a hit is worth: its value if every card that does not bust were to win. It prunes the search. */
  private hitCeiling(holding: Holding): number {
    const { unseen, rules, blackjackChance } = this.showdown;
    let bustChance = 0;
    for (let value = 22 - holding.hardTotal; value <= TEN; value++) bustChance += unseen.chanceOf(value);
    return (1 - bustChance) * (rules.doubleAnyCards ? 2 : 1) - bustChance + blackjackChance;
  }

  private draw(holding: Holding, playsOn: boolean): number {
    const { showdown } = this;
    const { unseen } = showdown;
    let sum = 0;
    for (let value = ACE; value <= TEN; value++) {
      const count = unseen.counts[value];
      if (count === 0) continue;
      const drawn = holding.plus(value);
      unseen.take(value);
      if (drawn === Holding.BUST) sum += count * showdown.bust();
      else sum += count * (playsOn ? this.playedOut(drawn) : this.stand(drawn));
      unseen.putBack(value);
    }
    return sum / unseen.size;
  }
}
