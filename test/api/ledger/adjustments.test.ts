import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expectChainedLedger, keyed, ok, outcome } from '../../support/api.js';
import { passes, useAuditors } from '../../support/auditing.js';
import { blackjack } from '../../support/command.js';
import { removeFolder, temporaryFolder } from '../../support/database.js';
import { wholeJournal } from '../../support/journal.js';
import { useService } from '../../support/service.js';

const world = useService();
const newAuditor = useAuditors();
const folder = temporaryFolder();
afterAll(() => removeFolder(folder));

const adjust = (player, amount, headers) => world.operator.transfer(player, 'adjustment', amount, headers);

describe('adjustments of both signs', () => {
  let player, taken;
  const amounts = (rows) => rows.map(({ amount }) => amount);

  beforeAll(async () => {
    player = await world.livePlayer(1000);
    await ok(adjust(player, 200));
    taken = await ok(adjust(player, -700, keyed('dispute-17')));
  });

  test('move chips once', async () => {
    expect(taken).toMatchObject({ type: 'adjustment', amount: -700, balanceAfter: 500, roundId: null });
    expect(await ok(adjust(player, -700, keyed('dispute-17')))).toEqual(taken);
    expect(await outcome(adjust(player, 700, keyed('dispute-17')))).toBe('422 idempotency-key-reused');
    expect(amounts(await expectChainedLedger(player))).toEqual([1000, 200, -700]);
  });

  test('keep their signs in lists, exports, the log and the journal', async () => {
    const { auditor } = world;
    expect(amounts(await player.all('/v1/players/me/ledger?type=adjustment'))).toEqual([-700, 200]);
    expect(amounts(await auditor.lines('/v1/ledger/export?type=adjustment'))).toEqual([200, -700]);
    expect((await auditor.get('/v1/ledger/export?format=csv')).text).toContain(',adjustment,-700,500,');
    expect((await auditor.all('/v1/operator-log?action=transfer'))[0]).toMatchObject({
      details: { type: 'adjustment', amount: -700 },
      before: { balance: 1200 },
      after: { balance: 500 },
    });
    const transfers = (await wholeJournal(auditor)).filter(({ type }) => type === 'transfer');
    expect(amounts(transfers.map(({ data }) => data))).toEqual([1000, 200, -700]);
  });

  test('have a total of their own, in books that audit and verify pass', async () => {
    const period = `sandbox=false&to=${await world.nextMoment()}`;
    const books = await world.auditor.read(`/v1/reports/reconciliation?${period}`);
    expect(books).toMatchObject({
      ok: true,
      adjustments: -500,
      grants: 0,
      withdrawals: 0,
      closingBalances: 500,
    });
    expect(await newAuditor()(world.url)).toMatchObject(passes('3 transfers'));

    const [rounds, ledger] = [join(folder, 'rounds'), join(folder, 'ledger')];
    writeFileSync(rounds, '');
    writeFileSync(ledger, (await world.auditor.get(`/v1/ledger/export?${period}`)).text);
    const verified = await blackjack(['verify', rounds, '--ledger', ledger, '--digest', books.digest]);
    expect(verified).toMatchObject({ code: 0, stderr: '' });
  });
});

test.each([
  ['adjustment', 0],
  ['adjustment', -0.5],
  ['adjustment', -1_000_000_000_001],
  ['adjustment', undefined],
  ['deposit', -5],
  ['grant', -5],
  ['withdrawal', -5],
])('a transfer of the type %s refuses the amount %s', async (type, amount) => {
  const { status, body } = await world.operator.transfer(await world.livePlayer(100), type, amount);
  expect([status, body.errors]).toEqual([
    400,
    [{ pointer: '/amount', detail: expect.stringContaining('only an adjustment') }],
  ]);
});

test('an adjustment neither overdraws nor passes the largest balance', async () => {
  const player = await world.livePlayer(100);
  expect((await adjust(player, -101)).body).toMatchObject({
    code: 'insufficient-funds',
    balance: 100,
    needed: 101,
  });
  expect((await ok(adjust(player, -100))).balanceAfter).toBe(0);
  await world.sql('UPDATE accounts SET balance = 1e15 WHERE id = $1', [player.id]);
  expect(await outcome(adjust(player, 1))).toBe('422 balance-limit');
});

test('an adjustment is no loss and no win to a limit', async () => {
  const player = await world.livePlayer(10_000);
  await player.limit(player, { dailyLoss: 1000 });
  await ok(adjust(player, -3000));
  await ok(adjust(player, 500));
  const { body } = await player.bet(await player.open(), { bets: [{ amount: 1010 }] });
  expect(body).toMatchObject({ code: 'limit-reached', remaining: 1000 });
});
