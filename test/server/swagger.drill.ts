import { ok } from '../support/api.js';
import { button, describeInBrowser, loseReplies, sees, useBrowser } from '../support/browser.js';
import { useService } from '../support/service.js';

/**
 * Runs in the page. Swagger UI goes through the whole document whenever a route is opened, which takes seconds,
 * so it gets only the routes that these tests use, without their descriptions and replies, and lists no schemas.
 */
function abridgeDocument() {
  const USED =
    /^(createPlayer|getPlayer|openSession|placeBets|takeAction|getRound|createTransfer|setLimits|(create|redeem)Launch|(create|get)Table|(create|get)(Tournament|Wallet)|createCurrency|(add|lift)Restriction|(create|revoke)Key)$/;

  function abridged({ paths, components, webhooks, ...rest }) {
    const spec = { ...rest, paths: {}, components: { ...components, schemas: {} } };
    for (const [path, operations] of Object.entries(paths))
      for (const [method, operation] of Object.entries(operations))
        if (USED.test(operation.operationId))
          (spec.paths[path] ??= {})[method] = {
            ...operation,
            description: '',
            responses: { 200: { description: '' } },
          };
    const keepSchemasOf = (part) => {
      for (const [, name] of JSON.stringify(part).matchAll(/"#\/components\/schemas\/(\w+)"/g))
        if (!spec.components.schemas[name])
          keepSchemasOf((spec.components.schemas[name] = components.schemas[name]));
    };
    keepSchemasOf(spec.paths);
    return spec;
  }

  addEventListener('DOMContentLoaded', () => {
    const start = globalThis.SwaggerUIBundle;
    globalThis.SwaggerUIBundle = Object.assign(
      (options) => start({ ...options, spec: abridged(options.spec), defaultModelsExpandDepth: -1 }),
      start,
    );
  });
}

