import {
  type BlackjackClient,
  dataOf,
  type Exposure,
  type ExposureMethod,
  type ExposureQuestion,
} from 'blackjack-service/client';
import { SIDE_BET_TYPES } from '../../../../src/core/engine/side-bets.js';
import { type Denominated, Money } from '../../words/money.js';
import { stakeName } from '../../words/names.js';

/** All that a table's exposure depends on. */
export type Stakes = Pick<
  ExposureQuestion,
  'rules' | 'seats' | 'minBet' | 'maxBet' | 'betStep' | 'sideBets' | 'maxSideBet'
>;

export function stakesOf({ rules, seats, minBet, maxBet, betStep, sideBets, maxSideBet }: Stakes): Stakes {
  return { rules, seats, minBet, maxBet, betStep, sideBets, maxSideBet };
}

export function askExposure({ api }: BlackjackClient, table: Stakes): Promise<Exposure> {
  return dataOf(api.POST('/v1/analysis/exposure', { body: stakesOf(table) }));
}

/** An estimate, so to three digits. */
export function roughly(units: number, money: Money): string {
  const amount = Math.max(1, Math.round(Number(units.toPrecision(3))));
  const noun = money.currency ? '' : amount === 1 ? ' chip' : ' chips';
  return `${units < 1 ? 'less than' : 'about'} ${money.text(amount)}${noun}`;
}

/** Completes “A program wins by …”. */
export const strategyText = ({ strategy }: ExposureMethod): string =>
  SIDE_BET_TYPES.reduce((text, type) => text.replaceAll(type, stakeName(type)), strategy);

/** Empty where the table cannot be beaten. */
export async function beatableText(client: BlackjackClient, table: Stakes & Denominated): Promise<string> {
  const { beatable, methods } = await askExposure(client, table);
  if (!beatable) return '';
  // Where the rules themselves lose, every other method owes most of its gain to that.
  const way = methods.find(({ method }) => method === 'rules') ?? methods[0];
  const win = roughly(way.winPerRound, new Money(table));
  return `A program could win ${win} a round at this table by ${strategyText(way)}.`;
}
