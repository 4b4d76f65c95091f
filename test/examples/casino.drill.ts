import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { chromium } from 'playwright-core';
import { BlackjackClient, dataOf } from '../../src/client/index.js';
import { eventually } from '../support/api.js';
import { axeViolations, button, describeInBrowser, sees } from '../support/browser.js';
import { CHROMIUM } from '../support/chromium.js';
import { removeFolder, ROOT, temporaryFolder } from '../support/database.js';
import { blackjack, launch, OPERATOR_KEY } from '../support/process.js';
import { useService } from '../support/service.js';

const NAME = '<b>Zoë</b> & "Co"';
const WELCOME_CENTS = 100_000;
const euros = (cents) => `€${(cents / 100).toLocaleString('en', { minimumFractionDigits: 2 })}`;

const folders = [];
const runs = [];
const newFolder = () => folders[folders.push(temporaryFolder()) - 1];

function run(program, env) {
  runs.push(launch([join(ROOT, 'examples/casino', program)], { PORT: '0', ...env }));
  return runs.at(-1);
}

async function startCasino(env) {
  const casino = run('main.js', env);
  [, casino.url, casino.serviceUrl] = await casino.prints(
    /open at (\S+)\/\n +Service +(\S+)\/docs[^]*Ctrl-C/,
  );
  return casino;
}

const isAway = (url) =>
  fetch(url).then(
    () => false,
    () => true,
  );

afterAll(async () => {
  await Promise.all(runs.map((each) => each.kill('SIGTERM')));
  folders.forEach(removeFolder);
});

describeInBrowser('the example casino', () => {
  const world = useService({ WEBHOOK_ALLOWED_HOSTS: '127.0.0.1', FRAME_ANCESTORS: 'http://127.0.0.1:*' });
  let browser;
  beforeAll(async () => (browser = await chromium.launch({ executablePath: CHROMIUM })));
  afterAll(() => browser?.close());

  async function signIn(casino, name) {
    const page = await browser.newPage({ reducedMotion: 'reduce' });
    await page.goto(casino.url);
    await sees(page, 'This sign-in is a toy');
    await page.getByLabel('Your name').fill(name);
    await button(page, 'Sign in').click();
    return page;
  }

  const showsBalance = (page, cents) =>
    page
      .getByLabel('Your balance')
      .filter({ hasText: euros(cents) })
      .waitFor();

  /** Bets a euro, and stakes no more. Gives the player's net, from the service's own record. */
  async function playHand(page, staff) {
    const rounds = async () => (await dataOf(staff.GET('/v1/rounds'))).data;
    const earlier = (await rounds()).map(({ id }) => id);
    const table = page.frameLocator('iframe');
    await button(table, /^Deal/).click();
    const round = await eventually(async () => {
      const latest = (await rounds()).find(({ id }) => !earlier.includes(id));
      if (latest?.phase === 'settled') return latest;
      // The table ignores a press that comes too soon, so this may take several.
      await table
        .getByRole('button', { name: /^(Stand|No insurance)/ })
        .click({ timeout: 500 })
        .catch(() => {});
    }, 60_000);
    return round.seats[0].net;
  }

  test('plays a hand from its own wallet, passes check-wallet, and outlives a kill', async () => {
    const DATA_DIR = newFolder();
    // It must not lead the example's service into another database.
    const casino = await startCasino({ DATA_DIR, DATABASE_URL: 'postgresql://127.0.0.1:1/real' });
    const token = readFileSync(join(DATA_DIR, 'service/operator-key'), 'utf8').trim();
    const staffAt = ({ serviceUrl }) => new BlackjackClient({ baseUrl: serviceUrl, token }).api;

    const page = await signIn(casino, NAME);
    await showsBalance(page, WELCOME_CENTS);
    expect(await page.locator('#name').textContent()).toBe(NAME);
    const net = await playHand(page, staffAt(casino));
    await sees(page, /^Payout/);
    await showsBalance(page, WELCOME_CENTS + net);
    expect(await page.getByRole('listitem').allTextContents()).toEqual([
      net === -100 ? 'Payout €0.00' : `Payout +${euros(100 + net)}`,
      'Stake -€1.00',
    ]);
    await page.locator('iframe').evaluate((frame) => frame.remove());
    expect(await axeViolations(page)).toEqual([]);

    const secretFile = join(DATA_DIR, 'casino/wallet-secret');
    const checked = await blackjack(['check-wallet', `${casino.url}/wallet`, '--secret-file', secretFile]);
    expect(checked).toMatchObject({ code: 0, stdout: expect.stringContaining('is 100000, as it was') });

    expect(await run('main.js', { DATA_DIR }).ended).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('is in use'),
    });

    // This waits for the service too, which shares the casino's standard error.
    await casino.kill('SIGKILL');
    await sees(page, 'The casino cannot be reached.');
    const again = await startCasino({ DATA_DIR });
    const later = await signIn(again, ` ${NAME.toUpperCase()} `);
    await showsBalance(later, WELCOME_CENTS + net);
    const secondNet = await playHand(later, staffAt(again));
    await sees(later.getByRole('listitem').nth(2), /^Payout/);
    await showsBalance(later, WELCOME_CENTS + net + secondNet);

    expect(await again.kill('SIGINT')).toMatchObject({ code: 0, stderr: '' });
    expect([await isAway(again.url), await isAway(again.serviceUrl)]).toEqual([true, true]);
  }, 240_000);

  test('uses a service that is given, and leaves it running', async () => {
    const env = { DATA_DIR: newFolder(), BASE_URL: `${world.url}/` };
    expect(await run('main.js', { ...env, OPERATOR_KEY: 'wrong' }).ended).toMatchObject({
      code: 1,
      stderr: expect.stringContaining(`Cannot set up the service at ${world.url}`),
    });

    const casino = await startCasino({ ...env, OPERATOR_KEY });
    const page = await signIn(casino, 'Guest');
    const net = await playHand(page, new BlackjackClient({ baseUrl: world.url, token: OPERATOR_KEY }).api);
    await sees(page, /^Payout/);
    await showsBalance(page, WELCOME_CENTS + net);
    await sees(page, /^Last round: /);
    await page.getByLabel('The table’s language').selectOption('de');
    await page.frameLocator('iframe').getByRole('link', { name: 'Beenden' }).click();
    await button(page, 'Play blackjack').waitFor();
    expect(await page.locator('iframe').count()).toBe(0);
    await sees(await signIn(casino, 'x'.repeat(41)), 'A name is 1 to 40 printable characters.');
    expect((await casino.kill('SIGTERM')).code).toBe(0);
    expect(await isAway(world.url)).toBe(false);
  });
});
