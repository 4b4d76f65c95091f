import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { dataOf } from '../../../src/client/index.js';
import { eventually } from '../../support/api.js';
import { axeViolations, button, cardsOf, sees } from '../../support/browser.js';
import { EDITS } from '../../support/tampering.js';

const HONEST_ROUNDS = 20;

export function testListAndChecks(site, world) {
  const rounds = [];
  let player, practice;

  beforeAll(async () => {
    const client = site.client();
    player = await client.signUp('Player');
    let session = await client.openSession();
    while (rounds.length < HONEST_ROUNDS) {
      session = await client.bet(session, [{ amount: 100 }]);
      while (session.round.phase !== 'settled')
        session = await client.act(
          session,
          session.round.phase === 'playing' ? 'stand' : 'decline-insurance',
        );
      rounds.push(session.round);
    }
    const stackedCards = ['TS', '9D', '6H', 'TC', 'KD'];
    const european = await client.openSession({ tableId: 'european' });
    practice = (await client.act(await client.bet(european, [{ amount: 200 }], { stackedCards }), 'hit'))
      .round;
    const params = { path: { id: practice.id } };
    await eventually(
      async () => (await client.api.GET('/v1/rounds/{id}/proof', { params, parseAs: 'text' })).data,
    );
  });

  const asPlayer = (path) => site.openAs(player.token, path);
  const asAuditor = (path) => site.openAsStaff(world.auditor.token, path);
  const fact = (page, name) => page.locator(`dt:text-is("${name}") + dd`).textContent();
  const choose = (page, name, buffer) =>
    page.getByLabel('Drop an NDJSON export').setInputFiles({ name, mimeType: 'text/plain', buffer });

  /** Every bet is 100, so the return is the mean net, in percent. */
  async function expectReturns(page) {
    const nets = rounds.map(({ seats }) => seats[0].net);
    const mean = nets.reduce((total, net) => total + net) / nets.length;
    const variance = nets.reduce((total, net) => total + (net - mean) ** 2, 0) / (nets.length - 1);
    const figure = async (name) => parseFloat((await fact(page, name)).replace('−', '-').replace('±', ''));
    await page.getByRole('img', { name: 'Actual against theoretical return at Classic' }).waitFor();
    expect(await figure('Actual return')).toBeCloseTo(mean, 1);
    expect(await figure('95% band')).toBeCloseTo(1.96 * Math.sqrt(variance / nets.length), 1);
    expect(await figure('Theoretical return')).toBe(-0.33);
  }

  async function exportedLines() {
    const text = await dataOf(site.client(player.token).api.GET('/v1/rounds/export', { parseAs: 'text' }));
    return text.trim().split('\n');
  }

  test('a player pages and filters its rounds, and steps through one', async () => {
    const page = await asPlayer('/#/history');
    const links = page.getByRole('table').getByRole('link');
    await expectReturns(page);
    await button(page, 'Show older rounds').click();
    await page.locator(`a[href$="${rounds[0].id}"]`).waitFor();
    expect(await links.count()).toBe(HONEST_ROUNDS + 1);

    // Only the practice hand hit, so only it can be bust.
    await page.getByLabel('Outcome').selectOption('Bust');
    await page.getByLabel('Last day').fill(practice.settledAt.slice(0, 10));
    await button(page, 'Filter').click();
    await page.waitForFunction(() => document.querySelectorAll('tbody tr').length === 1);
    await page.reload();
    expect(await page.getByLabel('Outcome').inputValue()).toBe('bust');
    await links.click();

    await sees(page, 'Bust −200');
    await button(page, 'Start').click();
    await sees(page, 'Step 1 of 9. Seat 1 bets 200.');
    await button(page, 'Next').click();
    await sees(page, 'Step 2 of 9. Seat 1 gets the 10 of spades.');
    expect([await cardsOf(page, 'Seat 1, hand'), await cardsOf(page, 'Dealer')]).toEqual([
      ['10 of spades'],
      [],
    ]);
    await page.getByRole('slider').fill('5');
    await sees(page, 'Step 5 of 9.');
    expect(await cardsOf(page, 'Dealer')).toEqual(['9 of diamonds', 'face-down card']);
    await site.verify(page);
    await sees(page, 'the player chose the cards');
  });

  test('Verify works a round out in the browser', async () => {
    const page = await asPlayer(`/#/history/${rounds[2].id}`);
    await site.verify(page);
    await sees(page, 'Verified: this browser got the same cards and payouts.');
    const checks = await page.locator('.checks strong').allTextContents();
    expect(checks).toEqual([
      'commitment',
      'cards',
      'replay',
      'ledger',
      'hash',
      'link',
      'journal',
      'signature',
      'stored rows',
    ]);
    expect(await axeViolations(page)).toEqual([]);
  });

  test.each(['card', 'payout', 'seed'])('Verify catches a service that lies about a %s', async (edit) => {
    const [check, tamper] = EDITS[edit];
    const forged = structuredClone(rounds[2]);
    tamper(forged);
    const page = await asAuditor('/#/account');
    await page.route(`**/v1/rounds/${forged.id}`, (route) => route.fulfill({ json: forged }));
    await page.goto(`${world.url}/#/history/${forged.id}`);
    await site.verify(page);
    await sees(page, 'Failed: this round does not hold.');
    expect(await page.locator('.checks li:has(.bad) strong').allTextContents()).toContain(check);
  });

  test('the auditor sees the return and the books, and its export passes', async () => {
    const page = await asAuditor('/#/history?books=sandbox');
    await expectReturns(page);
    await sees(page, 'The books balance, with no fault.');
    const closing = rounds.reduce((total, { seats }) => total + seats[0].net, 100_000 - 200);
    expect(await fact(page, 'Closing balances')).toBe(closing.toLocaleString('en'));

    const download = async (name) => {
      const [file] = await Promise.all([page.waitForEvent('download'), button(page, name).click()]);
      return [file.suggestedFilename(), readFileSync(await file.path())];
    };
    const [ledgerName, ledger] = await download('Ledger as CSV');
    expect([ledgerName, ledger.toString()]).toEqual([
      expect.stringMatching(/^ledger_play_.*\.csv$/),
      expect.stringContaining('grant,100000'),
    ]);
    await choose(page, ...(await download('Rounds as NDJSON')));
    await sees(page, '.ndjson passes verification.');
    await sees(page, '21 rounds: 20 verified, 0 pending, 1 stacked, 0 failed.');
    expect(await axeViolations(page)).toEqual([]);
  });

  test('a tampered file that is dropped on the page fails, with no sign-in', async () => {
    const lines = await exportedLines();
    const forged = JSON.parse(lines[4]);
    EDITS.card[1](forged);
    const page = await site.open('/#/history');
    const dataTransfer = await page.evaluateHandle(
      (text) => {
        const transfer = new DataTransfer();
        transfer.items.add(new File([text], 'forged.ndjson'));
        return transfer;
      },
      lines.with(4, JSON.stringify(forged)).join('\n'),
    );
    await page.getByText('Drop an NDJSON export').dispatchEvent('drop', { dataTransfer });

    await sees(page, 'forged.ndjson fails verification.');
    expect(await page.locator('.findings li').allTextContents()).toEqual([
      expect.stringContaining(`Line 5: round ${forged.id} failed: [cards]`),
    ]);
  });

  test('a missing round fails unless gaps are accepted, and an empty file is no pass', async () => {
    const page = await site.open('/#/history');
    await choose(page, 'gap.gz', gzipSync((await exportedLines()).toSpliced(3, 1).join('\r\n')));
    await sees(page, 'gap.gz fails verification.');
    await sees(page, 'round 4 is missing');
    await page.getByLabel('Accept gaps').check();
    await sees(page, 'gap.gz passes verification.');

    await choose(page, 'empty.ndjson', Buffer.from('\n'));
    expect(await page.getByRole('alert').textContent()).toContain('empty.ndjson cannot be read: it is empty');
    expect(await page.getByText('passes verification').count()).toBe(0);
  });
}
