import { ok } from '../../support/api.js';
import { axeViolations, button, sees } from '../../support/browser.js';
import { LOSING, WINNING } from '../../support/hands.js';
import { wholeJournal } from '../../support/journal.js';
import { playSittingOut } from '../../support/sitting-out.js';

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

  async function threeRounds() {
    const player = await world.signUp();
    const session = await player.open();
    const rounds = [];
    while (rounds.length < 3) rounds.push((await player.play(session, { clientSeed: 'mine' })).round);
    await wholeJournal(world.auditor);
    return { player, rounds };
  }

  async function verdictOn(by, { id }) {
    const page = await open(by, `/${id}`);
    await button(page, 'Verify').click();
    return [await page.locator('.verdict').textContent(), await page.locator('.checks').textContent()];
  }
  const failed = (why) => ['Failed: this round does not hold.', expect.stringMatching(why)];

  test.each([
    ["UPDATE round_seats SET payout = payout + 500 WHERE round_id = '$'", /stored seats\[0\]\.payout/],
    ["DELETE FROM round_seats WHERE round_id = '$'", /stored seats/],
    ["UPDATE rounds SET settled_at = settled_at + interval '1 ms' WHERE id = '$'", /stored row/],
    [
      `INSERT INTO ledger SELECT gen_random_uuid(), 1, 'payout', 500, 500, round_id, NULL, created_at
         FROM ledger WHERE round_id = '$' LIMIT 1`,
      /ledger entries of player/,
    ],
  ])('after %s, Verify fails as the service does', async (statement, why) => {
    const { player, rounds } = await threeRounds();
    await world.tamper(statement.replace('$', rounds[1].id));
    for (const by of [player, world.auditor]) expect(await verdictOn(by, rounds[1])).toEqual(failed(why));
  });

  test("without the service's verdict, a round is only partly checked", async () => {
    const { player, rounds } = await threeRounds();
    const page = await open(player, `/${rounds[0].id}`);
    const json = { code: 'internal-error', status: 500, detail: '' };
    await page.route(/verification/, (route) => route.fulfill({ status: 500, json }));
    await button(page, 'Verify').click();
    await sees(page, /Partly checked.*Not checked: stored rows\./);
    site.expectFailedRequests(/500/);
  });

  test('a damaged round is marked, and the list, the books and its neighbours go on', async () => {
    const { player, rounds } = await threeRounds();
    const [, damaged, next] = rounds;
    await world.tamper(`UPDATE rounds SET events = 'damaged' WHERE id = '${damaged.id}'`);
    for (const by of [player, world.auditor]) {
      const page = await open(by, `?playerId=${player.id}`);
      await sees(rowOf(page, damaged), 'Damaged');
      expect(await listed(page)).toEqual(rounds.map(({ id }) => id).reverse());
      await page.getByRole('img', { name: /^Actual against/ }).waitFor();
      if (by === player) expect(await fact(page, 'Rounds')).toBe('2');
      else await page.getByRole('link', { name: `Round ${damaged.id}` }).waitFor();
      await page.locator(`[id="${damaged.id}"]`).click();
      await sees(page, 'The stored record is damaged');
      expect(await axeViolations(page)).toEqual([]);
      expect(await verdictOn(by, damaged)).toEqual(failed('event 1 cannot be read'));
      expect((await verdictOn(by, next))[0]).toMatch(/^Verified/);
    }
  });

  test('a round whose table is lost opens, and fails', async () => {
    const { player, rounds } = await threeRounds();
    await world.tamper(`UPDATE rounds SET table_id = 'gone' WHERE id = '${rounds[1].id}'`);
    expect(await verdictOn(player, rounds[1])).toEqual(failed('there is no table gone'));
    await (await open(player, '')).getByRole('img', { name: /^Actual against/ }).waitFor();
    site.expectFailedRequests(/404/);
  });

  test("a player's file is held against its ledger, which tells a round sat out from one removed", async () => {
    const { host, rounds } = await playSittingOut(world);
    const to = await world.nextMoment();
    const session = await host.open();
    await host.deal(await host.open(), LOSING);
    const { round: last } = await host.deal(session, LOSING, 'stand');
    const page = await open(host, '');
    let files = 0;
    const fileOf = (lines) => ({
      name: `${++files}.ndjson`,
      mimeType: 'text/plain',
      buffer: Buffer.from(lines.map((line) => JSON.stringify(line)).join('\n')),
    });
    async function verdictOnFile(lines) {
      const file = fileOf(lines);
      await page.getByLabel('Drop an NDJSON export').setInputFiles(file);
      await sees(page, file.name);
      return page.getByRole('region', { name: 'Verify a file' }).getByRole('status').textContent();
    }

    const own = await host.lines('/v1/rounds/export');
    expect(await verdictOnFile(own)).toMatch(/passes verification.*sat out round 3/);
    expect(await verdictOnFile(own.toSpliced(2, 1))).toMatch(new RegExp(`fails.*${rounds[3].id} is missing`));
    expect(await verdictOnFile(own.slice(0, -1))).toMatch(/not the player’s whole history.*1 round from/);
    expect(await axeViolations(page)).toEqual([]);
    await world.tamper(`DELETE FROM rounds WHERE id = '${last.id}'`);
    expect(await verdictOnFile(own.slice(0, -1))).toMatch(new RegExp(`fails.*${last.id} is missing`));
    site.expectFailedRequests(/404/);

    const ledger = fileOf(await host.lines(`/v1/ledger/export?to=${to}`));
    await page.getByLabel('ledger for the same period').setInputFiles(ledger);
    await sees(page, 'passes verification');
    expect(await verdictOnFile(own.slice(1, -1))).toMatch(new RegExp(`fails.*${rounds[0].id} is missing`));
    await page.getByLabel('Accept gaps').check();
    await sees(page, 'but lacks rounds that the player played');
    await sees(page, `${rounds[0].id} is missing`);
  });
}
