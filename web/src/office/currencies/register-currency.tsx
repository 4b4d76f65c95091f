import type { CreateCurrency } from 'blackjack-service/client';
import type { JSX } from 'preact';
import { countOf } from '../count-of.js';
import { Field, type Fields, numberIn } from '../forms/fields.js';
import { JobButton } from '../jobs/job-button.js';
import { write } from '../jobs/write.js';

function currencyIn(fields: Fields): CreateCurrency {
  const { code = '', reason } = fields;
  return { code: code.toUpperCase(), decimals: numberIn(fields, 'decimals')!, reason };
}

/** A slip here would put every amount out by a power of ten, for good. */
function question({ code, decimals }: CreateCurrency): string {
  const usual = Intl.supportedValuesOf('currency').includes(code)
    ? new Intl.NumberFormat('en', { style: 'currency', currency: code }).resolvedOptions()
        .maximumFractionDigits!
    : decimals;
  const doubt = usual === decimals ? '' : `${code} usually has ${countOf(usual, 'decimal')}. `;
  return `${doubt}Register ${code} with ${countOf(decimals, 'decimal')}? It can never be changed or removed.`;
}

export function RegisterCurrency(): JSX.Element {
  return (
    <JobButton
      needs="tables"
      verb="Register a currency"
      about="Its code is such as EUR or USDT. Its decimals are those of its smallest unit: 2 for cents."
      fields={
        <>
          <Field name="code" />
          <Field name="decimals" kind="number" />
        </>
      }
      confirm={(fields) => question(currencyIn(fields))}
      request={(fields) => write('post', '/v1/currencies', { body: currencyIn(fields) })}
    />
  );
}
