import { eventually } from '../../support/api.js';
import { axeViolations, button, holdReplies, loseReplies, sees } from '../../support/browser.js';

export function testTwoTabs(site, world) {
  const keptToken = (page) => page.evaluate(() => localStorage.getItem('blackjack.token'));
  const keptName = async (page) => (await site.client(await keptToken(page)).me()).name;

  async function beside(page) {
    const tab = await page.context().newPage();
    await tab.goto(page.url());
    return tab;
  }

  async function signUp(page, name) {
    await page.getByLabel('Your name').fill(name);
    await button(page, 'Start with play chips').click();
  }

  async function saveLimit(page, label, typed) {
    await page.getByLabel(label).fill(typed);
    await button(page, 'Save limits').click();
  }

  test('neither a sign-up nor a pasted token overwrites the token that another tab has kept', async () => {
    const first = await site.open('/#/account');
    const second = await beside(first);
    await second.getByLabel('Your name').waitFor();
    await signUp(first, 'Ann');
    await sees(first, 'Player id');
    await signUp(second, 'Bob');
    await sees(second, 'already signed in as Ann');
    expect(await axeViolations(second)).toEqual([]);
    expect(await world.auditor.all('/v1/players?name=Bob')).toEqual([]);
    await second.getByLabel('Player’s token').fill((await world.signUp()).token);
    await button(second, 'Sign in').click();
    await button(second, 'Continue as Ann').nth(1).click();
    await second.getByRole('heading', { name: 'Ann' }).waitFor();
    expect(await keptName(first)).toBe('Ann');
  });

  test('nor does a sign-up whose reply comes late', async () => {
    const slow = await site.open('/#/account');
    const quick = await beside(slow);
    const held = await holdReplies(slow, '**/v1/players');
    await signUp(slow, 'Slow');
    await held.done;
    await signUp(quick, 'Quick');
    await eventually(() => keptToken(slow));
    held.release();
    await sees(slow, /already signed in as Quick|cannot be reached/);
    expect(await keptName(quick)).toBe('Quick');
  });

  test("signing out in an old tab leaves a newer player's token", async () => {
    const old = await site.openAs((await world.signUp()).token, '/#/account');
    const tab = await beside(old);
    await button(old, 'Sign out').click();
    await button(tab, 'Sign out').click();
    await button(tab, 'I have kept it: sign out').click();
    await signUp(tab, 'Newer');
    await eventually(async () => (await keptToken(old)) && (await keptName(old)) === 'Newer');
    await button(old, 'I have kept it: sign out').click();
    await old.getByRole('navigation').getByText('Newer').waitFor();
    expect(await keptName(tab)).toBe('Newer');
  });

  test('saving one limit leaves those that another tab has set, time after time', async () => {
    const player = await world.signUp();
    const first = await site.openAs(player.token, '/#/account');
    await saveLimit(first, 'Most to lose in a day', '5000');
    await sees(first, 'Your limits are saved.');
    const second = await beside(first);
    await second.getByLabel('Most to lose in a month').fill('9000');
    await saveLimit(second, 'Most to lose in a day', '1000');
    await sees(second, 'Your limits are saved.');

    for (const maxStake of [300, 200]) {
      await Promise.all([
        first.waitForResponse('**/limits'),
        saveLimit(first, 'Most to bet on a round', `${maxStake}`),
      ]);
      await sees(first, 'Your limits are saved.');
      const { own, pending } = await player.read('/v1/players/me/limits');
      expect([own, pending]).toEqual([{ dailyLoss: 1000, monthlyLoss: 9000, maxStake }, {}]);
    }
    expect(await first.getByLabel('Most to lose in a day').inputValue()).toBe('1,000');
  });

  test('a loosening whose reply was lost can be taken back, and an exclusion is made once', async () => {
    const player = await world.signUp();
    const page = await site.openAs(player.token, '/#/account');
    await saveLimit(page, 'Most to lose in a day', '500');
    await sees(page, 'Your limits are saved.');
    const mend = await loseReplies(page, '**/v1/**');
    await saveLimit(page, 'Most to lose in a day', '9000');
    await button(page, 'Exclude me').click();
    await button(page, 'Yes, exclude me for 24 hours').click();
    await page.getByText('The service cannot be reached.').nth(1).waitFor();
    await mend();

    await saveLimit(page, 'Most to lose in a day', '500');
    await sees(page, 'Your limits are saved.');
    expect((await player.read('/v1/players/me/limits')).pending).toEqual({});
    await button(page, 'Yes, exclude me for 24 hours').click();
    await sees(page, 'You are excluded for 24 hours.');
    expect((await player.read('/v1/players/me')).restrictions).toHaveLength(1);
    site.expectFailedRequests(/ERR_FAILED/);
  });
}
