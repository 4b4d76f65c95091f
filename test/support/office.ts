import { Api, ok } from './api.js';
import { axeViolations, button } from './browser.js';

export const HOSTILE = '<img src=x onerror=alert(1)>';

export const region = (page, name) => page.getByRole('region', { name, exact: true });

export const rowOf = (scope, text) => scope.getByRole('row').filter({ hasText: text });

export async function openOffice(site, key, path = '', options = {}) {
  const page = await site.openAsStaff(key, `/#/office${path}`, options);
  await button(page, 'Refresh').waitFor();
  return page;
}

/** Opens a job's dialog and fills it in, by label. A `true` ticks a box. */
export async function startJob(scope, verb, fields = {}) {
  await scope.getByRole('button', { name: new RegExp(`^${verb}(:|$)`) }).click();
  const dialog = (scope.page?.() ?? scope).getByRole('dialog');
  for (const [label, value] of Object.entries({ Reason: 'Ticket 7', ...fields })) {
    const field = dialog.getByLabel(new RegExp(`^${label}`));
    if (typeof value === 'boolean') await field.setChecked(value);
    else if (['Type', 'Successor', 'Currency', 'Live players'].includes(label))
      await field.selectOption(value);
    else await field.fill(value);
  }
  return dialog;
}

export async function confirm(dialog) {
  await button(dialog, 'Continue').click();
  await dialog.getByRole('button', { name: /^Yes, / }).click();
}

/** What the dialog says once its job is done. It is then closed. */
export async function outcomeOf(dialog) {
  await button(dialog, 'Close').waitFor();
  const text = await dialog.getByRole('status').innerText();
  await dismiss(dialog);
  return text;
}

export async function dismiss(dialog) {
  await dialog.getByRole('button', { name: /^(Close|Cancel)$/ }).click();
  await dialog.waitFor({ state: 'hidden' });
}

/** A job that asks once. */
export async function doJob(scope, verb, fields) {
  const dialog = await startJob(scope, verb, fields);
  await button(dialog, verb).click();
  return outcomeOf(dialog);
}

/** A job that asks again. */
export async function doConfirmedJob(scope, verb, fields) {
  const dialog = await startJob(scope, verb, fields);
  await confirm(dialog);
  return outcomeOf(dialog);
}

/** A live player of a currency, with 100,000 of its smallest unit. */
export async function fundedPlayer({ operator, url }, fields) {
  const { id, token } = await ok(operator.post('/v1/players', { name: 'A customer', ...fields }));
  await ok(operator.transfer({ id }, 'deposit', 100_000));
  return new Api(url, token, id);
}

/** The page passes axe, and does not scroll sideways on a phone. */
export async function expectUsable(page) {
  const size = page.viewportSize();
  expect(await axeViolations(page)).toEqual([]);
  await page.setViewportSize({ width: 360, height: 640 });
  const tooWide = await page
    .locator('main *:visible:not(.strategy *)')
    .evaluateAll((all) =>
      all
        .filter((element) => element.getBoundingClientRect().right > 360)
        .map(({ outerHTML }) => outerHTML.slice(0, 80)),
    );
  expect(tooWide).toEqual([]);
  await page.setViewportSize(size);
}