describeInBrowser('Swagger UI', () => {
  const world = useService({ WEBHOOK_ALLOWED_HOSTS: '127.0.0.1' });
  const site = useBrowser(world);
  const openDocs = () => site.open('/docs', { initScript: abridgeDocument });
  const routeOf = (page, operationId) => page.locator(`.opblock[id$="-${operationId}"]`);
  const follow = (page, name) => page.locator('.info').getByRole('link', { name, exact: true }).click();
  const expand = (page, operationId) =>
    routeOf(page, operationId).locator('.opblock-summary-control').click();

  /** Sends an open route's example unless given a body, and reads the reply off the page. */
  async function execute(page, operationId, body) {
    const route = routeOf(page, operationId);
    const shown = route.locator('.live-responses-table .highlight-code code');
    if (await shown.count()) await button(route, 'Clear').click();
    await shown.waitFor({ state: 'detached' });
    if (body) await route.locator('textarea').fill(JSON.stringify(body));
    await button(route, 'Execute').click();
    return JSON.parse(await shown.textContent());
  }

  async function authorize(page, pasted) {
    await page.locator('.auth-wrapper .authorize').click();
    const bearer = page.locator('.auth-container', { hasText: 'bearer' }).first();
    await bearer.locator('input').fill(pasted);
    await button(bearer, 'Apply credentials').click();
    await button(bearer, 'Close').click();
  }

  test("a newcomer plays a first hand by the introduction's links, in one tab and with no copying, and a second across a reload", async () => {
    const page = await openDocs();
    // A route that is open before its id is known must get it too.
    await follow(page, 'POST /v1/sessions/{id}/actions');
    await button(routeOf(page, 'takeAction'), 'Execute').waitFor();
    await follow(page, 'POST /v1/players');
    expect(await execute(page, 'createPlayer')).toMatchObject({ balance: 100_000 });
    await follow(page, 'POST /v1/sessions');
    await execute(page, 'openSession');
    await follow(page, 'POST /v1/sessions/{id}/bets');
    await execute(page, 'placeBets', { bets: [{ amount: 1000 }], stackedCards: ['TS', '9D', 'KH', '9C'] });
    const { balance, round } = await execute(page, 'takeAction', { action: 'stand' });
    expect(balance).toBe(101_000);

    await expand(page, 'getRound');
    expect(await execute(page, 'getRound')).toMatchObject({ id: round.id });
    expect(page.context().pages()).toHaveLength(1);

    // A reload in mid-hand keeps the token and the ids.
    await execute(page, 'placeBets', { bets: [{ amount: 1000 }], stackedCards: ['TS', '9D', 'KH', '9C'] });
    await page.reload();
    await follow(page, 'POST /v1/sessions/{id}/actions');
    expect(await execute(page, 'takeAction', { action: 'stand' })).toMatchObject({ balance: 102_000 });
  });

  test('each transfer has a fresh key with no typing, and a retry after a lost reply has the same', async () => {
    const page = await openDocs();
    await authorize(page, world.operator.token);
    await follow(page, 'Create a live player');
    const { id } = await execute(page, 'createPlayer', { name: 'Live' });
    const deposit = async () => (await execute(page, 'createTransfer')).balanceAfter;
    async function loseDeposit() {
      const mend = await loseReplies(page, '**/transfers');
      await button(routeOf(page, 'createTransfer'), 'Execute').click();
      await sees(routeOf(page, 'createTransfer'), 'Failed to fetch');
      await mend();
    }
    await follow(page, 'deposit');
    expect([await deposit(), await deposit()]).toEqual([50_000, 100_000]);
    await loseDeposit();
    expect(await deposit()).toBe(150_000);
    await loseDeposit();
    await page.reload();
    await follow(page, 'deposit');
    expect(await deposit()).toBe(200_000);
    await button(routeOf(page, 'createTransfer'), 'Execute').dispatchEvent('click', { detail: 2 });
    expect(await deposit()).toBe(250_000);

    await routeOf(page, 'createTransfer').getByPlaceholder('Idempotency-Key').fill('payment-1');
    await routeOf(page, 'createTransfer').getByPlaceholder('Idempotency-Key').blur();
    expect([await deposit(), await deposit()]).toEqual([300_000, 300_000]);
    await sees(routeOf(page, 'createTransfer'), 'change the Idempotency-Key');
    expect((await world.operator.read(`/v1/players/${id}`)).balance).toBe(300_000);
    site.expectFailedRequests(/ERR_FAILED|Failed to fetch/);
  });

  test('a lost reply holds up no other request, and its repeat is shown as the earlier outcome', async () => {
    const { operator } = world;
    const page = await openDocs();
    await authorize(page, world.operator.token);
    await follow(page, 'Create a live player');
    const player = await execute(page, 'createPlayer', { name: 'Live' });
    await ok(operator.transfer(player, 'deposit', 5000));
    await follow(page, 'deposit');
    const route = routeOf(page, 'createTransfer');
    const cashOut = { type: 'withdrawal', all: true };
    const mend = await loseReplies(page, '**/transfers');
    await route.locator('textarea').fill(JSON.stringify(cashOut, null, 2));
    await button(route, 'Execute').click();
    await sees(route, 'Failed to fetch');
    await mend();
    site.expectFailedRequests(/ERR_FAILED|Failed to fetch/);

    const transfer = (body) => execute(page, 'createTransfer', body);
    expect(await transfer({ type: 'grant', amount: 50 })).toMatchObject({ balanceAfter: 50 });
    await ok(operator.transfer(player, 'deposit', 800));
    await page.reload();
    await follow(page, 'deposit');
    expect(await transfer({ ...cashOut, reason: 'Again' })).toMatchObject({ amount: -5000 });
    expect(await route.getByRole('alert').innerText()).toMatch(/earlier attempt.*Execute again/s);
    expect(await transfer(cashOut)).toMatchObject({ amount: -850, balanceAfter: 0 });
    expect(await route.getByRole('alert').count()).toBe(0);
  });

  test('a second sign-up leaves the first player within reach, also after a reload', async () => {
    const page = await openDocs();
    await follow(page, 'POST /v1/players');
    const first = await execute(page, 'createPlayer', { name: '<b>First</b>' });
    await execute(page, 'createPlayer', { name: 'Second' });
    await page.reload();
    await expand(page, 'getPlayer');
    expect(await execute(page, 'getPlayer')).toMatchObject({ name: 'Second' });
    expect(await page.locator('body').innerText()).toContain(first.token);
    await button(page, 'Play as <b>First</b>').click();
    expect(await execute(page, 'getPlayer')).toMatchObject({ id: first.id });
  });

  test('a key pasted with "Bearer" works, outlasts a reload and a new player, and goes with the tab', async () => {
    const page = await openDocs();
    await page.evaluate(() => localStorage.setItem('authorized', '{"bearer":{"value":"kept by 0.1.0"}}'));
    await authorize(page, ` Bearer ${world.operator.token} `);
    await page.reload();
    await follow(page, 'Create a live player');
    const { id } = await execute(page, 'createPlayer', { name: 'Live' });
    await follow(page, 'deposit');
    expect(await execute(page, 'createTransfer')).toMatchObject({ playerId: id, balanceAfter: 50_000 });
    await follow(page, 'set limits');
    await button(routeOf(page, 'setLimits'), 'Execute').waitFor();

    const context = page.context();
    await page.close();
    expect(await context.storageState()).toEqual({ cookies: [], origins: [] });
    const next = await context.newPage();
    await next.goto(`${world.url}/docs`);
    await sees(next, 'Your first hand');
    expect(await next.locator('.auth-wrapper .authorize').getAttribute('class')).toContain('unlocked');
  });

  test("redeeming a launch's code needs no copying, and the operator's key stays until another is chosen", async () => {
    const page = await openDocs();
    await authorize(page, world.operator.token);
    await follow(page, 'Create a live player');
    const { id } = await execute(page, 'createPlayer', { name: 'Live' });
    for (const step of ['opened late', 'open already']) {
      await follow(page, 'launch it');
      await execute(page, 'createLaunch');
      await follow(page, 'redeem the code');
      expect([step, await execute(page, 'redeemLaunch')]).toMatchObject([step, { playerId: id }]);
    }
    await sees(page, 'Calls are made with the staff key.');
    await follow(page, 'deposit');
    expect(await execute(page, 'createTransfer')).toMatchObject({ playerId: id, balanceAfter: 50_000 });

    await button(page, 'Play as the launched player').first().click();
    await sees(page, 'Calls are made as the launched player.');
    await follow(page, 'POST /v1/sessions');
    expect(await execute(page, 'openSession')).toMatchObject({ ownerId: id });
    await page.reload();
    await button(page, 'Use the staff key').click();
    expect(await page.locator('body').innerText()).not.toContain(world.operator.token);
    await follow(page, 'deposit');
    expect(await execute(page, 'createTransfer')).toMatchObject({ playerId: id, balanceAfter: 100_000 });
  });

  test('a sign-up says that it takes over from a pasted token, which stays within reach', async () => {
    const player = await world.signUp();
    const page = await openDocs();
    await authorize(page, player.token);
    await follow(page, 'POST /v1/players');
    await execute(page, 'createPlayer');
    await sees(page, 'Calls are made as Player one.');
    await button(page, 'Play as the player whose token you pasted').click();
    await expand(page, 'getPlayer');
    expect(await execute(page, 'getPlayer')).toMatchObject({ id: player.id });
  });

  test('whatever is made is carried into the paths and the examples that name it', async () => {
    const page = await openDocs();
    const call = async (operationId, body) => {
      await expand(page, operationId);
      return execute(page, operationId, body);
    };
    await authorize(page, world.operator.token);
    await call('createTable', { id: 'mine' });
    expect(await call('getTable')).toMatchObject({ id: 'mine' });
    await page.reload();
    const { id } = await call('createTournament');
    expect(await call('getTournament')).toMatchObject({ id, tableId: 'mine' });

    await call('createCurrency', { code: 'GOLD', decimals: 0 });
    await call('createWallet', { id: 'purse', url: `${world.url}/wallet` });
    expect(await call('getWallet')).toMatchObject({ id: 'purse' });
    await expand(page, 'createPlayer');
    const examples = routeOf(page, 'createPlayer').locator('.examples-select select');
    await examples.selectOption('Staff: with a wallet');
    expect(await routeOf(page, 'createPlayer').locator('textarea').inputValue()).toContain('"purse"');
    await examples.selectOption('Staff: in a currency');
    expect(await execute(page, 'createPlayer')).toMatchObject({ currency: 'GOLD' });

    const restriction = await call('addRestriction');
    expect(await call('liftRestriction')).toMatchObject({ id: restriction.id });
    const key = await call('createKey');
    expect(await call('revokeKey')).toMatchObject({ id: key.id });
  });

  test('on a phone and with the whole document, a link brings a route of a closed group into view, and the page keeps its width', async () => {
    const page = await site.open('/docs', { viewport: { width: 360, height: 640 } });
    await page.locator('.opblock-tag[data-tag="Play"] .expand-operation').click();
    await routeOf(page, 'placeBets').waitFor({ state: 'detached' });
    await follow(page, 'POST /v1/sessions/{id}/bets');
    await routeOf(page, 'placeBets').locator('button:focus').waitFor();
    await routeOf(page, 'placeBets').locator('.responses-table').waitFor();
    const { y } = await routeOf(page, 'placeBets').boundingBox();
    expect(Math.abs(y)).toBeLessThan(5);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  });

  test('Logout lasts through a reload', async () => {
    const page = await openDocs();
    await authorize(page, world.auditor.token);
    await page.locator('.auth-wrapper .authorize.locked').click();
    await button(page, 'Remove authorization').click();
    await page.reload();
    await sees(page, 'Your first hand');
    expect(await button(page, 'Use the staff key').count()).toBe(0);
    expect(await page.locator('.auth-wrapper .authorize').getAttribute('class')).toContain('unlocked');
  });
});
