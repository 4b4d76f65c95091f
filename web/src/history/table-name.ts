import type { Table } from 'blackjack-service/client';
import { t } from '../words/language.js';

/** Only a damaged record names a table that does not exist. */
export function tableName(tableId: string, tables: Table[]): string {
  return tables.find(({ id }) => id === tableId)?.name ?? t('history.lostTable');
}
