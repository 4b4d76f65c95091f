import { setTimeout as sleep } from 'node:timers/promises';
import { WAITS } from '../../../src/runtime/waits.js';
import { eventually, expectChainedLedger, ok, outcome, times } from '../../support/api.js';
import { metric } from '../../support/metrics.js';
import { useService } from '../../support/service.js';

const world = useService();
const RECONCILIATION = '/v1/reports/reconciliation';
const reconcile = (query = '') => world.auditor.read(`${RECONCILIATION}?${query}`);

test.each([
  'reconciliation?from=2999-01-01',
  'reconciliation?from=2999-01-01&to=2999-01-02',
  'returns?from=2999-01-01',
])('%s is refused, since it has not begun', async (report) => {
  const { status, body } = await world.auditor.get(`/v1/reports/${report}`);
  expect([status, body.errors]).toMatchObject([400, [{ pointer: '/from' }]]);
});

test('a period that has not ended is closed only up to now', async () => {
  const { to } = await reconcile('to=2999-01-01');
  expect(Date.parse(to) - Date.now()).toBeLessThan(60_000);
  expect(Date.parse(await world.now()) - Date.now()).toBeLessThan(60_000);
});

describe('with the real grace before the books close', () => {
  const world = useService({}, { closingGraceMs: WAITS.closingGraceMs });

  test('reconciliations, abandoned or not, make no command fail or be decided again', async () => {
    const headers = { authorization: `Bearer ${world.auditor.token}` };
    const players = await times(3, () => world.livePlayer(10_000_000));
    const retries = await metric(world.auditor, 'command_retries_total');
    let asking = true;
    const playing = players.map(async (player) => {
      for (const session = await player.open(); asking;) await player.play(session);
    });
    const reportsAgain = async () => (await world.auditor.get(RECONCILIATION)).body.ok;
    try {
      await times(50, async (index) => {
        await sleep(index * 20);
        await fetch(world.url + RECONCILIATION, { headers, signal: AbortSignal.timeout(25) }).catch(() => {});
      });
      await eventually(reportsAgain);
    } finally {
      asking = false;
    }
    await Promise.all(playing);
    expect(await metric(world.auditor, 'command_retries_total')).toBe(retries);
    // All four of the credential's slots are free again.
    expect(await times(4, () => outcome(world.auditor.get(RECONCILIATION)))).toEqual(Array(4).fill('200'));
  });
});

test('when the clock steps back after a reconciliation, play goes on and the period stays closed', async () => {
  const player = await world.livePlayer();
  const session = await player.play(await player.open());
  const closed = await reconcile();
  await world.passTime(-60);

  const { round } = await player.play(session);
  await ok(world.operator.transfer(player, 'deposit', 5));
  const newcomer = await world.livePlayer();
  await newcomer.play(await newcomer.open({ tableId: (await world.operator.table()).id }));

  expect(Date.parse(round.startedAt)).toBeGreaterThanOrEqual(Date.parse(closed.to));
  expect(await reconcile(`to=${closed.to}`)).toEqual(closed);
  expect(await reconcile(`from=${closed.to}`)).toMatchObject({ ok: true, rounds: 2, deposits: 100_005 });
  await expectChainedLedger(player);
  await world.passTime(60);
});

describe("a period's reconciliation", () => {
  let period;

  /** Does `work` before, in and after a period, and gives its three results. */
  async function around(work) {
    const [before, from, within, to] = [
      await work(),
      await world.nextMoment(),
      await work(),
      await world.nextMoment(),
    ];
    period = `from=${from}&to=${to}`;
    return [before, within, await work()];
  }

  const faulty = async () =>
    (await reconcile(period)).faults.map(({ playerId, roundId }) => playerId ?? roundId);

  // Entries 1 to 3 are before the period, 4 to 6 in it, and 7 to 9 after it.
  test.each([
    ['passes over', 'UPDATE ledger SET amount = 11', 2],
    ['finds', 'UPDATE ledger SET balance_after = 11', 3],
    ['finds', 'DELETE FROM ledger', 3],
    ['finds', 'DELETE FROM ledger', 4],
    ['finds', 'UPDATE ledger SET amount = 11', 5],
    ['finds', "UPDATE ledger SET created_at = created_at - interval '1 year'", 5],
    ['finds', "UPDATE ledger SET created_at = created_at + interval '1 year'", 5],
    ['finds', "UPDATE ledger SET created_at = created_at - interval '1 year'", 6],
    ['finds', 'DELETE FROM ledger', 6],
    ['finds', 'UPDATE ledger SET amount = 11', 7],
    ['finds', 'DELETE FROM ledger', 7],
    ['passes over', 'UPDATE ledger SET amount = 11', 8],
  ])('%s %s at entry %i', async (verdict, statement, sequence) => {
    const player = await world.livePlayer(0);
    await around(() => times(3, () => ok(world.operator.transfer(player, 'deposit', 10))));
    expect(await faulty()).not.toContain(player.id);
    await world.tamper(`${statement} WHERE player_id = '${player.id}' AND sequence = ${sequence}`);
    expect((await faulty()).includes(player.id)).toBe(verdict === 'finds');
  });

  test('lists an unreadable round of its own, and leaves the others to their periods', async () => {
    const player = await world.livePlayer();
    const session = await player.open();
    const ids = await around(async () => (await player.play(session)).round.id);
    await world.tamper(`UPDATE rounds SET events = 'damaged' WHERE session_id = '${session.id}'`);
    expect((await faulty()).filter((id) => ids.includes(id))).toEqual([ids[1]]);
    period = '';
    expect(await faulty()).toEqual(expect.arrayContaining(ids));
  });
});
