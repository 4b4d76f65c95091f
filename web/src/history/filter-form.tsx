import type { Table } from 'blackjack-service/client';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { withFields } from '../shell/form.js';
import { t } from '../words/language.js';
import { actionName, ACTIONS, outcomeName, OUTCOMES } from '../words/names.js';
import { currenciesOf } from './filter.js';

interface FilterFormProps {
  query: URLSearchParams;
  tables: Table[];
  isStaff: boolean;
  unfilteredLink: string;
  onFilter: (fields: Record<string, string>) => void;
}

export function FilterForm({
  query,
  tables,
  isStaff,
  unfilteredLink,
  onFilter,
}: FilterFormProps): JSX.Element {
  // On a phone the form would push the list off the screen.
  const [startsOpen] = useState(() => matchMedia('(width >= 40rem)').matches);
  const choice = (label: string, name: string, options: string[][]): JSX.Element => (
    <label>
      {label}
      <select name={name}>
        <option value="">{t('history.any')}</option>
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
  return (
    <details open={startsOpen}>
      <summary>{t('history.search', { count: query.size })}</summary>
      <form class="filters" aria-label={t('history.filters')} onSubmit={withFields(onFilter)}>
        {isStaff &&
          text('Player: name, external id or id', 'player', query.get('player') ?? query.get('playerId'))}
        {text(t('history.roundOrReceipt'), 'round')}
        {text(t('history.sessionId'), 'sessionId')}
        {moment(t('history.firstDay'), 'from', 'date')}
        {moment(t('history.fromTime'), 'fromTime', 'time')}
        {moment(t('history.lastDay'), 'through', 'date')}
        {moment(t('history.throughTime'), 'throughTime', 'time')}
        {choice(
          t('history.table'),
          'tableId',
          tables.map(({ id, name }) => [id, name]),
        )}
        {choice(
          t('history.outcome'),
          'outcome',
          OUTCOMES.map((outcome) => [outcome, outcomeName(outcome)]),
        )}
        {choice(
          t('history.decision'),
          'action',
          ACTIONS.map((action) => [action, actionName(action)]),
        )}
        {choice(t('history.mistakes'), 'mistake', [
          ['true', t('history.withMistake')],
          ['false', t('history.withoutMistake')],
        ])}
        {isStaff &&
          choice('Chips', 'sandbox', [
            ['false', 'Live'],
            ['true', 'Play chips'],
          ])}
        {isStaff && currencies.length > 0 && choice('Currency', 'currency', currencies)}
        <button class="primary">{t('history.filter')}</button>
        {query.size > 0 && <a href={unfilteredLink}>{t('history.clear')}</a>}
      </form>
    </details>
  );
}
