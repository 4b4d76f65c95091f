import { sum } from '../../support/api.js';
import { button, sees } from '../../support/browser.js';
import { expectUsable, PHONE } from './pages.js';

// As published: Hi-Lo by Harvey Dubner, Halves by Stanford Wong, and KO by Vancura and Fuchs. Any other card is 0.
const HIGH_CARDS = { 10: -1, J: -1, Q: -1, K: -1, A: -1 };
const HI_LO = { 2: 1, 3: 1, 4: 1, 5: 1, 6: 1, ...HIGH_CARDS };
const HALVES = { 2: 0.5, 3: 1, 4: 1, 5: 1.5, 6: 1, 7: 0.5, 9: -0.5, ...HIGH_CARDS };
const KO = { ...HI_LO, 7: 1 };

const countOf = (tags, faces) => sum(faces.map((face) => tags[face] ?? 0));
const signed = (count) => (count > 0 ? `+${count}` : `${count}`.replace('-', '−'));
const facesIn = (scope) =>
  scope
    .locator('.card:not(.back)')
    .evaluateAll((cards) => cards.map((card) => card.querySelector('text').textContent));

/** Plays a round by the keys, in any language, and gives the faces that then lie on the felt. */
async function playRound(page) {
  const press = async (key) => {
    const reply = page.waitForResponse(/\/(bets|actions)$/);
    await page.locator(`[aria-keyshortcuts="${key}"][aria-disabled="false"]`).waitFor();
    await page.keyboard.press(key);
    return (await reply).json();
  };
  let session = await press('B');
  while (session.legalActions.length > 0)
    session = await press(session.legalActions.includes('stand') ? 'S' : 'N');
  await page.locator(`a[href="#/history/${session.round.id}"]`).waitFor();
  await page.locator('.count-question, .count-note').waitFor();
  return facesIn(page.locator('.felt'));
}

