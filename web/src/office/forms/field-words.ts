import type { SideBetType } from 'blackjack-service/client';
import { labelFor, type LabelledName } from '../../words/field-labels.js';
import type { Money } from '../../words/money.js';
import { stakeName } from '../../words/names.js';
import { numberText } from '../../words/numbers.js';
import { moneyOf, valuesOf, type Write } from '../jobs/write.js';

export type FieldName = LabelledName | 'id' | 'amount' | 'from';

/** The fields that count a currency's smallest unit, if their subject has one. */
const AMOUNTS = [
  'amount',
  'balance',
  'wagered',
  'net',
  'pool',
  'prize',
  'maxStake',
  'dailyLoss',
  'weeklyLoss',
  'monthlyLoss',
  'minBet',
  'maxBet',
  'betStep',
  'maxSideBet',
  'entryFee',
  'addedPrize',
];

export const isAmount = (name: string): boolean => AMOUNTS.includes(name);

/** Three names mean something of their own in the office's forms. */
export function labelOf(name: string, money?: Money, write?: Write): string {
  if (name === 'id') return write?.path === '/v1/wallets' ? labelFor('walletId') : labelFor('tableId');
  if (name === 'amount') return money?.currency ? 'Amount' : 'Chips';
  return name === 'from' ? 'Journal index' : labelFor(name);
}

export function valueText(name: string, value: unknown, money: Money): string {
  if (typeof value === 'number') return isAmount(name) ? money.text(value) : numberText(value);
  if (typeof value === 'boolean') return value ? 'yes' : 'no';
  if (Array.isArray(value)) return value.map((each) => valueText(name, each, money)).join(', ');
  if (name === 'sideBets') return stakeName(value as SideBetType);
  return (value as string | null) ?? 'none';
}

export function askedText(write: Write): string {
  const money = moneyOf(write);
  return Object.entries(valuesOf(write))
    .filter(([name, value]) => name !== 'rules' && value !== undefined)
    .map(([name, value]) => `${labelOf(name, money, write)}: ${valueText(name, value, money)}`)
    .join(' · ');
}
