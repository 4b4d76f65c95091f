// What 0.2.0 was told to enforce still binds.
import { outcome } from '../support/api.js';
import { release } from '../support/released.js';
import { describeOnEither, Upgraded } from './upgraded.js';

const released = release('0.2.0');
const DAY_MS = 86_400_000;

describeOnEither('the controls of 0.2.0', released, (load) => {
  const now = new Upgraded(released);
  beforeAll(async () => now.start(await load()));
  afterAll(() => now.stop());

  test("a limit counts the day's earlier loss, and its loosening still waits", async () => {
    const { lim } = now.callers;
    const session = await lim.open();
    const refusal = async (amount) => (await lim.bet(session, { bets: [{ amount }] })).body;
    // It has lost 1,000 of a dailyLoss of 2,500, which it has asked to raise.
    expect(await refusal(2000)).toMatchObject({ code: 'limit-reached', limit: 'dailyLoss', remaining: 1500 });
    expect(await refusal(2100)).toMatchObject({ code: 'limit-reached', limit: 'maxStake' });
  });

  test('a player who excluded itself finishes its round, and bets no more', async () => {
    const session = now.session('excluded');
    expect((await now.finish(session)).phase).toBe('settled');
    expect(await outcome(now.callers.rex.bet(session))).toBe('403 player-restricted');
  });

  test('a paused table takes no bet', async () => {
    const { sam } = now.callers;
    expect(await outcome(sam.bet(await sam.open({ tableId: 'charlie' })))).toBe('409 table-paused');
  });

  test('a staff key has its scopes and no others', async () => {
    const { eve, reader, till } = now.callers;
    expect(await outcome(till.transfer(eve, 'deposit', 100))).toBe('201');
    expect(await outcome(reader.transfer(eve, 'deposit', 100))).toBe('403 forbidden');
  });

  test("the retry of a player's creation gives that player, and makes no other", async () => {
    const { creation } = released.recorded;
    const before = await now.auditor.all('/v1/players');
    const { status, text } = await released.resend(now.url, creation);
    expect([status, JSON.parse(text).id]).toEqual([201, JSON.parse(creation.text).id]);
    expect(await now.auditor.all('/v1/players')).toEqual(before);
  });

  test('a day later the loosening holds, and so does the self-exclusion', async () => {
    await now.stop();
    await now.start(await load({ time: Date.parse(released.recorded.stoppedAt) + DAY_MS }));
    const { lim, rex } = now.callers;
    // It had also asked to remove a weeklyLoss.
    expect((await lim.read('/v1/players/me/limits')).effective).toEqual({
      maxStake: 2000,
      dailyLoss: 8000,
      monthlyLoss: 40_000,
    });
    expect(await outcome(rex.post('/v1/sessions', {}))).toBe('403 player-restricted');
  });
});
