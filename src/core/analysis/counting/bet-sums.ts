// A shoe's gain is a random walk from 0, so two readings of one shoe have the earlier one's variance as their
// covariance. That gives the variance of any weighted sum of gains, however the weights run in streaks.
import type { Wager } from './shoe-watch.js';

/** A sum in units of its standard deviation, and 0 if it has none. */
export const standardised = (sum: number, variance: number): number =>
  variance > 0 ? sum / Math.sqrt(variance) : 0;

/** One player's bets at one table, against the shoe. Its scores are standard normal if the bets ignore the cards. */
export class BetSums {
  rounds = 0;
  meanGain = 0;
  /** Of the sum of the gains. */
  gainVariance = 0;
  /** Bets are measured from the first, so that large ones which hardly differ keep their digits. */
  private firstBet = 0;
  private meanBet = 0;
  /** These three are about the means. */
  private betSquares = 0;
  private gainSquares = 0;
  private products = 0;
  /** Of the sum of bet × gain: its variance, and its covariance with the sum of the gains. */
  private stakedVariance = 0;
  private stakedCovariance = 0;
  private stepProducts = 0;
  private stepVariance = 0;

  add(wager: Wager): void {
    if (this.rounds++ === 0) this.firstBet = wager.bet;
    const { gain, variance, earlierVariance, previous } = wager;
    const bet = wager.bet - this.firstBet;

    const [betOff, gainOff] = [bet - this.meanBet, gain - this.meanGain];
    this.meanBet += betOff / this.rounds;
    this.meanGain += gainOff / this.rounds;
    this.betSquares += betOff * (bet - this.meanBet);
    this.gainSquares += gainOff * (gain - this.meanGain);
    this.products += betOff * (gain - this.meanGain);

    const earlierBetVariance = wager.earlierBetVariance - this.firstBet * earlierVariance;
    this.gainVariance += variance + 2 * earlierVariance;
    this.stakedVariance += bet * (bet * variance + 2 * earlierBetVariance);
    this.stakedCovariance += bet * (variance + earlierVariance) + earlierBetVariance;

    if (!previous) return;
    const step = wager.bet - previous.bet;
    this.stepProducts += step * (gain - previous.gain);
    this.stepVariance += step ** 2 * (variance - previous.variance);
  }

  /** Whether both the bet and the shoe's worth ever changed. */
  get varies(): boolean {
    return this.betSquares > 0 && this.gainSquares > 0;
  }

  /** Pearson's. */
  get correlation(): number {
    return standardised(this.products, this.betSquares * this.gainSquares);
  }

  /** Whether larger bets meet better shoes. It also sees a player who follows the count late. */
  get levelScore(): number {
    const { meanBet, stakedVariance, stakedCovariance, gainVariance } = this;
    return standardised(
      this.products,
      stakedVariance - 2 * meanBet * stakedCovariance + meanBet ** 2 * gainVariance,
    );
  }

  /** Whether the bet rises and falls when the worth does. It needs under half the rounds to see a plain counter. */
  get stepScore(): number {
    return standardised(this.stepProducts, this.stepVariance);
  }
}
