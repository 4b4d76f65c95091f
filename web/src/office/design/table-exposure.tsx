import './design.css';
import type { Table } from 'blackjack-service/client';
import type { JSX } from 'preact';
import { WhenLoaded } from '../../shell/notice.js';
import { getTable } from '../../shell/service.js';
import { useLoaded } from '../../shell/use-loaded.js';
import { Money } from '../../words/money.js';
import { variantName } from '../../words/names.js';
import { countOf } from '../count-of.js';
import { useDesk, useFresh } from '../desk.js';
import { askExposure } from './beatable.js';
import { ExposurePanel } from './exposure-panel.js';
import { limitsText } from './limits-text.js';

function ExposureOf({ table }: { table: Table }): JSX.Element {
  const { client } = useDesk();
  const { id, name, rules, seats, live, retiredAt } = table;
  const exposure = useLoaded(id, () => askExposure(client, table));
  return (
    <>
      <h1>{name}</h1>
      <p>
        {variantName(rules.variant)}, with {countOf(seats, 'seat')} and bets of {limitsText(table)}.{' '}
        {retiredAt ? 'It is retired.' : live ? 'Live players may play here.' : 'It takes play chips only.'}{' '}
        <a href={`#/office/design?like=${id}`}>Try other terms</a>
      </p>
      <div aria-live="polite">
        <ExposurePanel loaded={exposure} money={new Money(table)} />
      </div>
    </>
  );
}

export function TableExposure({ query }: { query: URLSearchParams }): JSX.Element {
  const { client } = useDesk();
  const loaded = useFresh('table', () => getTable(client, query.get('id') || '-'));
  return <WhenLoaded loaded={loaded}>{(table) => <ExposureOf table={table} />}</WhenLoaded>;
}
