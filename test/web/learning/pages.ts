import { Api, ok } from '../../support/api.js';
import { axeViolations } from '../../support/browser.js';

export const PHONE = { viewport: { width: 360, height: 640 } };

export async function expectUsable(page) {
  expect(await axeViolations(page)).toEqual([]);
  // The app clips what is too wide, so the document itself never scrolls sideways.
  const tooWide = await page
    .locator('main :is(.panel, table, button, input, select, a)')
    .evaluateAll((all) =>
      all
        .filter((each) => each.getBoundingClientRect().right > globalThis.innerWidth)
        .map((each) => each.outerHTML),
    );
  expect(tooWide).toEqual([]);
}

export async function euroPlayer(world, cents, name = 'Erika') {
  const { id, token } = await ok(world.operator.post('/v1/players', { name, currency: 'EUR' }));
  await ok(world.operator.transfer({ id }, 'deposit', cents));
  return new Api(world.url, token, id);
}

export const factOf = (page, name) => page.locator(`dt:text-is("${name}") + dd`).innerText();
