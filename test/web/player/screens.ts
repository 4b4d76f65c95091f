import { Api, ok, passively } from '../../support/api.js';
import { axeViolations, sees } from '../../support/browser.js';

const SCREENS = '320x568 360x640 390x844 640x360 844x390 768x1024 900x600 1024x600 1366x625'.split(' ');
/** Here a crowded table's hands may scroll, though no button may. */
const CROWDED = { mayScrollOn: ['320x568', '640x360'] };
const SIDE_BETS = { perfectPairs: 100, twentyOnePlusThree: 100, luckyLucky: 100 };
const SEATS = [1, 2, 3, 4, 5, 6, 7];

/** Runs in the page: whatever scrolls, is off the screen or the felt, is cut short, or covers something else. */
async function layoutFaults(mayScroll) {
  for (let frames = 0; frames < 3; frames++) await new Promise(requestAnimationFrame);
  scrollTo(0, 0);
  const boxOf = (element) => element.getBoundingClientRect();
  const all = (selector) => [...document.querySelectorAll(selector)].filter((each) => boxOf(each).width > 1);
  const nameOf = (element) => `${element.getAttribute('class')} “${element.textContent.slice(0, 30)}”`;
  const isWithin = (inner, outer) =>
    Math.max(
      outer.left - inner.left,
      outer.top - inner.top,
      inner.right - outer.right,
      inner.bottom - outer.bottom,
    ) <= 1;
  const overlap = (a, b) =>
    Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1 &&
    Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;

  const screen = new DOMRect(0, 0, innerWidth, innerHeight);
  const [felt, seats] = [all('.felt')[0], all('.seats')[0]];
  const onFelt = all('.dealer .card, .felt-note, .bonus-table, button.circle, .side-spots');
  if (!mayScroll) onFelt.push(...all('.hand, .seat-hands > .tag, div.circle'));
  const apart = [
    ...onFelt,
    ...all('.controls button, .controls input, .prompt, .game-head h1, .game-head .row'),
  ];
  const faults = {
    'is off the screen': apart.filter((each) => !isWithin(boxOf(each), screen)),
    'is off the felt': onFelt.filter((each) => !isWithin(boxOf(each), boxOf(felt))),
    'is cut short': all('.game button:not(.circle)').filter(
      (each) => each.scrollWidth > each.clientWidth + 1,
    ),
    scrolls: [seats, ...all('.controls')].filter(
      (each) => !mayScroll && each.scrollHeight > each.clientHeight + 1,
    ),
    'covers another': apart.filter((a) =>
      apart.some(
        (b) => a !== b && !(a.matches('.card') && b.matches('.card')) && overlap(boxOf(a), boxOf(b)),
      ),
    ),
  };
  return Object.entries(faults).flatMap(([fault, found]) => found.map((each) => `${nameOf(each)} ${fault}`));
}

async function faultsOn(page, { mayScrollOn = [] } = {}) {
  const faults = [];
  for (const screen of SCREENS) {
    const [width, height] = screen.split('x').map(Number);
    await page.setViewportSize({ width, height });
    faults.push(
      ...(await page.evaluate(layoutFaults, mayScrollOn.includes(screen))).map(
        (fault) => `${screen}: ${fault}`,
      ),
    );
  }
  return faults;
}

