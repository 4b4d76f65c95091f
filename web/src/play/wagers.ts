import type { Bet, Round, SideBetType, Table } from 'blackjack-service/client';
import { variantOf } from '../../../src/core/engine/variants/index.js';
import { t } from '../words/language.js';
import type { Money } from '../words/money.js';
import { ownStakes } from './seats.js';

/** A bet that is still being put together. */
export type Wager = Required<Bet>;
export type Spot = 'main' | SideBetType;

export const without = (wagers: Wager[], seat: number): Wager[] =>
  wagers.filter((wager) => wager.seat !== seat);

export const wagerOn = (wagers: Wager[], seat: number): Wager | undefined =>
  wagers.find((wager) => wager.seat === seat);

export function withAmount(wagers: Wager[], seat: number, amount: number): Wager[] {
  return [...without(wagers, seat), { seat, amount, sideBets: wagerOn(wagers, seat)?.sideBets ?? {} }];
}

const inSteps = ({ betStep }: Table, limit: number): number => limit - (limit % betStep);

/** Keeps within the table's limits, so a small chip on an empty circle makes the smallest bet. */
export function withChip(wagers: Wager[], table: Table, seat: number, spot: Spot, chip: number): Wager[] {
  const upTo = (limit: number, amount: number): number => Math.min(amount, inSteps(table, limit));
  const { amount = 0, sideBets = {} } = wagerOn(wagers, seat) ?? {};
  if (spot === 'main')
    return withAmount(wagers, seat, upTo(table.maxBet, Math.max(table.minBet, amount + chip)));
  const sideBet = upTo(table.maxSideBet, (sideBets[spot] ?? 0) + chip);
  return [...without(wagers, seat), { seat, amount, sideBets: { ...sideBets, [spot]: sideBet } }];
}

/** Gives the amount of a typed bet, or why the table cannot take it. */
export function readBet(typed: string, table: Table, money: Money): number | Error {
  let amount: number;
  try {
    amount = money.read(typed);
  } catch (error) {
    return error as Error;
  }
  const [least, most] = [table.minBet, inSteps(table, table.maxBet)];
  if (amount < least) return new Error(t('table.betTooSmall', { least: money.text(least) }));
  if (amount > most) return new Error(t('table.betTooLarge', { most: money.text(most) }));
  const below = inSteps(table, amount);
  if (below === amount) return amount;
  const [step, lower, higher] = [table.betStep, below, below + table.betStep].map((each) => money.text(each));
  return new Error(t('table.betOffStep', { step, lower, higher }));
}

/** How many hands a seat's bet is staked on. */
export function handsPerSeat({ rules }: Table): number {
  return variantOf(rules).startingHands;
}

export function wagersIn(round: Round | null, playerId: string | undefined): Wager[] {
  return ownStakes(round, playerId).map(({ seat, bet, sideBets }) => ({
    seat,
    amount: bet,
    sideBets: Object.fromEntries(sideBets.map(({ type, amount }) => [type, amount])),
  }));
}
