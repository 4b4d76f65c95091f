import { ACE, TEN } from '../engine/card.js';
import { BLACKJACK_ODDS, type Rules, TIE_SHARE } from '../engine/rules.js';
import { DealerDraws } from './dealer-draws.js';
import type { Unseen } from './unseen.js';

/**
 * What a finished hand is worth against one upcard, with the cards that are unseen at the time of asking.
 *
 * A *hand value* is the expected net win, in bets, over all hole cards, leaving out the loss of the original
 * bet to a dealer blackjack where that loss is all that it takes. No play changes that loss, so the search can
 * draw cards at their plain odds and treat the peek once, at the end: see `beforePeek` and `afterPeek`.
 */
export class Showdown {
  private readonly dealer: DealerDraws;
  /** The hole card that makes a blackjack; 0, of which the shoe has none, for other upcards. */
  private readonly blackjackCard: number;
  /** How much of each stake a hand value counts as lost to a dealer blackjack. */
  private readonly stakeLost: number;
  /** What a tie costs against a win, as a share of what a loss costs. */
  private readonly tieWeight: number;

  constructor(
    readonly rules: Rules,
    upcard: number,
    readonly unseen: Unseen,
  ) {
    this.dealer = DealerDraws.from(rules, upcard);
    this.blackjackCard = upcard === ACE || upcard === TEN ? ACE + TEN - upcard : 0;
    this.stakeLost = rules.holeCard === 'no-peek-all-bets' ? 1 : 0;
    this.tieWeight = 1 - TIE_SHARE[rules.tieReturns] / 2;
  }

  get blackjackChance(): number {
    return this.unseen.chanceOf(this.blackjackCard);
  }

  get blackjackWin(): number {
    const { win, per } = BLACKJACK_ODDS[this.rules.blackjackPays];
    return win / per;
  }

  /** The hand value of a bust. */
  bust(): number {
    return this.handValue(-1);
  }

  /** The hand value of standing on 21 or less. */
  stand(total: number): number {
    return this.handValue(1) - 2 * this.dealer.chanceToBeat(this.unseen, total, this.tieWeight);
  }

  /** The hand value of surrendering during play, which comes after the peek where there is one. */
  surrender(): number {
    const { surrender, holeCard } = this.rules;
    return surrender === 'early' && holeCard !== 'peek' ? this.earlySurrender() : this.handValue(-0.5);
  }

  /** The hand value of a surrender that holds against a dealer blackjack. */
  earlySurrender(): number {
    return -0.5 + this.lossLeftOut;
  }

  /** The expected net win of the player's blackjack while the hole card may be any. */
  blackjackBeforePeek(): number {
    const chance = this.blackjackChance;
    return (1 - chance) * this.blackjackWin - (this.rules.blackjackTie === 'lose' ? chance : 0);
  }

  /** Turns the hand value of the original bet into its expected net win while the hole card may be any. */
  beforePeek(handValue: number): number {
    return handValue - this.lossLeftOut;
  }

  /** Turns a hand value into the expected net win once the peek has found no blackjack. */
  afterPeek(handValue: number): number {
    return handValue / (1 - this.blackjackChance);
  }

  private get lossLeftOut(): number {
    return (1 - this.stakeLost) * this.blackjackChance;
  }

  /** Of a hand that wins `net` unless the dealer has a blackjack. */
  private handValue(net: number): number {
    const chance = this.blackjackChance;
    return net * (1 - chance) - this.stakeLost * chance;
  }
}
