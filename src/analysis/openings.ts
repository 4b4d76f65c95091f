import { ACE, TEN } from '../engine/card.js';
import { offersEvenMoney, type Rules } from '../engine/rules.js';
import { HandSolver } from './hand-solver.js';
import { Holding } from './holding.js';
import { AllowedPlays, type PlayValues, splitsAllowed } from './plays.js';
import { Showdown } from './showdown.js';
import { splitMayBeat, splitValue } from './split.js';
import { CARD_VALUES, freshCounts, Unseen } from './unseen.js';

/** A seat's first two cards, other than a blackjack, and the hand value of each thing to do with them. */
export interface Opening {
  holding: Holding;
  chance: number;
  values: PlayValues;
  /** -Infinity for cards that cannot be split, or clearly should not be. */
  split: number;
}

/** Every deal from a fresh shoe against one upcard. */
export class Openings {
  readonly showdown: Showdown;
  readonly solver: HandSolver;
  readonly all: Opening[] = [];
  /** Whether the player decides on surrender before the dealer peeks. */
  readonly surrendersBeforePeek: boolean;
  readonly takesEvenMoney: boolean;
  /** The expected net win given this upcard. Insurance never pays from a fresh shoe, so it plays no part. */
  readonly playerReturn: number;

  constructor(
    private readonly rules: Rules,
    upcard: number,
  ) {
    const unseen = new Unseen(freshCounts(rules.decks));
    unseen.take(upcard);
    const showdown = (this.showdown = new Showdown(rules, upcard, unseen));
    this.solver = new HandSolver(showdown, new AllowedPlays(rules));
    this.surrendersBeforePeek = rules.surrender === 'early' && rules.holeCard === 'peek';

    const blackjack = unseen.without([ACE, TEN], () => showdown.blackjackBeforePeek());
    this.takesEvenMoney = upcard === ACE && offersEvenMoney(rules) && blackjack < 1;
    this.playerReturn = this.chanceOf(ACE, TEN) * (this.takesEvenMoney ? 1 : blackjack);

    for (const first of CARD_VALUES) {
      for (const second of CARD_VALUES.slice(first - 1)) {
        const holding = Holding.of([first, second]);
        if (holding.isTwoCard21) continue;
        const chance = this.chanceOf(first, second);
        this.playerReturn += chance * unseen.without(holding.values, () => this.open(holding, chance));
      }
    }
  }

  private chanceOf(first: number, second: number): number {
    const { unseen } = this.showdown;
    const inOneOrder = unseen.chanceOf(first) * unseen.without([first], () => unseen.chanceOf(second));
    return first === second ? inOneOrder : 2 * inOneOrder;
  }

  /** Records an opening, and returns its expected net win under best play. */
  private open(holding: Holding, chance: number): number {
    const { rules, showdown } = this;
    const [pair] = holding.values;
    const values = this.solver.values(holding);
    if (this.surrendersBeforePeek) values.surrender = showdown.earlySurrender();
    const whole = Math.max(...Object.values(values));
    const splits = splitsAllowed(rules, holding.values, 1);
    const maySplit = splits > 0 && splitMayBeat(this.solver, pair, whole);
    const split = maySplit ? splitValue(rules, this.solver, pair, splits - 1) : -Infinity;
    this.all.push({ holding, chance, values, split });

    const byRank = pair === TEN && rules.splitBy === 'rank';
    const shareSplittable = byRank ? (4 * rules.decks - 1) / (16 * rules.decks - 1) : 1;
    return showdown.beforePeek(whole + shareSplittable * Math.max(split - whole, 0));
  }
}
