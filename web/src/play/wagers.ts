import type { Bet, Round, SideBetType, Table } from 'blackjack-service/client';
import { variantOf } from '../../../src/core/engine/variants/index.js';

/** A bet that is still being put together. */
export type Wager = Required<Bet>;
export type Spot = 'main' | SideBetType;

const RACK_SIZE = 6;

/** Chips of 1, 5, 10, 50… times the table's step, from about a tenth of its smallest bet. */
export function denominations({ betStep, minBet, maxBet }: Table): number[] {
  const values: number[] = [];
  for (let power = betStep; power <= maxBet; power *= 10) values.push(power, power * 5);
  return values.filter((value) => value * 10 >= minBet && value <= maxBet).slice(0, RACK_SIZE);
}

/** Keeps within the table's limits, so a small chip on an empty circle makes the smallest bet. */
export function withChip(wagers: Wager[], table: Table, seat: number, spot: Spot, chip: number): Wager[] {
  const upTo = (limit: number, amount: number): number => Math.min(amount, limit - (limit % table.betStep));
  const { amount, sideBets } = wagers.find((wager) => wager.seat === seat) ?? { amount: 0, sideBets: {} };
  const changed: Wager =
    spot === 'main'
      ? { seat, sideBets, amount: upTo(table.maxBet, Math.max(table.minBet, amount + chip)) }
      : {
          seat,
          amount,
          sideBets: { ...sideBets, [spot]: upTo(table.maxSideBet, (sideBets[spot] ?? 0) + chip) },
        };
  return [...wagers.filter((wager) => wager.seat !== seat), changed];
}

/** How many hands a seat's bet is staked on. */
export function handsPerSeat({ rules }: Table): number {
  return variantOf(rules).startingHands;
}

export function wagersIn(round: Round | null, playerId: string | undefined): Wager[] {
  return (round?.seats ?? [])
    .filter((seat) => seat.playerId === playerId)
    .map(({ seat, bet, sideBets }) => ({
      seat,
      amount: bet,
      sideBets: Object.fromEntries(sideBets.map(({ type, amount }) => [type, amount])),
    }));
}
