export const BAND_ERRORS = 4;
export const FEWEST_ROUNDS_TO_MARK = 1000;

/** Totals over rounds, each with a bet and a net win. */
export interface ReturnSums {
  rounds: number;
  bet: bigint;
  net: bigint;
  betSquares: number;
  netSquares: number;
  products: number;
}

/** Net win for each chip bet. A round is one observation, since its seats share the dealer's cards. */
export class ReturnEstimate implements ReturnSums {
  rounds = 0;
  bet = 0n;
  net = 0n;
  betSquares = 0;
  netSquares = 0;
  products = 0;

  add(sums: ReturnSums): void {
    this.rounds += sums.rounds;
    this.bet += sums.bet;
    this.net += sums.net;
    this.betSquares += sums.betSquares;
    this.netSquares += sums.netSquares;
    this.products += sums.products;
  }

  addRound(bet: number, net: number): void {
    const [betSquares, netSquares, products] = [bet * bet, net * net, bet * net];
    this.add({ rounds: 1, bet: BigInt(bet), net: BigInt(net), betSquares, netSquares, products });
  }

  get actualReturn(): number {
    return Number(this.net) / Number(this.bet);
  }

  /** That of a ratio estimator, which allows for bets of different sizes. */
  get standardError(): number | null {
    const { rounds, actualReturn: ratio } = this;
    if (rounds < 2) return null;
    const residualSquares = Math.max(
      0,
      this.netSquares - 2 * ratio * this.products + ratio * ratio * this.betSquares,
    );
    return Math.sqrt((residualSquares * rounds) / (rounds - 1)) / Number(this.bet);
  }

  isFarFrom(theoreticalReturn: number): boolean {
    // A few large bets outweigh many small ones, and then the standard error is itself unreliable.
    const effectiveRounds = Number(this.bet) ** 2 / this.betSquares;
    const margin = BAND_ERRORS * (this.standardError ?? Infinity);
    return (
      effectiveRounds >= FEWEST_ROUNDS_TO_MARK && Math.abs(this.actualReturn - theoreticalReturn) > margin
    );
  }
}
