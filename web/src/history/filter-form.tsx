import type { Table } from 'blackjack-service/client';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { withFields } from '../shell/form.js';
import { goTo } from '../shell/route.js';
import { actionName, ACTIONS, outcomeName, OUTCOMES } from '../words/names.js';
import { currenciesOf, historyLink, isUuid } from './filter.js';

interface FilterFormProps {
  query: URLSearchParams;
  tables: Table[];
  isStaff: boolean;
  /** The filter was sent unchanged, so the address stays as it is. */
  onRefresh: () => void;
}

export function FilterForm({ query, tables, isStaff, onRefresh }: FilterFormProps): JSX.Element {
  // On a phone the form would push the list off the screen.
  const [startsOpen] = useState(() => matchMedia('(width >= 40rem)').matches);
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
  const text = (label: string, name: string, value = query.get(name)): JSX.Element => (
    <label class="long">
      {label}
      <input type="text" name={name} defaultValue={value ?? ''} autocapitalize="off" spellcheck={false} />
    </label>
  );
  const moment = (label: string, name: string, type: 'date' | 'time'): JSX.Element => (
    <label>
      {label}
      <input type={type} name={name} defaultValue={query.get(name) ?? ''} />
    </label>
  );
  const currencies = currenciesOf(tables).map((code) => [code, code]);
  const apply = withFields((fields) => {
    const link = isUuid(fields.round ?? '') ? `#/history/${fields.round}` : historyLink(fields);
    if (link === location.hash) onRefresh();
    else goTo(link);
  });
  return (
    <details open={startsOpen}>
      <summary>Search and filter{query.size > 0 && ` (${query.size} set)`}</summary>
      <form class="filters" aria-label="Filters" onSubmit={apply}>
        {isStaff &&
          text('Player: name, external id or id', 'player', query.get('player') ?? query.get('playerId'))}
        {text('Round id or receipt', 'round')}
        {text('Session id', 'sessionId')}
        {moment('First day (UTC)', 'from', 'date')}
        {moment('From the time', 'fromTime', 'time')}
        {moment('Last day (UTC)', 'through', 'date')}
        {moment('To the time', 'throughTime', 'time')}
        {choice(
          'Table',
          'tableId',
          tables.map(({ id, name }) => [id, name]),
        )}
        {choice(
          'Outcome',
          'outcome',
          OUTCOMES.map((outcome) => [outcome, outcomeName(outcome)]),
        )}
        {choice(
          'Decision',
          'action',
          ACTIONS.map((action) => [action, actionName(action)]),
        )}
        {isStaff &&
          choice('Chips', 'sandbox', [
            ['false', 'Live'],
            ['true', 'Play chips'],
          ])}
        {isStaff && currencies.length > 0 && choice('Currency', 'currency', currencies)}
        <button class="primary">Filter</button>
        {query.size > 0 && <a href="#/history">Clear</a>}
      </form>
    </details>
  );
}
