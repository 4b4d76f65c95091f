import { ACE, TEN } from '../engine/card.js';
import { variantOf } from '../engine/variants/index.js';
import { type HandTerms, ONE_FREE_BET, type Play, PLAYS, type PlayValues } from './hand-terms.js';
import { Holding, ID_LIMIT, tableByHolding } from './holding.js';
import type { Showdown } from './showdown.js';

/** The bits of what a guide passes on about a holding. */
const [SEARCHED, DOUBLE_IS_BEST, HIT_BEATS_STAND, RESCUE_BEATS_STAND] = [1, 2, 4, 8];

/**
 * Finds the best play of one hand, for the exact cards held at each step. All results are hand values
 * (see `Showdown`), and every method expects the holding's cards to be out of the unseen ones already.
 */
export class HandSolver {
  private readonly preferences = new Uint8Array(ID_LIMIT);
  private readonly playedOutValues = tableByHolding();
  private readonly doubledSolvers = new Map<HandTerms, HandSolver>();
  private freeSolver: HandSolver | undefined;

  constructor(
    readonly showdown: Showdown,
    readonly terms: HandTerms,
    /** A solver that has met every holding already. Its preferences are followed, instead of searching. */
    private readonly guide: HandSolver | null = null,
  ) {}

  /** The solver of the same hand, were its stake the house's. */
  get free(): HandSolver {
    if (this.terms.stake.bet === 0) return this;
    return (this.freeSolver ??= new HandSolver(this.showdown, this.terms.with({ stake: ONE_FREE_BET })));
  }

  /** The solver of the hand that doubling `holding` makes. */
  doubled(holding: Holding): HandSolver {
    const terms = this.terms.afterDouble(holding);
    let solver = this.doubledSolvers.get(terms);
    if (!solver) {
      solver = new HandSolver(this.showdown, terms, this.guide?.doubled(holding));
      this.doubledSolvers.set(terms, solver);
    }
    return solver;
  }

  /** The value of each play that the rules allow. */
  values(holding: Holding): PlayValues {
    const values: PlayValues = {};
    for (const play of PLAYS)
      if (this.terms.allows(holding, play)) values[play] = this.valueOf(holding, play);
    return values;
  }

  valueOf(holding: Holding, play: Play): number {
    if (play === 'stand') return this.stand(holding);
    if (play === 'hit') return this.draw(holding);
    return play === 'double' ? this.doubled(holding).draw(holding) : this.showdown.giveUp(this.terms.stake);
  }

  /** The value of a holding that is played to its end. */
  playedOut(holding: Holding): number {
    const { playedOutValues, guide } = this;
    const { id } = holding;
    if (!Number.isNaN(playedOutValues[id])) return playedOutValues[id];
    if (this.terms.endsOn(holding)) return (playedOutValues[id] = this.stand(holding));
    return (playedOutValues[id] = guide ? this.playAsGuided(guide, holding) : this.search(holding));
  }

  private stand(holding: Holding): number {
    const { showdown, terms } = this;
    const { stake } = terms;
    const sureWin = terms.sureWin(holding);
    if (sureWin === null) return showdown.stand(holding, stake);
    return showdown.decided(sureWin * (stake.bet + stake.freeBet), stake);
  }

  private search(holding: Holding): number {
    const stand = this.stand(holding);
    const surrender = this.valueIfAllowed(holding, 'surrender');
    const rescue = this.valueIfAllowed(holding, 'rescue');
    const drawMayPay = this.hitCeiling(holding) > Math.min(stand, 0);
    const double = drawMayPay ? this.valueIfAllowed(holding, 'double') : -Infinity;
    const hit = drawMayPay ? this.valueIfAllowed(holding, 'hit') : -Infinity;
    this.preferences[holding.id] =
      SEARCHED |
      (double > Math.max(stand, hit, rescue) ? DOUBLE_IS_BEST : 0) |
      (hit > stand ? HIT_BEATS_STAND : 0) |
      (rescue > stand ? RESCUE_BEATS_STAND : 0);
    return Math.max(stand, hit, double, surrender, rescue);
  }

  private valueIfAllowed(holding: Holding, play: Play): number {
    return this.terms.allows(holding, play) ? this.valueOf(holding, play) : -Infinity;
  }

  private playAsGuided(guide: HandSolver, holding: Holding): number {
    const preference = guide.preferences[holding.id];
    if (!(preference & SEARCHED)) throw new Error('the guide has not met this holding');
    if (preference & DOUBLE_IS_BEST && this.terms.allows(holding, 'double'))
      return this.valueOf(holding, 'double');
    if (preference & HIT_BEATS_STAND && this.terms.allows(holding, 'hit')) return this.draw(holding);
    return this.valueOf(holding, preference & RESCUE_BEATS_STAND ? 'rescue' : 'stand');
  }

  /** No less than a hit is worth: its value if every card that does not bust were to win. It prunes the search. */
  private hitCeiling(holding: Holding): number {
    const { unseen, rules, blackjackChance } = this.showdown;
    // Bonuses and redoubles can win many bets.
    if (variantOf(rules).playsOnAfterDouble) return Infinity;
    let bustChance = 0;
    for (let value = 22 - holding.hardTotal; value <= TEN; value++) bustChance += unseen.chanceOf(value);
    const mostWon = rules.doubleAnyCards ? 2 : 1;
    return (1 - bustChance) * mostWon - bustChance * this.terms.stake.bet + blackjackChance;
  }

  private draw(holding: Holding): number {
    const { showdown } = this;
    const { stake } = this.terms;
    const { unseen } = showdown;
    let sum = 0;
    for (let value = ACE; value <= TEN; value++) {
      const count = unseen.counts[value];
      if (count === 0) continue;
      const drawn = holding.plus(value);
      unseen.take(value);
      sum += count * (drawn === Holding.BUST ? showdown.decided(-stake.bet, stake) : this.playedOut(drawn));
      unseen.putBack(value);
    }
    return sum / unseen.size;
  }
}
