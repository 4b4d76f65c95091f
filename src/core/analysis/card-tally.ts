import { type Card, CARD_NAMES } from '../engine/card.js';
import type { ShoeRules } from '../engine/shoe.js';
import { variantOf } from '../engine/variants/index.js';
import { chiSquareTail } from './chi-square.js';
import { type Position, POSITIONS } from './first-deal.js';

export const VERDICTS = ['looks-fair', 'looks-biased', 'too-few-cards'] as const;
export type Verdict = (typeof VERDICTS)[number];

export const SIGNIFICANCE = 0.001;
/** With less expected of a count, the statistic strays from the chi-square distribution. */
const LEAST_EXPECTED = 5;

export interface CardCount {
  position: Position;
  card: string;
  observed: number;
  expected: number;
}

export interface CardEvidence {
  verdict: Verdict;
  shoes: number;
  statistic: number | null;
  degreesOfFreedom: number | null;
  pValue: number | null;
  counts: CardCount[];
}

const sum = (numbers: readonly number[]): number => numbers.reduce((total, number) => total + number, 0);

/** The first deals of shoes that are made of one kind of deck, in any number. */
class DeckTally {
  shoes = 0;
  readonly observed = POSITIONS.map(() => CARD_NAMES.map(() => 0));
  /** Counted, and not summed as fractions, so that the order of the shoes changes no digit. */
  private readonly shoesByDecks: number[] = [];

  constructor(readonly deck: readonly Card[]) {}

  add(deal: readonly Card[], decks: number): void {
    deal.forEach((card, position) => this.observed[position][card]++);
    this.shoesByDecks[decks] = (this.shoesByDecks[decks] ?? 0) + 1;
    this.shoes++;
  }

  get expected(): number {
    return this.shoes / this.deck.length;
  }

  /** Two cards of a shoe of N have the correlation −1 / (N − 1). This is its mean size over the shoes. */
  private get dependence(): number {
    return sum(this.shoesByDecks.map((shoes, decks) => shoes / (decks * this.deck.length - 1))) / this.shoes;
  }

  get degreesOfFreedom(): number {
    return POSITIONS.length * (this.deck.length - 1);
  }

  /**
   * Pearson's, in two independent parts. Drawing without replacement makes a card's mean over the positions vary
   * less, and the differences between its positions vary more, so each part is divided by its own variance.
   */
  get statistic(): number {
    const { expected, dependence } = this;
    let [ofMeans, ofDifferences] = [0, 0];
    for (const card of this.deck) {
      const counts = this.observed.map((byCard) => byCard[card]);
      const mean = sum(counts) / counts.length;
      ofMeans += counts.length * (mean - expected) ** 2;
      ofDifferences += sum(counts.map((count) => (count - mean) ** 2));
    }
    return (
      (ofMeans / (1 - (POSITIONS.length - 1) * dependence) + ofDifferences / (1 + dependence)) / expected
    );
  }
}

/** Tests first deals against fair shoes. Each must come from a shoe of its own, which makes them independent. */
export class CardTally {
  private readonly byDeck = new Map<readonly Card[], DeckTally>();

  add(deal: readonly Card[], rules: ShoeRules): void {
    const { deck } = variantOf(rules);
    if (!deal.every((card) => deck.includes(card))) throw new RangeError('the deck lacks a card of the deal');
    const tally = this.byDeck.get(deck) ?? new DeckTally(deck);
    this.byDeck.set(deck, tally);
    tally.add(deal, rules.decks);
  }

  evidence(): CardEvidence {
    const tallies = [...this.byDeck.values()];
    const counted = { shoes: sum(tallies.map(({ shoes }) => shoes)), counts: countsOf(tallies) };
    const testable = tallies.filter(({ expected }) => expected >= LEAST_EXPECTED);
    if (testable.length === 0)
      return { verdict: 'too-few-cards', statistic: null, degreesOfFreedom: null, pValue: null, ...counted };

    const statistic = sum(testable.map((tally) => tally.statistic));
    const degreesOfFreedom = sum(testable.map((tally) => tally.degreesOfFreedom));
    const pValue = chiSquareTail(statistic, degreesOfFreedom);
    const verdict = pValue < SIGNIFICANCE ? 'looks-biased' : 'looks-fair';
    return { verdict, statistic, degreesOfFreedom, pValue, ...counted };
  }
}

function countsOf(tallies: DeckTally[]): CardCount[] {
  return POSITIONS.flatMap((position, place) =>
    CARD_NAMES.map((name, card) => ({
      position,
      card: name,
      observed: sum(tallies.map(({ observed }) => observed[place][card])),
      expected: sum(tallies.map(({ deck, expected }) => (deck.includes(card) ? expected : 0))),
    })),
  );
}