export function testScreens(site, world) {
  /** The round is played through the API and the page follows it, so that a test reads alike in each language. */
  async function watchOwn(player, tableId, locale) {
    const client = site.client(player.token);
    let session = await client.openSession({ tableId });
    const page = await site.openAs(player.token, `/#/play/${session.id}`, { locale });
    const shown = async () => {
      await page
        .locator('.game [role="log"] p')
        .nth(session.round.events.length - 1)
        .waitFor({ state: 'attached' });
      if (session.round.phase === 'settled') await page.locator('.rack').waitFor();
    };
    const act = async (action) => (session = await client.act(session, action));
    return {
      page,
      async deal(bets, cards) {
        session = await ok(
          player.post(`/v1/sessions/${session.id}/bets`, { bets, stackedCards: cards?.split(' ') }),
        );
        await shown();
      },
      async play(...actions) {
        for (const action of actions) await act(action);
        await shown();
      },
      async standAll() {
        while (session.legalActions.length > 0) await act(passively(session.legalActions));
        await shown();
      },
    };
  }
  const sitAt = async (tableId, locale) => watchOwn(await world.signUp(), tableId, locale);
  const betsOn = (seats, bet) => seats.map((seat) => ({ seat, amount: 100, ...bet }));

  test("a dealer's long hand leaves the net whole, and every button and circle is in reach", async () => {
    const { page, deal, standAll } = await sitAt('classic', 'en');
    await page.locator('.rack').waitFor();
    expect(await faultsOn(page)).toEqual([]);
    await deal([{ amount: 900 }], 'KS 2D QS 2C AS AH 3D');
    await standAll();
    await sees(page, 'Net +900');
    expect(await faultsOn(page)).toEqual([]);
    await deal([{ amount: 50_000 }], 'KS 2D QS 2C 2S 2H 2D 2C AS AH AD AC AS');
    await standAll();
    await sees(page, 'Net +50,900');
    expect(await faultsOn(page)).toEqual([]);
  });

  test('ten hands on seven seats show at once, in German', async () => {
    const { page, deal, play, standAll } = await sitAt('las-vegas', 'de');
    await deal(betsOn(SEATS), '8S AH 9C KD 5S 7H QC 7D 8H 6D 9D KC 6S 7C 5H KS 8C 8D KH QD JD JC');
    await play('split', 'split', 'split');
    const inPlay = await faultsOn(page);
    await standAll();
    expect(await page.locator('.hand').count()).toBe(10);
    expect([...inPlay, ...(await faultsOn(page, CROWDED))]).toEqual([]);
    await page.setViewportSize({ width: 360, height: 640 });
    expect(await axeViolations(page)).toEqual([]);
  });

  test('five seats with every side bet show at once, in Spanish', async () => {
    const { page, deal, standAll } = await sitAt('las-vegas', 'es');
    await deal(betsOn([1, 2, 3, 4, 5], { sideBets: SIDE_BETS }), '8S AH 9C KD 5S 7D 8H 6D 9D KC 6S KS');
    const inPlay = await faultsOn(page, CROWDED);
    await standAll();
    expect([...inPlay, ...(await faultsOn(page, CROWDED))]).toEqual([]);
  });

  test("Switch's two hands on each seat show at once", async () => {
    const { page, deal, standAll } = await sitAt('switch', 'de');
    await deal(betsOn(SEATS), `${'9S KH '.repeat(7)}7D ${'9H 6C '.repeat(7)}KS`);
    const inPlay = await faultsOn(page);
    await standAll();
    expect([...inPlay, ...(await faultsOn(page, CROWDED))]).toEqual([]);
  });

  test('long amounts of money fit, and so does the lettering of a table with much to say', async () => {
    const { operator } = world;
    await ok(operator.post('/v1/currencies', { code: 'DKK', decimals: 2 }));
    const rules = { variant: 'spanish-21', tieReturns: 'half', insurance: true, dealerHitsSoft17: false };
    await ok(operator.post('/v1/tables', { id: 'kroner', currency: 'DKK', rules, maxBet: 500_000 }));
    for (const locale of ['de', 'es']) {
      const { id, token } = await ok(operator.post('/v1/players', { name: 'Player', currency: 'DKK' }));
      const player = new Api(world.url, token, id);
      await ok(operator.transfer(player, 'deposit', 10_000_000));
      const { page, deal, standAll } = await watchOwn(player, 'kroner', locale);
      await page.locator('.rack').waitFor();
      const overruns = await page
        .locator('.lettering textPath')
        .evaluateAll((texts) =>
          texts
            .filter(
              (text) =>
                text.getComputedTextLength() > document.querySelector(text.href.baseVal).getTotalLength(),
            )
            .map((text) => text.textContent),
        );
      await deal(betsOn([2, 3, 4, 5, 6], { amount: 125_000 }));
      await standAll();
      await sees(page.getByRole('log'), /1\.?250,00\sDKK/);
      expect([...overruns, ...(await faultsOn(page, CROWDED))]).toEqual([]);
    }
  });

  test('a full shared table shows every hand and name', async () => {
    await ok(world.operator.post('/v1/tables', { id: 'crowded', betSeconds: 600, turnSeconds: 600 }));
    const players = await Promise.all(SEATS.map((seat) => world.signUp(`A player with a long name ${seat}`)));
    const { id } = await players[0].open({ tableId: 'crowded', shared: true });
    for (const player of players.slice(1)) await ok(player.post(`/v1/sessions/${id}/seats`, {}));
    const page = await site.openAs(players[0].token, `/#/play/${id}`, { locale: 'de' });
    await page.locator('.rack').waitFor();
    const betting = await faultsOn(page);
    for (const player of players)
      await ok(player.post(`/v1/sessions/${id}/bets`, { bets: [{ amount: 100 }] }));
    await page.locator('.hand').nth(6).locator('.card').nth(1).waitFor();
    expect([...betting, ...(await faultsOn(page))]).toEqual([]);
  });
}
