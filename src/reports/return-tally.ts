import type { RoundRecord } from '../engine/record.js';
import type { SideBetType } from '../engine/side-bets.js';

/** Net win for each chip bet. A round is one observation, since its seats share the dealer's cards. */
export class ReturnEstimate {
  rounds = 0;
  bet = 0n;
  net = 0n;
  private betSquares = 0;
  private netSquares = 0;
  private products = 0;

  add(bet: number, net: number): void {
    this.rounds++;
    this.bet += BigInt(bet);
    this.net += BigInt(net);
    this.betSquares += bet * bet;
    this.netSquares += net * net;
    this.products += bet * net;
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
}

/** The rounds of one table, with the main game and each side bet kept apart. */
export class ReturnTally {
  readonly main = new ReturnEstimate();
  readonly sideBets = new Map<SideBetType, ReturnEstimate>();
  wagered = 0n;
  paid = 0n;

  constructor(readonly tableId: string) {}

  add({ seats }: RoundRecord): void {
    const total = <Item>(items: Item[], amountOf: (item: Item) => number | null): number =>
      items.reduce((sum, item) => sum + (amountOf(item) ?? 0), 0);
    const wagered = total(seats, (seat) => seat.wagered);
    const paid = total(seats, (seat) => seat.payout);
    this.wagered += BigInt(wagered);
    this.paid += BigInt(paid);

    let mainNet = paid - wagered;
    const sideBets = seats.flatMap((seat) => seat.sideBets);
    for (const type of new Set(sideBets.map((sideBet) => sideBet.type))) {
      const ofType = sideBets.filter((sideBet) => sideBet.type === type);
      const staked = total(ofType, (sideBet) => sideBet.amount);
      const net = total(ofType, (sideBet) => sideBet.payout) - staked;
      const estimate = this.sideBets.get(type) ?? new ReturnEstimate();
      this.sideBets.set(type, estimate);
      estimate.add(staked, net);
      mainNet -= net;
    }
    this.main.add(
      total(seats, (seat) => seat.bet),
      mainNet,
    );
  }
}
