import { arePlayChips } from '../books/chips.js';
import type { Table } from './circumstances.js';
import type { Session } from './session.js';

/** Play chips at a table of one's own are for practice, where counting cards harms nobody. */
export function givesAdvice(
  table: Pick<Table, 'advice'>,
  { chips, shared, entry }: Pick<Session, 'chips' | 'shared' | 'entry'>,
): boolean {
  return !entry && (table.advice || (arePlayChips(chips) && !shared));
}
