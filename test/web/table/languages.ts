import { readFileSync } from 'node:fs';
import { eventually } from '../../support/api.js';
import { axeViolations, button, sees } from '../../support/browser.js';
import { dealUntilTurn, openTable, withEuros } from './rounds.js';

const wordsOf = (text) => new Set(text.toLowerCase().match(/\p{L}{3,}/gu));

function wordsIn(language) {
  const file = new URL(`../../../web/src/words/languages/${language}.json`, import.meta.url);
  const texts = Object.values(JSON.parse(readFileSync(file, 'utf8'))).flatMap(Object.values);
  return wordsOf(texts.join(' ').replace(/\{\w+[,}]|\b(select|plural),|[\w=-]+ \{(?!\w+[,}])/g, ' '));
}

/** Words of the English texts that are on the page or in what a screen reader gets, and not of the language. */
async function englishOn(page, language) {
  const text = await page.locator('main').evaluate((main) => {
    const walker = document.createTreeWalker(main, NodeFilter.SHOW_TEXT);
    const texts = [];
    while (walker.nextNode())
      if (!walker.currentNode.parentElement.closest('code')) texts.push(walker.currentNode.data);
    for (const name of ['aria-label', 'title', 'placeholder', 'data-short'])
      for (const element of main.querySelectorAll(`[${name}]`)) texts.push(element.getAttribute(name));
    return texts.join(' ');
  });
  const [english, own] = [wordsIn('en'), wordsIn(language)];
  return [...wordsOf(text)].filter((word) => english.has(word) && !own.has(word));
}

const LANGUAGES = [
  {
    language: 'de',
    locale: 'de-DE',
    limits: '1,00 € bis 500,00 €',
    field: 'Einsatzbetrag',
    circle: /^Platz 4: Einsatz .*12,50\s€/,
    deal: /^Geben 12,50\s€$/,
    turn: /^Sie sind am Zug: .+ gegen .+\.$/,
    stand: 'Halten',
    log: 'Die Runde bisher',
    heard: /Platz 4 setzt 12,50\s€.*Platz 4 hält/s,
    results: {
      1250: 'Sie gewinnen 12,50 €.',
      0: 'Weder Gewinn noch Verlust.',
      [-1250]: 'Sie verlieren 12,50 €.',
    },
    checked: '✓ Karten geprüft',
  },
  {
    language: 'es',
    locale: 'es-ES',
    limits: 'De 1,00 € a 500,00 €',
    field: 'Importe de la apuesta',
    circle: /^Asiento 4: apuesta .*12,50\s€/,
    deal: /^Repartir 12,50\s€$/,
    turn: /^Tu turno: .+ contra .+\.$/,
    stand: 'Plantarse',
    log: 'La ronda hasta ahora',
    heard: /asiento 4 apuesta 12,50\s€.*asiento 4 se planta/is,
    results: { 1250: 'Ganas 12,50 €.', 0: 'Ni ganas ni pierdes.', [-1250]: 'Pierdes 12,50 €.' },
    checked: '✓ Cartas verificadas',
  },
];

export function testLanguages(site, world) {
  test.each(LANGUAGES)(
    'a round for euros is played and heard in $language, with no English',
    async (words) => {
      const { language, locale } = words;
      const { player, session } = await withEuros(world);
      const page = await openTable(site, player, session, { locale });
      await sees(page, words.limits);
      await page.getByLabel(words.field).fill('12,50');
      await button(page, words.circle).waitFor();
      expect(await englishOn(page, language)).toEqual([]);

      await dealUntilTurn(player, session, () => button(page, words.deal).click());
      await sees(page.getByRole('status'), words.turn);
      expect(await englishOn(page, language)).toEqual([]);
      await button(page, words.stand).click();
      const { round, balance } = await eventually(async () => {
        const view = await player.session(session);
        return view.round.phase === 'settled' && view;
      });
      expect(round.seats[0].bet).toBe(1250);
      await sees(page.getByRole('status'), words.results[round.seats[0].net]);
      await sees(
        page.locator('.balance'),
        (balance / 100).toLocaleString(locale, { style: 'currency', currency: 'EUR' }),
      );
      await sees(page, words.checked);
      expect(await page.getByRole('log', { name: words.log }).textContent()).toMatch(words.heard);
      expect(await englishOn(page, language)).toEqual([]);
      expect(await axeViolations(page)).toEqual([]);
    },
  );

  test('a new language keeps the bet that is being made', async () => {
    const { player, session } = await withEuros(world);
    const page = await openTable(site, player, session);
    await page.getByLabel('Bet amount').fill('12.50');
    await page.getByLabel('Language').selectOption('de');
    await button(page, /^Geben 12,50\s€$/).waitFor();
  });

  test('a shared table has no English either', async () => {
    const { player } = await withEuros(world);
    const session = await player.open({ tableId: 'euro', shared: true });
    const page = await openTable(site, player, session, { locale: 'de-DE' });
    await button(page, 'Platz 3 ist frei: Platz nehmen').click();
    await button(page, 'Platz 3 räumen').waitFor();
    expect(await englishOn(page, 'de')).toEqual([]);
  });
}
