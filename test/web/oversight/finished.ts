import { axeViolations } from '../../support/browser.js';

/** The page passes axe, and fits a phone with no sideways scrolling. */
export async function expectFinished(page, name) {
  const desktop = page.viewportSize();
  expect([name, await axeViolations(page)]).toEqual([name, []]);
  await page.setViewportSize({ width: 360, height: 640 });
  const beyond = await page.evaluate(() =>
    [
      ...globalThis.document.querySelectorAll(
        'main :is(table, svg, input, select, textarea, button, a, p):not(.strategy *)',
      ),
    ]
      .filter((element) => element.getBoundingClientRect().right > 360)
      .map((element) => element.outerHTML.slice(0, 80)),
  );
  expect([name, beyond]).toEqual([name, []]);
  await page.setViewportSize(desktop);
}
