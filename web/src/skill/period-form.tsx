import type { JSX } from 'preact';
import { withFields } from '../shell/form.js';
import { goTo } from '../shell/route.js';
import { t } from '../words/language.js';
import { periodNameIn, PERIODS } from './period.js';

const show = (fields: Record<string, string>): void =>
  goTo(`#/skill?${new URLSearchParams(fields).toString()}`);

export function PeriodForm({ query }: { query: URLSearchParams }): JSX.Element {
  const chosen = periodNameIn(query);
  return (
    <form class="row" onSubmit={withFields(show)}>
      <label>
        {t('skill.period')}
        <select
          name="period"
          value={chosen}
          onChange={(event) => show({ period: event.currentTarget.value })}
        >
          {PERIODS.map((name) => (
            <option key={name} value={name}>
              {t('skill.periodName', { name })}
            </option>
          ))}
        </select>
      </label>
      {chosen === 'days' && (
        <>
          {(['from', 'through'] as const).map((field) => (
            <label key={`${field} ${query.get(field)}`}>
              {t(`skill.${field}`)}
              <input type="date" name={field} max="9998-12-31" defaultValue={query.get(field) ?? ''} />
            </label>
          ))}
          <button>{t('skill.show')}</button>
        </>
      )}
    </form>
  );
}
