import { ACE, TEN } from '../engine/card.js';
import { offersEvenMoney } from '../engine/rules.js';
import { bestValue } from './action-values.js';
import { HandSolver } from './hand-solver.js';
import type { HandTerms, PlayValues } from './hand-terms.js';
import { Holding } from './holding.js';
import { Showdown } from './showdown.js';
import { splitMayBeat, splitValue } from './split.js';
import { cardOf, type Suiting, SUITINGS, suitingShares } from './suits.js';
import { shareOfTensInRank, TWO_VALUES, Unseen } from './unseen.js';

/** A seat's first two cards, other than a blackjack, and the hand value of each thing to do with them. */
export interface Opening {
  holding: Holding;
  /** Only for cards that are one short of a bonus which depends on suits. */
  suiting?: Suiting;
  chance: number;
  values: PlayValues;
  /** -Infinity for cards that cannot be split, or clearly should not be. */
  split: number;
  /** The hand value under best play. */
  best: number;
}

/** Every deal of one hand from a shoe, against the dealer's cards that show. */
export class Openings {
  /** Of the dealer's showing these cards. */
  readonly chance: number;
  readonly showdown: Showdown;
  readonly solver: HandSolver;
  /** The lowest cards first. */
  readonly all: Opening[] = [];
  /** Whether the player decides on surrender before the dealer peeks. */
  readonly surrendersBeforePeek: boolean;
  readonly takesEvenMoney: boolean;
  /** The hand's expected net win, with insurance where that pays. */
  readonly playerReturn: number;

  constructor(
    terms: HandTerms,
    readonly shown: Holding,
    shoe: readonly number[],
    private readonly valuesHopelessSplits: boolean,
  ) {
    const { rules } = terms;
    const unseen = new Unseen(shoe);
    this.chance = unseen.chanceOfAll(shown.values);
    for (const value of shown.values) unseen.take(value);
    const showdown = (this.showdown = new Showdown(rules, shown, unseen));
    this.solver = new HandSolver(showdown, terms);
    this.surrendersBeforePeek = rules.surrender === 'early' && rules.holeCard === 'peek';

    const blackjackChance = unseen.chanceOfAll([ACE, TEN]);
    const blackjack = unseen.without([ACE, TEN], () => showdown.blackjackBeforePeek() + this.insuranceGain());
    this.takesEvenMoney = shown.soft && offersEvenMoney(rules) && blackjack < 1;
    if (shown.isTwoCard21) {
      this.playerReturn = blackjackChance * showdown.tiedBlackjackWin - (1 - blackjackChance);
      return;
    }
    this.playerReturn = blackjackChance * (this.takesEvenMoney ? 1 : blackjack);
    // High cards first: the search then meets a split before V8 compiles it, and is not compiled twice.
    for (const values of TWO_VALUES.toReversed()) {
      const holding = Holding.of(values);
      const chance = unseen.chanceOfAll(values);
      if (holding.isTwoCard21 || chance === 0) continue;
      this.playerReturn +=
        chance *
        unseen.without(values, () => showdown.beforePeek(this.open(holding, chance)) + this.insuranceGain());
    }
  }

  /** What insuring one bet gains with the cards that are unseen now, or 0 where it should be declined. */
  insuranceGain(): number {
    const { rules, blackjackChance } = this.showdown;
    return rules.insurance && this.shown.soft ? Math.max(3 * blackjackChance - 1, 0) / 2 : 0;
  }

  /** Records the openings of a holding, and returns its hand value under best play. */
  private open(holding: Holding, chance: number): number {
    const { showdown, solver } = this;
    const { rules } = showdown;
    const [pair] = holding.values;
    const inAnySuits = solver.values(holding);
    // A hand that is surrendered so early is offered no insurance. One that waits for it can still surrender.
    if (this.surrendersBeforePeek)
      inAnySuits.surrender = Math.max(
        showdown.earlySurrender() - this.insuranceGain(),
        inAnySuits.surrender!,
      );
    const splits = solver.terms.splitsOpen(holding, 1);
    const maySplit =
      splits > 0 && (this.valuesHopelessSplits || splitMayBeat(solver, pair, bestValue(inAnySuits)));
    const split = maySplit ? splitValue(solver, pair, splits - 1) : -Infinity;
    const shareSplittable = pair === TEN && rules.splitBy === 'rank' ? shareOfTensInRank(rules, 1) : 1;

    let recorded = 0;
    const record = (share: number, values: PlayValues, suiting?: Suiting): number => {
      const whole = bestValue(values);
      const best = whole + shareSplittable * Math.max(split - whole, 0);
      this.all.splice(recorded++, 0, { holding, suiting, chance: chance * share, values, split, best });
      return share * best;
    };
    const missing = 21 - holding.hardTotal;
    if (missing > TEN || !solver.terms.paysBySuit(holding.plus(missing))) return record(1, inAnySuits);
    return suitingShares(holding.values, rules.decks).reduce(
      (sum, [suiting, share]) => sum + record(share, this.valuesIn(suiting, holding), suiting),
      0,
    );
  }

  private valuesIn(suiting: Suiting, holding: Holding): PlayValues {
    const held = holding.values.map((value, index) => cardOf(value, SUITINGS[suiting][index]));
    const terms = this.solver.terms.with({ suits: { held, seen: held } });
    return new HandSolver(this.showdown, terms).values(holding);
  }
}
