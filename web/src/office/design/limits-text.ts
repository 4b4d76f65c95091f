import type { Table } from 'blackjack-service/client';
import { Money } from '../../words/money.js';

export function limitsText(table: Table): string {
  const money = new Money(table);
  return `${money.text(table.minBet)} to ${money.text(table.maxBet)}`;
}
