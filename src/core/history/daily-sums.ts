import { ReturnEstimate } from '../analysis/return-estimate.js';
import { ReturnsTally } from '../analysis/returns-tally.js';
import { DAY_MS } from '../books/durations.js';
import type { RoundRecord } from '../engine/record.js';
import { SIDE_BET_TYPES, type SideBetType } from '../engine/side-bets.js';

interface Stake {
  bet: number;
  net: number;
}

/** A round's seats together, as they share the dealer's cards. `bet` and `net` leave the side bets out. */
export interface RoundStakes extends Stake {
  wagered: number;
  paid: number;
  sideBets: Map<SideBetType, Stake>;
}

function whole(amount: number | null): number {
  if (!Number.isSafeInteger(amount)) throw new RangeError('an amount is not a whole number');
  return amount as number;
}

/** Throws if the round is damaged. */
export function stakesOf({ seats }: RoundRecord, startingHands: number): RoundStakes {
  const stakes: RoundStakes = { bet: 0, net: 0, wagered: 0, paid: 0, sideBets: new Map() };
  for (const seat of seats) {
    stakes.bet += whole(seat.bet) * startingHands;
    stakes.wagered += whole(seat.wagered);
    stakes.paid += whole(seat.payout);
    for (const { type, amount, payout } of seat.sideBets) {
      if (!SIDE_BET_TYPES.includes(type)) throw new RangeError('there is no such side bet');
      const { bet = 0, net = 0 } = stakes.sideBets.get(type) ?? {};
      const won = whole(payout) - whole(amount);
      stakes.sideBets.set(type, { bet: bet + amount, net: net + won });
      stakes.net -= won;
    }
  }
  stakes.net += stakes.paid - stakes.wagered;
  if (stakes.bet <= 0) throw new RangeError('the round has no bet');
  return stakes;
}

interface SideBetDay {
  estimate: ReturnEstimate;
  firstAt: number;
  /** Among the side bets of the round that first staked it. */
  place: number;
}

interface TableDay {
  wagered: bigint;
  paid: bigint;
  main: ReturnEstimate;
  sideBets: Map<SideBetType, SideBetDay>;
}

/** Adds up rounds that come in any order, to the sums that the database gives for each day and table. */
export class DailySums {
  private readonly days = new Map<number, Map<string, TableDay>>();

  add(tableId: string, settledAt: number, stakes: RoundStakes): void {
    const sums = this.sumsOf(Math.floor(settledAt / DAY_MS), tableId);
    sums.wagered += BigInt(stakes.wagered);
    sums.paid += BigInt(stakes.paid);
    sums.main.addRound(stakes.bet, stakes.net);
    let place = 0;
    for (const [type, { bet, net }] of stakes.sideBets) {
      const side = sums.sideBets.get(type) ?? { estimate: new ReturnEstimate(), firstAt: Infinity, place };
      sums.sideBets.set(type, side);
      side.estimate.addRound(bet, net);
      if (settledAt < side.firstAt) Object.assign(side, { firstAt: settledAt, place });
      place++;
    }
  }

  tally(): ReturnsTally {
    const tally = new ReturnsTally();
    for (const [number, tables] of [...this.days].sort(([a], [b]) => a - b)) {
      const day = new Date(number * DAY_MS).toISOString().slice(0, 10);
      for (const [tableId, { main, wagered, paid, sideBets }] of tables) {
        tally.add(day, { ...main, tableId, sideBet: null, wagered, paid });
        const asFirstStaked = [...sideBets].sort(
          ([, a], [, b]) => a.firstAt - b.firstAt || a.place - b.place,
        );
        for (const [sideBet, { estimate }] of asFirstStaked)
          tally.add(day, { ...estimate, tableId, sideBet, wagered: 0n, paid: 0n });
      }
    }
    return tally;
  }

  private sumsOf(day: number, tableId: string): TableDay {
    const tables = this.days.get(day) ?? new Map<string, TableDay>();
    let sums = tables.get(tableId);
    if (!sums) {
      sums = { wagered: 0n, paid: 0n, main: new ReturnEstimate(), sideBets: new Map() };
      this.days.set(day, tables.set(tableId, sums));
    }
    return sums;
  }
}
