import type { Table } from 'blackjack-service/client';
import type { JSX } from 'preact';
import type { Fields } from './fields.js';
import { FilterChoice } from './filters.js';

/** Names by id. A replacement often has the name of the table that it replaced. */
export function tableOptions(tables: Table[]): Record<string, string> {
  const isShared = ({ id, name }: Table): boolean =>
    tables.some((other) => other.name === name && other.id !== id);
  return Object.fromEntries(
    tables.map((table) => [table.id, isShared(table) ? `${table.name} (${table.id})` : table.name]),
  );
}

export function TableChoice({ tables, choices }: { tables: Table[]; choices: Fields }): JSX.Element {
  const options = { '': 'All tables', ...tableOptions(tables) };
  return <FilterChoice label="Table" name="tableId" choices={choices} options={options} />;
}
