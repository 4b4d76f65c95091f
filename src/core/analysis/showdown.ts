import { ACE, TEN } from '../engine/card.js';
import { BLACKJACK_ODDS, type Rules, TIE_SHARE } from '../engine/rules.js';
import { DealerDraws } from './dealer-draws.js';
import type { Stake } from './hand-terms.js';
import { type Holding, tableByHolding } from './holding.js';
import type { Unseen } from './unseen.js';

/**
 * What a finished hand is worth against the dealer's cards that show. Results are kept by holding, so the
 * cards that are unseen must differ from one question to the next by the holding's cards alone.
 *
 * A *hand value* is the expected net win, in bets, over all hole cards, leaving out the loss of the original
 * bet to a dealer blackjack where that loss is all that it takes. No play changes that loss, so the search can
 * draw cards at their plain odds and treat the peek once, at the end: see `beforePeek` and `afterPeek`.
 */
export class Showdown {
  private readonly dealer: DealerDraws;
  /** The hole card that makes a blackjack; 0, of which the shoe has none, where no card does. */
  private readonly blackjackCard: number;
  /** How much of each stake a hand value counts as lost to a dealer blackjack. */
  private readonly stakeLost: number;
  /** By holding, for one bet that stands: the chance that it wins, and the part of it that is lost on average. */
  private readonly wins = tableByHolding();
  private readonly losses = tableByHolding();

  constructor(
    readonly rules: Rules,
    readonly shown: Holding,
    readonly unseen: Unseen,
  ) {
    this.dealer = DealerDraws.from(rules, shown);
    this.blackjackCard = [ACE, TEN].find((value) => shown.plus(value).isTwoCard21) ?? 0;
    this.stakeLost = rules.holeCard === 'no-peek-all-bets' ? 1 : 0;
  }

  /** The same showdown with no results kept, for when other cards have left the shoe. */
  afresh(): Showdown {
    return new Showdown(this.rules, this.shown, this.unseen);
  }

  get blackjackChance(): number {
    return this.unseen.chanceOf(this.blackjackCard);
  }

  get blackjackWin(): number {
    const { win, per } = BLACKJACK_ODDS[this.rules.blackjackPays];
    return win / per;
  }

  /** The expected net win of the player's blackjack against the dealer's. */
  get tiedBlackjackWin(): number {
    return { win: this.blackjackWin, push: 0, lose: -1 }[this.rules.blackjackTie];
  }

  /** The hand value of a hand that wins `net` unless the dealer has a blackjack. */
  decided(net: number, { bet }: Stake): number {
    const chance = this.blackjackChance;
    return net * (1 - chance) - this.stakeLost * bet * chance;
  }

  /** The hand value of waiting for the dealer. */
  stand({ id, total }: Holding, { bet, freeBet }: Stake): number {
    const { wins, losses } = this;
    if (Number.isNaN(wins[id])) {
      const { blackjackChance } = this;
      const { higher, equal, pushingBust } = this.dealer.threatsTo(total, this.unseen);
      wins[id] = 1 - blackjackChance - higher - equal - pushingBust;
      losses[id] = higher + equal * (1 - TIE_SHARE[this.rules.tieReturns]) + this.stakeLost * blackjackChance;
    }
    return (bet + freeBet) * wins[id] - bet * losses[id];
  }

  /** The hand value of a surrender or a rescue during play, which comes after the peek where there is one. */
  giveUp(stake: Stake): number {
    const { surrender, holeCard } = this.rules;
    const holds = surrender === 'early' && holeCard !== 'peek';
    return holds ? this.earlySurrender() : this.decided(-stake.bet / 2, stake);
  }

  /** The hand value of a surrender that holds against a dealer blackjack. */
  earlySurrender(): number {
    return -0.5 + this.lossLeftOut;
  }

  /** The expected net win of the player's blackjack while the hole card may be any. */
  blackjackBeforePeek(): number {
    const chance = this.blackjackChance;
    return (1 - chance) * this.blackjackWin + chance * this.tiedBlackjackWin;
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
}
