import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ok } from '../../support/api.js';
import { axeViolations, button, sees } from '../../support/browser.js';
import { ROOT } from '../../support/database.js';
import { wholeJournal } from '../../support/journal.js';
import { playSittingOut } from '../../support/sitting-out.js';
import { EDITS } from '../../support/tampering.js';
import { enter, tournamentsOf } from '../../support/tournaments.js';

const PHONE = { width: 360, height: 640 };
const wordsIn = (text) => text.toLowerCase().match(/(?<![\p{L}\d])\p{L}{3,}(?![\p{L}\d])/gu) ?? [];

/** The words of a language's texts, less their placeholders. */
function vocabularyOf(language) {
  const sections = JSON.parse(readFileSync(join(ROOT, `web/src/words/languages/${language}.json`), 'utf8'));
  const texts = Object.values(sections).flatMap((section) => Object.values(section));
  return new Set(wordsIn(texts.join(' ').replace(/\{\w+(\}|, \w+)/g, '')));
}

/** The English words that can be seen or heard, outside what is marked as code or as English. */
async function englishIn(scope, language) {
  const text = await scope.evaluate((root) => {
    const copy = root.cloneNode(true);
    for (const exempt of copy.querySelectorAll('code, [lang=en]')) exempt.remove();
    for (const element of copy.querySelectorAll('*')) element.append(` ${element.ariaLabel ?? ''} `);
    return copy.textContent;
  });
  const [english, own] = [vocabularyOf('en'), vocabularyOf(language)];
  return wordsIn(text).filter((word) => english.has(word) && !own.has(word));
}

const fileOf = (name, lines) => ({
  name,
  mimeType: 'text/plain',
  buffer: Buffer.from(lines.map((line) => JSON.stringify(line)).join('\n')),
});

export function testLanguages(site, world) {
  const { create } = tournamentsOf(world);
  let player, round;

  beforeAll(async () => {
    const { operator } = world;
    await ok(operator.post('/v1/currencies', { code: 'EUR', decimals: 2 }));
    const table = await operator.table({ name: 'Salon', currency: 'EUR', minBet: 100, maxBet: 500_000 });
    const { id } = await ok(operator.post('/v1/players', { name: 'Jo', currency: 'EUR' }));
    player = await operator.newToken({ id, url: world.url });
    await ok(operator.transfer(player, 'deposit', 10_000_000));
    const session = await player.open({ tableId: table.id });
    // Standing on anything is soon a mistake.
    do ({ round } = await player.play(session, { bets: [{ amount: 1250 }] }));
    while ((await player.all('/v1/rounds?mistake=true')).length === 0);
    await wholeJournal(world.auditor);
  });

  const open = (locale, path, by = player) =>
    site.openAs(by.token, `/#/history${path}`, { locale, viewport: PHONE });
  const widthOf = (page) => page.evaluate(() => document.documentElement.scrollWidth);

  test.each([
    [
      'de',
      'Runden als CSV',
      'Prüfen',
      /Platz 1 setzt 12,50\s€/,
      /kostete im Schnitt (weniger als )?\d+,\d\d\s€/,
      'Bestätigt:',
    ],
    [
      'es',
      'Rondas en CSV',
      'Verificar',
      /El asiento 1 apuesta 12,50\s€/,
      /costó (menos de )?\d+,\d\d\s€/,
      'Verificada:',
    ],
  ])(
    'in %s, the list, a replay and Verify have euros and no English',
    async (language, csv, verify, bet, cost, verdict) => {
      const page = await open(language, '');
      await button(page, csv).waitFor();
      await page.locator('.chart').waitFor();
      const row = page.getByRole('row').filter({ has: page.locator(`[id="${round.id}"]`) });
      expect(await row.textContent()).toMatch(/12,50\s€/);
      expect([await englishIn(page.locator('main'), language), await widthOf(page)]).toEqual([
        [],
        PHONE.width,
      ]);
      expect(await axeViolations(page)).toEqual([]);

      await row.getByRole('link').click();
      await sees(page, bet);
      await sees(page, cost);
      await button(page, verify).click();
      await sees(page, verdict);
      expect([await englishIn(page.locator('main'), language), await widthOf(page)]).toEqual([
        [],
        PHONE.width,
      ]);
      expect(await axeViolations(page)).toEqual([]);
    },
  );

  test('a failed check is named in German, and its detail is marked as English', async () => {
    const forged = structuredClone(round);
    EDITS.card[1](forged);
    const page = await open('de', '');
    await page.route(`**/v1/rounds/${round.id}`, (route) => route.fulfill({ json: forged }));
    await page.locator(`[id="${round.id}"]`).click();
    await button(page, 'Prüfen').click();
    await sees(page, 'Nicht bestanden: Diese Runde stimmt nicht.');
    const cards = page.locator('.checks li:has(.bad)', { has: page.getByText('Karten', { exact: true }) });
    expect(await cards.locator('[lang=en]').textContent()).toContain('expected');
    expect(await englishIn(page.locator('main'), 'de')).toEqual([]);
  });

  test.each([
    ['de', 'Runde 3 ausgesetzt', 'besteht die Prüfung nicht', 'lässt sich nicht als NDJSON-Export lesen'],
    ['es', 'no participó en la ronda 3', 'no supera la verificación', 'no se puede leer'],
  ])('in %s, a file passes, fails or cannot be read with no English', async (language, ...verdicts) => {
    const { host } = await playSittingOut(world);
    const own = await host.lines('/v1/rounds/export');
    const forged = structuredClone(own).toSpliced(2, 1);
    EDITS.card[1](forged[0]);
    const page = await open(language, '', host);
    const check = page.locator('[aria-labelledby=file-check]');
    for (const [index, lines] of [own, forged, [{ hello: 1 }]].entries()) {
      await check.locator('.drop-zone input').setInputFiles(fileOf(`${index}.ndjson`, lines));
      await sees(check, verdicts[index]);
      expect(await englishIn(check, language)).toEqual([]);
    }
  });

  test("staff read each round and each currency's books in its own money", async () => {
    const page = await site.openAsStaff(world.auditor.token, `/#/history?playerId=${player.id}`, {
      locale: 'de',
    });
    await sees(page, 'Reconciliation of EUR');
    expect(await page.locator('dt:text-is("+ Deposits") + dd').textContent()).toBe('€100,000.00');
    expect(await page.getByRole('row').nth(1).textContent()).toMatch(/€12\.50.*live, EUR/);
  });

  test("a tournament's round has plain chips, and names its table though that is of another currency", async () => {
    const tournament = await create({ currency: 'EUR' });
    const { round: played } = await player.play(await enter(player, tournament));
    const { name } = await world.auditor.read(`/v1/tables/${played.tableId}`);
    const page = await open('de', `?sessionId=${played.sessionId}`);
    const row = await page.getByRole('row').nth(1).textContent();
    expect([row.includes(name), row.includes('Turnierchips'), row.includes('€')]).toEqual([
      true,
      true,
      false,
    ]);
    await page.locator('.time a').click();
    await sees(page, 'Dies sind Turnierchips, kein Geld.');
    expect(await page.locator('main').textContent()).not.toContain('€');
    await sees(page, 'sobald das Turnier beendet ist');
    site.expectFailedRequests(/403/);
  });
}
