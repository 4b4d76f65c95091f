import { axeViolations, button, cardsOf, deal, sees, tableNamed } from '../../support/browser.js';
import { startProxy } from '../../support/proxy.js';

const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };

/** Those of the elements that are off the screen, or under or cut off by something else. */
const outOfView = (page, selector) =>
  page.locator(selector).evaluateAll((elements) =>
    elements
      .filter((element) => {
        const { left, top, width, bottom } = element.getBoundingClientRect();
        const at = (y) => document.elementFromPoint(left + width / 2, y);
        return ![top + 3, bottom - 3].every((y) => element.contains(at(y)));
      })
      .map((element) => element.textContent),
  );

const offered = (page, name) => button(page, name).and(page.locator('[aria-disabled="false"]'));

/** Playwright's own tap scrolls the page about while it waits for a button, which a finger does not. */
async function tapInPlace(page, name) {
  const { x, y, width, height } = await offered(page, name).boundingBox();
  await page.touchscreen.tap(x + width / 2, y + height / 2);
}

const balance = (page) => page.locator('.balance strong').textContent();

export function testPrivateTable(site, world) {
  async function signUpAndSitAt(table, url, options) {
    const page = await site.signUp('Player', url, options);
    await button(tableNamed(page, table), 'Play').click();
    await sees(page, 'Pick a chip');
    return page;
  }

  test('the lobby shows rules and house edges', async () => {
    const page = await site.signUp('Player');
    await sees(tableNamed(page, 'Classic'), 'House edge 0.33%');
    await sees(tableNamed(page, 'Classic'), 'Dealer stands on all 17s');
    await sees(tableNamed(page, 'Las Vegas'), 'Dealer hits soft 17');
    await sees(tableNamed(page, 'European'), 'Double on hard 9 to 11');
    expect(await axeViolations(page)).toEqual([]);
  });

  test('a reality check shows the figures, and play goes on once it is answered', async () => {
    const { page, player } = await site.sitAt('classic');
    await world.operator.limit(player, { realityCheckMinutes: 20 });
    await deal(page, 'TS TD 8H QC');
    await button(page, 'Stand').click();
    await sees(page, 'You lose 100.');
    await world.sql(
      `UPDATE accounts SET sitting_since = sitting_since - interval '21 minutes' WHERE id = $1`,
      [player.id],
    );
    await deal(page, 'TS 9D QH 9C');
    await sees(page.getByRole('alert'), 'You have played for 21 minutes, staked 100 and lost 100.');
    expect(await axeViolations(page)).toEqual([]);
    await button(page, 'Keep playing').click();
    await deal(page, 'TS 9D QH 9C');
    await sees(page, 'Your turn: 20 against 9.');
    site.expectFailedRequests(/status of 409/);
  });

  test('a split and a double are dealt card by card, and paid', async () => {
    const { page } = await site.sitAt('classic', { reducedMotion: 'no-preference' });
    await button(page, 'Chip of 500').click();
    await button(page, 'Seat 4: bet 100').click();
    await page.evaluate(() => {
      globalThis.cardCounts = new Set();
      const count = () => globalThis.cardCounts.add(document.querySelectorAll('.cards .card').length);
      new MutationObserver(count).observe(document.body, { childList: true, subtree: true });
    });
    await deal(page, '8S 6D 8H TC 3C KH QD 2S');
    await sees(page, 'Your turn: 16 against 6.');
    expect(await page.evaluate(() => [...globalThis.cardCounts].filter(Boolean))).toEqual([1, 2, 3, 4]);

    await button(page, 'Split').click();
    await sees(page, 'Your turn: 11 against 6.');
    expect(await button(page, 'Surrender').isDisabled()).toBe(true);
    await button(page, 'Double').click();
    await sees(page, 'Your turn: 18 against 6.');
    expect(await balance(page)).toBe('98,200');
    await button(page, 'Stand').click();

    // 21 on a doubled 600 beats the dealer's 18, and the other hand ties with it.
    await sees(page, 'You win 1,200.');
    expect(await cardsOf(page, 'Seat 4, hand 1')).toEqual(['8 of spades', '3 of clubs', 'king of hearts']);
    expect(await cardsOf(page, 'Seat 4, hand 2')).toEqual(['8 of hearts', 'queen of diamonds']);
    expect(await cardsOf(page, 'Dealer')).toEqual(['6 of diamonds', '10 of clubs', '2 of spades']);
    expect(await page.locator('.hand .tag').allTextContents()).toEqual(['Win +1,200', 'Push 0']);
    expect(await balance(page)).toBe('101,200');
    expect(await page.getByRole('log').textContent()).toContain('Seat 4 doubles for 600.');
  });

  test('a reload resumes the hand, and so does the lobby', async () => {
    const { page } = await site.sitAt('classic');
    await deal(page, '5S 9D 4H TC 2C KD');
    await button(page, 'Hit').click();
    await sees(page, 'Your turn: 11 against 9.');

    await page.reload();
    await sees(page, 'Your turn: 11 against 9.');
    expect(await cardsOf(page, 'Seat 4, hand')).toEqual(['5 of spades', '4 of hearts', '2 of clubs']);
    expect(await cardsOf(page, 'Dealer')).toEqual(['9 of diamonds', 'face-down card']);

    await page.getByRole('link', { name: 'Tables' }).click();
    await page.getByRole('link', { name: 'Return to Classic' }).click();
    await button(page, 'Hit').click();
    await sees(page, 'You win 100.');
    expect(await balance(page)).toBe('100,100');
  });

  test('a phone plays two seats, a side bet and insurance, with nothing off its edge', async () => {
    const page = await signUpAndSitAt('Las Vegas', undefined, PHONE);
    await button(page, 'Seat 7: bet 0').tap();
    await button(page, 'Seat 7: Perfect Pairs 0').tap();
    expect(await axeViolations(page)).toEqual([]);
    await deal(page, '9S 7H AD 9C 7D KS');
    await sees(page, 'Your turn on seat 4: 18 against an ace.');
    await button(page, 'Insurance').tap();
    await sees(page, 'Your turn on seat 7');
    await button(page, 'No insurance').tap();

    // Both hands lose 100 to the blackjack. Insurance of 50 wins 100, and a pair of one colour 1,200.
    await sees(page, 'You win 1,100.');
    await sees(page, 'Perfect Pairs: same colour +1,200');
    await sees(page, 'Insurance: win +100');
    const offEdge = await page.evaluate(() =>
      [...document.querySelectorAll('button, .cards .card, .tag')]
        .map((element) => element.getBoundingClientRect())
        .filter(({ left, right }) => left < 0 || right > 360),
    );
    expect(offEdge).toEqual([]);
    expect(await axeViolations(page)).toEqual([]);
  });

  test('on a small phone the dealer, the hand in play, the balance and the controls show together', async () => {
    const { page } = await site.sitAt('las-vegas', PHONE);
    const always = '.dealer, .balance, .prompt, .key-button';
    for (const seat of [2, 6]) await button(page, `Seat ${seat}: bet 0`).tap();
    for (const seat of [2, 4, 6])
      for (const name of ['Perfect Pairs', '21+3', 'Lucky Lucky'])
        await button(page, `Seat ${seat}: ${name} 0`).tap();
    await deal(page, 'KS 9H 8C 7D QS KH 8D KC 8H 8S KD QD JD JC');
    const play = async (situation, action) => {
      await sees(page, `Your turn on seat ${situation} against 7.`);
      await offered(page, action).waitFor();
      expect(await outOfView(page, `${always}, .hand[aria-current="true"]`)).toEqual([]);
      await tapInPlace(page, action);
    };
    await play('2: 20', 'Stand');
    await play('4: 19', 'Stand');
    for (let splits = 0; splits < 3; splits++) await play('6: 16', 'Split');
    for (let hands = 0; hands < 4; hands++) await play('6: 18', 'Stand');
    await sees(page, 'Place your bets');
    expect(await outOfView(page, always)).toEqual([]);

    await deal(page, 'KS 9H 8C 7D QS KH 8D KC 3H 8S');
    await play('2: 20', 'Stand');
    await play('4: 19', 'Stand');
    await play('6: 16', 'Split');
    await play('6: 11', 'Stand');
    await play('6: 16', 'Stand');
    await sees(page, /^Stand on 11 cost \d+ on average\. Best: Double\. Another mistake cost \d+\.$/);
    expect(await outOfView(page, `${always}, .seat-hands`)).toEqual([]);

    await deal(page, 'KS 9H 8C AD QS KH 8D KC');
    for (const seat of [2, 4, 6]) {
      await sees(page, `Your turn on seat ${seat}`);
      await tapInPlace(page, 'No insurance');
    }
    await sees(page, 'Dealer has blackjack.');
    expect(await outOfView(page, `${always}, .seat-hands`)).toEqual([]);
  });

  test('a second tap does not land on the decision that comes next', async () => {
    const { page, client, session } = await site.sitAt('classic', { ...PHONE, untouched: true });
    await deal(page, '5S AD 4H 6C KS');
    // The second tap comes from the page itself, so that a slow machine cannot delay it.
    await page.evaluate(() => {
      const find = () =>
        [...document.querySelectorAll('button')].find((each) => each.textContent.startsWith('Stand'));
      addEventListener(
        'click',
        () => {
          globalThis.secondTap = new Promise((resolve) =>
            new MutationObserver((_, observer) => {
              if (!document.querySelector('.prompt').textContent.endsWith('against an ace.')) return;
              observer.disconnect();
              setTimeout(() => resolve(find().click()), 250);
            }).observe(document.body, { subtree: true, childList: true, characterData: true }),
          );
        },
        { once: true },
      );
    });
    await button(page, 'No insurance').tap();
    await page.evaluate('secondTap');
    await button(page, 'Hit').tap();
    await sees(page, 'Your turn: 19 against an ace.');
    const { round } = await client.getSession(session.id);
    expect(round.events.flatMap(({ action }) => action ?? [])).toEqual(['decline-insurance', 'hit']);
  });

  test('a hint moves no button from under a finger', async () => {
    const { page } = await site.sitAt('classic', PHONE);
    await deal(page, 'KS 6D QH KC');
    const before = await offered(page, 'Stand').boundingBox();
    await tapInPlace(page, 'Hint');
    await sees(page, 'Best: Stand.');
    expect(await button(page, 'Stand').boundingBox()).toEqual(before);
  });

  test('practice cards are read as people write them, and a mistyped one is named', async () => {
    const { page } = await site.sitAt('spanish-21');
    await deal(page, 'KS 1X');
    await sees(page, '“1X” is not a card. Write a rank');
    await deal(page, 'KS 10h');
    await sees(page, 'Spanish 21 has no tens.');
    await deal(page, 'k♠️, 9d; Q♥ 2');
    await sees(page, 'Your turn: 20 against 9.');
  });

  test('shortcuts stay off after a reload', async () => {
    const { page } = await site.sitAt('classic');
    await page.getByLabel('Single-key shortcuts').uncheck();
    await page.reload();
    expect(await page.getByLabel('Single-key shortcuts').isChecked()).toBe(false);
  });

  test('the keyboard alone signs up, bets, asks for a hint and plays', async () => {
    const page = await site.open();
    const { keyboard } = page;
    const tabTo = async (target) => {
      await target.waitFor();
      for (let presses = 0; presses < 60; presses++) {
        if (await target.evaluate((element) => element === document.activeElement)) return;
        await keyboard.press('Tab');
      }
      throw new Error(`Tab never reaches ${target}`);
    };

    const pressWhenOffered = async (key, name) => {
      await offered(page, name).waitFor();
      await keyboard.press(key);
    };

    await tabTo(page.getByLabel('Your name'));
    expect(await axeViolations(page)).toEqual([]);
    await keyboard.type('Typist\n');
    await tabTo(button(tableNamed(page, 'Classic'), 'Play'));
    await keyboard.press('Enter');
    await tabTo(button(page, 'Seat 4: bet 100'));
    await keyboard.press('4');
    await keyboard.press('Space');
    await tabTo(page.getByLabel('Practice cards'));
    await keyboard.type('2s 6d 3h 10c 4c 2h 9s');
    await keyboard.press('Tab');
    await pressWhenOffered('b', /^Deal/);

    await sees(page, 'Your turn: 5 against 6.');
    await keyboard.press('p');
    await pressWhenOffered('h', 'Hit');
    await sees(page, 'Your turn: 9 against 6.');
    await tabTo(button(page, 'Hit'));
    await pressWhenOffered('Enter', 'Hit');
    await sees(page, 'Your turn: 11 against 6.');
    await pressWhenOffered('?', 'Hint');
    await sees(page, /Best: Hit\. Expected gain on your bet: Hit\s\+3\d\.\d%, Stand\s−1\d\.\d%$/);
    expect(await axeViolations(page)).toEqual([]);
    await keyboard.press('s');

    // The dealer's 16 draws the 9.
    await sees(page, 'Dealer busts with 25. You win 600.');
    await page.waitForFunction(() => document.activeElement.getAttribute('aria-label') === 'Your move');
  });

  test('a bet beyond the balance is refused in plain words', async () => {
    const { page } = await site.sitAt('classic');
    await button(page, 'Chip of 5K (5,000)').click();
    for (const seat of [1, 2]) await button(page, new RegExp(`^Seat ${seat}: bet`)).click({ clickCount: 11 });
    await button(page, 'Deal 100,100').click();
    expect(await page.getByRole('alert').textContent()).toMatch(/takes 100,100 and the balance is 100,000\./);
    site.expectFailedRequests(/status of 422/);

    await button(page, 'Clear').click();
    expect(await button(page, 'Deal').isDisabled()).toBe(true);
    await button(page, 'Undo').click();
    await button(page, 'Deal 100,100').waitFor();
  });

  test('a lost connection is shown, and play goes on when it is back', async () => {
    const proxy = await startProxy(world.url);
    try {
      const page = await signUpAndSitAt('Classic', proxy.url);
      await deal(page, 'TS 9D TH TC');
      await sees(page, 'Your turn: 20 against 9.');

      proxy.goDown();
      await sees(page, 'The connection is lost.');
      await button(page, 'Stand').click();
      await sees(page, 'The service cannot be reached.');
      proxy.comeBack();
      await page.getByRole('alert').first().waitFor({ state: 'detached' });
      await button(page, 'Stand').click();
      await sees(page, 'You win 100.');
      await button(page, 'Leave').click();
      await sees(page, 'Choose a table');
      await page.close();
      site.expectFailedRequests(/net::ERR_/);
    } finally {
      await proxy.stop();
    }
  });
}