export function testTrainer(site, world) {
  async function train(choices, options) {
    const page = await site.openAs((await world.signUp()).token, '/#/trainer', options);
    for (const [place, value] of choices.entries())
      await page.locator('main select').nth(place).selectOption(value);
    await page.locator('main form button').click();
    await page.locator('.count-note').waitFor();
    return page;
  }

  async function answer(page, ...figures) {
    const fields = page.locator('.count-question input');
    for (const [place, figure] of figures.entries()) await fields.nth(place).fill(figure);
    await fields.first().press('Enter');
    return page.getByRole('dialog');
  }

  test('is found from the lobby, and grades Hi-Lo by the cards on the screen, across a reload', async () => {
    const page = await site.signUp('Ada');
    await page.getByRole('link', { name: 'Counting trainer' }).click();
    await button(page, 'Start training').waitFor();
    expect(
      await page
        .getByLabel(/^Table/)
        .locator('option')
        .allTextContents(),
    ).toEqual(['Las Vegas, 6 decks', 'Atlantic City, 8 decks']);
    await expectUsable(page);
    await button(page, 'Start training').dblclick();
    await sees(page, 'This is a fresh shoe. The count starts at 0.');
    expect(await page.getByLabel('Practice cards').count()).toBe(0);

    const seen = [];
    const counts = () => {
      const running = countOf(HI_LO, seen);
      return [running, Math.floor((running * 52) / (312 - seen.length))];
    };
    for (let round = 0; round < 3; round++) seen.push(...(await playRound(page)));
    await sees(page, `(${312 - seen.length} cards)`);
    expect(await button(page, /^Deal/).count()).toBe(0);
    await page.keyboard.type('1');
    expect(await page.evaluate('scrollY')).toBe(0);
    await expectUsable(page);
    const first = await answer(page, ...counts().map(signed));
    await sees(first, `Yes, the running count is ${signed(counts()[0])}.`);
    await sees(first, `Yes, the true count is ${signed(counts()[1])}:`);
    await sees(first, 'Score: 2 of 2.');
    await sees(first, 'After the shuffle: 0');
    expect((await facesIn(first)).sort()).toEqual(seen.toSorted());
    await expectUsable(page);
    await page.keyboard.press('Escape');

    const [before, earlierCards] = [counts()[0], seen.length];
    seen.push(...(await playRound(page)));
    await page.reload();
    await sees(page, 'Next question in 2 rounds. Score: 2 of 2.');
    for (let round = 0; round < 2; round++) seen.push(...(await playRound(page)));
    await page.reload();
    const [running, trueCount] = counts();
    const second = await answer(page, `${running + 1}`, `${trueCount}`);
    await sees(second, `The running count is ${signed(running)}, not ${signed(running + 1)}.`);
    await sees(second, `Before these cards: ${signed(before)}`);
    await sees(second, `After round 6: ${signed(running)}`);
    await sees(second, 'Score: 3 of 4.');
    expect((await facesIn(second)).sort()).toEqual(seen.slice(earlierCards).sort());

    await button(page, 'Keep counting').click();
    await button(page, 'New training').click();
    await sees(page, 'Your last score: 3 of 4.');
    await button(page, 'Start training').click();
    await sees(page, 'This is a fresh shoe.');
  });

  test('reads halves as they are typed, names what it cannot read, and fits a phone in German', async () => {
    const page = await train(['las-vegas', 'halves', '1'], { ...PHONE, locale: 'de-DE' });
    const seen = await playRound(page);
    await expectUsable(page);
    const { y, height } = await button(page, 'Prüfen').boundingBox();
    expect(y + height).toBeLessThanOrEqual(640);
    await answer(page, 'viel', '0');
    await sees(page.getByRole('alert'), 'Geben Sie den Running Count als Zahl ein');
    await page.getByLabel('Running Count').fill('1');
    await page.getByLabel('True Count').fill('0,4');
    await button(page, 'Prüfen').click();
    await sees(page.getByRole('alert'), 'Runden Sie den True Count auf eine ganze Zahl ab.');

    const german = (count) => signed(count).replace('.', ',');
    for (const [typed, meant] of [
      ['1,5', 1.5],
      ['-1.5', -1.5],
      [' −2 ', -2],
      ['+3', 3],
    ]) {
      const count = countOf(HALVES, seen);
      const verdict = await answer(page, typed, '40');
      await sees(
        verdict,
        `Running Count ist ${german(count)}${count === meant ? '' : `, nicht ${german(meant)}`}.`,
      );
      await sees(
        verdict,
        `True Count ist ${signed(Math.floor((count * 52) / (312 - seen.length)))}, nicht +40`,
      );
      await sees(verdict, 'Nach Runde');
      if (meant === 3) await expectUsable(page);
      await button(page, 'Weiterzählen').click();
      seen.push(...(await playRound(page)));
    }
    await button(page, 'Weniger').first().click();
    expect(await page.getByLabel('Running Count').inputValue()).toBe('−0,5');
  });

  test('starts an unbalanced count below 0, and again after a shuffle, which it announces', async () => {
    await world.operator.table({ id: 'short', name: 'Short', rules: { decks: 1, penetrationPercent: 40 } });
    const page = await train(['short', 'ko', '1']);
    // A deck's KO tags add up to 4.
    await sees(page, 'The count starts at −4.');
    const answerFor = async (seen) => {
      const running = countOf(KO, seen) - 4;
      const verdict = await answer(page, `${running}`, `${Math.floor((running * 52) / (52 - seen.length))}`);
      expect(await verdict.getByRole('heading').first().innerText()).toBe('Right');
      return verdict;
    };
    for (const seen = await playRound(page); seen.length < 52 * 0.4; seen.push(...(await playRound(page))))
      await button(await answerFor(seen), 'Keep counting').click();
    await sees(page, 'The shoe has been shuffled. The count starts again at −4.');

    const fresh = await playRound(page);
    const verdict = await answerFor(fresh);
    await sees(verdict, 'After the shuffle: −4');
    expect((await facesIn(verdict)).sort()).toEqual(fresh.sort());
  });

  test('has its whole question on the screen of a phone on its side, also with a refusal', async () => {
    const viewport = { width: 640, height: 360 };
    const page = await train(['las-vegas', 'hi-lo', '1'], { viewport, locale: 'es' });
    await playRound(page);
    await answer(page, 'mucho');
    await page.getByRole('alert').waitFor();
    for (const part of await page.locator('.prompt, .count-question > *').all()) {
      const { y, height } = await part.boundingBox();
      expect([y >= 0, y + height <= viewport.height]).toEqual([true, true]);
    }
    expect(await page.locator('.controls').evaluate((all) => all.scrollHeight - all.clientHeight)).toBe(0);
  });

  test('is not offered to a live player, who is told why', async () => {
    const page = await site.openAs((await world.livePlayer()).token, '/');
    await page.getByRole('link', { name: 'Your skill' }).waitFor();
    expect(await page.getByRole('link', { name: 'Counting trainer' }).count()).toBe(0);
    await page.goto(`${world.url}/#/trainer`);
    await sees(page, 'it is only for players with play chips');
  });
}
