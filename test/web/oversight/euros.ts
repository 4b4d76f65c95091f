import { Api, ok } from '../../support/api.js';

export const euros = (cents, options) =>
  (cents / 100).toLocaleString('en', { style: 'currency', currency: 'EUR', ...options }).replace('-', '−');

export async function playerInEuros({ url, operator }, name, more = {}, cents = 10_000_000) {
  const { id, token } = await ok(operator.post('/v1/players', { name, currency: 'EUR', ...more }));
  await ok(operator.transfer({ id }, 'deposit', cents));
  return new Api(url, token, id);
}

/** The texts of a table's cells, row by row. */
export async function cellsOf(table) {
  await table.locator('tbody tr').first().waitFor();
  return table
    .locator('tbody tr')
    .evaluateAll((rows) => rows.map((row) => [...row.cells].map((cell) => cell.textContent)));
}
