import type { Table } from 'blackjack-service/client';
import type { JSX } from 'preact';
import { withFields } from '../shell/form.js';
import { goTo } from '../shell/route.js';
import { OUTCOME_NAMES } from '../words/names.js';

interface FilterFormProps {
  query: URLSearchParams;
  tables: Table[];
  isStaff: boolean;
}

export function FilterForm({ query, tables, isStaff }: FilterFormProps): JSX.Element {
  const choice = (label: string, name: string, options: string[][]): JSX.Element => (
    <label>
      {label}
      <select name={name}>
        <option value="">Any</option>
        {options.map(([value, text]) => (
          <option key={value} value={value} selected={query.get(name) === value || undefined}>
            {text}
          </option>
        ))}
      </select>
    </label>
  );
  const field = (label: string, name: string, isDate = false): JSX.Element => {
    const input = { name, defaultValue: query.get(name) ?? '' };
    return (
      <label>
        {label}
        {isDate ? <input type="date" {...input} /> : <input type="text" {...input} />}
      </label>
    );
  };
  const apply = withFields((fields) => goTo(`#/history?${new URLSearchParams(fields).toString()}`));
  return (
    <form class="filters" aria-label="Filters" onSubmit={apply}>
      {choice(
        'Table',
        'tableId',
        tables.map(({ id, name }) => [id, name]),
      )}
      {choice('Outcome', 'outcome', Object.entries(OUTCOME_NAMES))}
      {isStaff &&
        choice('Chips', 'sandbox', [
          ['false', 'Live'],
          ['true', 'Play chips'],
        ])}
      {field('First day (UTC)', 'from', true)}
      {field('Last day (UTC)', 'through', true)}
      {isStaff && field('Player id', 'playerId')}
      {field('Session id', 'sessionId')}
      <button class="primary">Filter</button>
    </form>
  );
}
