import { ok } from '../../support/api.js';
import { button, sees } from '../../support/browser.js';
import { WINNING } from '../../support/hands.js';

export function testDisputes(site, world) {
  const open = (by, path) =>
    (by === world.auditor ? site.openAsStaff : site.openAs)(by.token, `/#/history${path}`);
  const listed = (page) => page.locator('.time a').evaluateAll((links) => links.map(({ id }) => id));
  const rowOf = (page, { id }) => page.getByRole('row').filter({ has: page.locator(`[id="${id}"]`) });
  const fact = (page, name) => page.locator(`dt:text-is("${name}") + dd`).textContent();

  test("a search by time finds a round that was finished next morning, or never, and the day's books do not", async () => {
    const day = new Date(Date.parse(await world.now()) + 86_400_000).toISOString().slice(0, 10);
    await world.passTime((Date.parse(`${day}T14:05Z`) - Date.parse(await world.now())) / 1000);
    const player = await world.signUp();
    const slow = await player.deal(await player.open(), WINNING);
    await world.passTime(5);
    const never = await player.deal(await player.open(), WINNING);
    await world.passTime(18 * 3600);
    const { round } = await ok(player.act(slow, 'stand'));

    for (const by of [player, world.auditor]) {
      const page = await open(by, `?from=${day}&fromTime=14:00&throughTime=14:10&playerId=${player.id}`);
      await sees(page, 'Under way');
      expect(await listed(page)).toEqual([never.round.id, round.id]);
      expect(await rowOf(page, round).textContent()).toMatch(/14:05:.*Settled \S+ 08:05:/);
    }
    const page = await open(world.auditor, `?through=${day}&playerId=${player.id}&sandbox=true`);
    await sees(page, 'The books balance');
    expect(await fact(page, 'Open stakes, start and end')).toBe('0 and 2,000');
    const [request] = await Promise.all([
      page.waitForRequest(/rounds\/export/),
      button(page, 'Rounds as NDJSON').click(),
    ]);
    expect(await world.auditor.lines(request.url().slice(world.url.length))).toEqual([]);
  });
}
