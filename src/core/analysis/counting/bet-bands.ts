export interface Band {
  rounds: number;
  meanBet: number;
}

/** Bets by a whole number. The outermost bands take in all beyond. */
export class BetBands {
  private readonly sums = new Map<number, { rounds: number; bets: number }>();

  constructor(
    private readonly lowest: number,
    private readonly highest: number,
  ) {}

  add(value: number, bet: number): void {
    const place = Math.min(Math.max(value, this.lowest), this.highest);
    const sum = this.sums.get(place) ?? { rounds: 0, bets: 0 };
    this.sums.set(place, sum);
    sum.rounds++;
    sum.bets += bet;
  }

  /** The lowest first, and none that is empty. */
  inOrder(): [place: number, band: Band][] {
    return [...this.sums]
      .sort(([a], [b]) => a - b)
      .map(([place, { rounds, bets }]) => [place, { rounds, meanBet: bets / rounds }]);
  }
}
