import { type Brand, type Currency, dataOf } from 'blackjack-service/client';
import type { JSX } from 'preact';
import { Money } from '../../words/money.js';
import { numberText, utcTime } from '../../words/numbers.js';
import { useDesk } from '../desk.js';
import { officeLink } from '../links.js';
import { Listing, Panel, Rows } from '../listing.js';
import { RegisterCurrency } from './register-currency.js';

function Books({ of }: { of: Record<string, string> }): JSX.Element {
  const [name] = Object.values(of);
  return (
    <span class="row">
      {Object.entries({ Players: 'players', Revenue: 'revenue', Log: 'log' }).map(([text, page]) => (
        <a key={page} href={officeLink(page, of)} aria-label={`${text}: ${name}`}>
          {text}
        </a>
      ))}
    </span>
  );
}

function Brands(): JSX.Element {
  const { api } = useDesk().client;
  return (
    <Panel title="Brands">
      <p class="quiet">
        A brand names a site or community. It needs no registering: give it to a new player or table.
      </p>
      <Listing<Brand>
        label="Brands"
        ifEmpty="No player or table has a brand."
        limit={50}
        steps={['Previous', 'Next']}
        load={(query) => dataOf(api.GET('/v1/brands', { params: { query } }))}
        columns={{
          Brand: ({ id }) => id,
          Players: ({ players }) => numberText(players),
          Tables: ({ tables }) => numberText(tables),
          Books: ({ id }) => <Books of={{ brand: id }} />,
        }}
      />
    </Panel>
  );
}

export function Currencies(): JSX.Element {
  const { currencies, can } = useDesk();
  return (
    <>
      <div class="row spread">
        <h1>Currencies and brands</h1>
        <RegisterCurrency />
      </div>
      <Panel title="Currencies">
        {currencies.length === 0 ? (
          <p class="quiet">None is registered, so all chips are plain.</p>
        ) : (
          <Rows<Currency>
            label="Currencies"
            rows={currencies.toSorted((a, b) => a.code.localeCompare(b.code))}
            columns={{
              Code: ({ code }) => code,
              Decimals: ({ decimals }) => decimals,
              'Smallest unit': ({ code }) => new Money({ currency: code }).text(1),
              Registered: ({ createdAt }) => <time>{utcTime(createdAt)}</time>,
              ...(can('read') && { Books: ({ code }) => <Books of={{ currency: code }} /> }),
            }}
          />
        )}
      </Panel>
      {can('read') && <Brands />}
    </>
  );
}
