import { Api, eventually, ok, outcome } from '../../support/api.js';
import { button, sees } from '../../support/browser.js';
import { doConfirmedJob, doJob, openOffice, outcomeOf, rowOf, startJob } from '../../support/office.js';
import { startReceiver } from '../../support/receiver.js';

export function testQuestions(site, world) {
  let operator;
  beforeAll(() => {
    ({ operator } = world);
  });
  const asOperator = (path) => openOffice(site, operator.token, path);

  test("a form sends only what was changed, and so undoes no colleague's change", async () => {
    const player = await world.livePlayer(0);
    const address = `/v1/players/${player.id}`;
    await ok(operator.patch(`${address}/limits`, { dailyLoss: 5000, maxStake: 1000 }));
    const page = await asOperator(`/player?id=${player.id}`);
    const dialog = await startJob(page, 'Set limits', { 'Stake in one round': '500' });
    await ok(operator.patch(`${address}/limits`, { dailyLoss: 100, monthlyLoss: 900 }));
    await button(dialog, 'Set limits').click();
    await outcomeOf(dialog);
    expect((await operator.read(`${address}/limits`)).staff).toEqual({
      maxStake: 500,
      dailyLoss: 100,
      monthlyLoss: 900,
    });

    await startJob(page, 'Rename');
    await ok(operator.patch(address, { name: 'Renamed meanwhile' }));
    await button(dialog, 'Rename').click();
    await sees(dialog, 'Nothing was changed.');
    expect((await operator.read(address)).name).toBe('Renamed meanwhile');
  });

  test('a resend that would skip entries asks first, and a new URL starts a disabled webhook where it was', async () => {
    const [gone, next] = [await startReceiver(() => 410), await startReceiver()];
    try {
      const player = await world.livePlayer(1);
      for (const amount of [2, 3, 4]) await ok(operator.transfer(player, 'grant', amount));
      const { id } = await ok(operator.post('/v1/webhooks', { url: gone.url, from: 0 }));
      const webhook = async () => (await operator.all('/v1/webhooks')).find((each) => each.id === id);
      await eventually(async () => (await webhook()).disabledAt && (await webhook()).lag > 3);
      const page = await asOperator('/webhooks');
      await sees(page, 'Disabled at');

      const dialog = await startJob(page, 'Resend', { 'Journal index': '2' });
      await button(dialog, 'Resend').click();
      await sees(dialog, 'Skip entries 0 to 1?');
      expect((await webhook()).next).toBe(0);
      await button(dialog, 'Yes, resend').click();
      expect(await outcomeOf(dialog)).toBe('Delivery goes on from entry 2.');
      expect(await doJob(page, 'Resend', { 'Journal index': '0' })).toBe('Delivery goes on from entry 0.');

      await eventually(async () => (await webhook()).disabledAt);
      expect(await doJob(page, 'Change URL', { URL: next.url })).toBe(
        `Delivery goes on from entry 0, to ${next.url}`,
      );
      await eventually(async () => (await webhook()).lag === 0);
      expect(next.entries()[0].index).toBe(0);
    } finally {
      gone.close();
      next.close();
    }
  });

  test('revoking a key warns of what ends with it, or hands that to a successor, and counts it', async () => {
    const make = async (maker, name) => {
      const { id, key } = await ok(maker.post('/v1/keys', { name, scopes: ['keys', 'accounts'] }));
      return new Api(world.url, key, id);
    };
    const [old, successor] = [await make(operator, 'Old'), await make(operator, 'Heir')];
    const child = await make(old, 'Child');
    await ok(old.post('/v1/players', { name: 'Customer' }));
    const page = await asOperator('/keys');
    expect(await doConfirmedJob(rowOf(page, 'Old'), 'Revoke', { Successor: successor.id })).toContain(
      'Handed over: 1 key, 1 token.',
    );
    await ok(child.get('/v1/keys/current'));

    const dialog = await startJob(rowOf(page, 'Heir'), 'Revoke');
    await button(dialog, 'Continue').click();
    await sees(dialog, 'end every key, token, launch link and webhook');
    await button(dialog, 'Yes, revoke').click();
    expect(await outcomeOf(dialog)).toBe('The key is revoked. Ended with it: 1 key, 1 token.');
    expect(await outcome(child.get('/v1/keys/current'))).toBe('401 unauthorized');
  });
}
