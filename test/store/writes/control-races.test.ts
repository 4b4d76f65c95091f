import { Api, expectChainedLedger, keyed, ok, outcome, times } from '../../support/api.js';
import { passes, useAuditors } from '../../support/auditing.js';
import { betOf, EIGHTS, LOSING } from '../../support/hands.js';
import { describeOnServer, useReplicas } from '../../support/replicas.js';

const repeated = (count, value) => Array(count).fill(value);

describeOnServer('controls under requests that race on two replicas', () => {
  const world = useReplicas();
  const on = (index, api) => world.on(index, api);
  const newAuditor = useAuditors();
  let player;

  beforeEach(async () => (player = await world.signUp()));
  const openTen = () => times(10, (index) => on(index, player).open());

  test.each([
    ['dailyLoss', 3500, 3],
    ['weeklyLoss', 4000, 4],
    ['monthlyLoss', 1000, 1],
    ['maxOpenRounds', 2, 2],
    ['minRoundSeconds', 3600, 1],
  ])('with %s at %i, %i of ten bets in ten sessions are taken', async (limit, value, taken) => {
    await world.operator.limit(player, { [limit]: value });
    const sessions = await openTen();
    const replies = await times(10, (index) => on(index, player).bet(sessions[index], betOf(1000)));
    const refusals = replies.filter(({ ok }) => !ok).map(({ body }) => [body.code, body.limit]);
    expect(refusals).toEqual(repeated(10 - taken, ['limit-reached', limit]));
    expect(await player.balance()).toBe(100_000 - taken * 1000);
    await expectChainedLedger(player);
  });

  test('a reality check holds in ten remembered sessions, and ten acknowledgements are logged once', async () => {
    await world.operator.limit(player, { realityCheckMinutes: 5 });
    const sessions = await openTen();
    const loseTen = () => times(10, (index) => on(index, player).deal(sessions[index], LOSING, 'stand'));
    await loseTen();
    await world.sql(
      `UPDATE accounts SET sitting_since = sitting_since - interval '5 minutes' WHERE id = $1`,
      [player.id],
    );
    const replies = await times(10, (index) => on(index, player).bet(sessions[index]));
    expect(replies.map(({ body }) => [body.code, body.wagered, body.net])).toEqual(
      repeated(10, ['reality-check-due', 10_000, -10_000]),
    );

    const checks = await times(10, (index) => ok(on(index, player).post('/v1/players/me/reality-checks')));
    expect(checks.filter(({ wasDue }) => wasDue)).toHaveLength(1);
    const log = `/v1/operator-log?action=reality-check-acknowledged&subjectId=${player.id}`;
    expect(await world.auditor.all(log)).toHaveLength(1);
    await loseTen();
  });

  test('reality checks that begin amid ten rounds count each of them', async () => {
    const sessions = await openTen();
    await times(10, async (index) => {
      await on(index, player).deal(sessions[index], LOSING);
      if (index === 4) await world.operator.limit(player, { realityCheckMinutes: 5 });
      await ok(on(index, player).act(sessions[index], 'stand'));
    });
    expect(await ok(player.post('/v1/players/me/reality-checks'))).toMatchObject({
      wagered: 10_000,
      net: -10_000,
    });
  });

  test('ten splits in remembered sessions never pass a loss limit', async () => {
    await world.operator.limit(player, { monthlyLoss: 12_500 });
    const sessions = await openTen();
    await times(10, (index) => on(index, player).deal(sessions[index], EIGHTS));
    const outcomes = await times(10, (index) => outcome(on(index, player).act(sessions[index], 'split')));
    expect(outcomes.filter((said) => said >= '400')).toEqual(repeated(8, '422 limit-reached'));
    expect(await player.balance()).toBe(88_000);
  });

  test("a player's limits and staff's, set at once, both hold", async () => {
    await Promise.all([
      on(0, player).limit(player, { dailyLoss: 500 }),
      on(1, world.operator).limit(player, { maxStake: 200 }),
      ok(on(0, world.operator).restrict(player, 'suspension')),
      ok(on(1, player).restrict(player, 'self-exclusion')),
    ]);
    expect((await player.read('/v1/players/me/limits')).effective).toEqual({ dailyLoss: 500, maxStake: 200 });
    expect((await player.read('/v1/players/me')).restrictions).toHaveLength(2);
  });

  test('a launch code redeemed eight times gives one token', async () => {
    const { code } = await world.operator.launch(player);
    const replies = await times(8, (index) => on(index, world.anyone).redeem(code));
    expect(replies.map(({ status }) => status).sort()).toEqual([201, ...repeated(7, 401)]);
    expect(await player.all('/v1/players/me/tokens')).toHaveLength(2);
  });

  test('thirty new tokens leave twenty', async () => {
    await times(30, (index) => on(index, world.operator).newToken(player, { keepOthers: true }));
    expect(await world.operator.all(`/v1/players/${player.id}/tokens`)).toHaveLength(20);
  });

  test('a transfer retried with other staff keys is paid once', async () => {
    const keys = await times(4, () => world.operator.newKey(['transfers']));
    const pay = (index, key) => ok(on(index, key).transfer(player, 'deposit', 70, keyed('payment')));
    const entries = await times(4, (index) => pay(index, keys[index]));
    await ok(world.operator.delete(`/v1/keys/${keys[0].id}`));
    entries.push(await pay(1, await world.operator.newKey(['transfers'])), await pay(0, world.operator));
    expect(entries).toEqual(repeated(6, entries[0]));
    expect(await player.balance()).toBe(100_070);
  });

  test('a keyed creation sent six times makes one player, and each token works', async () => {
    const body = { name: 'Once', externalId: 'once' };
    const made = await times(6, (index) =>
      ok(on(index, world.operator).post('/v1/players', body, keyed('once'))),
    );
    for (const { token } of made)
      expect((await new Api(world.url, token).read('/v1/players/me')).id).toBe(made[0].id);
  });

  test('a keyed cash-out or refill sent six times gives each the first reply', async () => {
    for (let race = 0; race < 8; race++) {
      for (const send of [
        (index) => on(index, world.operator).cashOut(player, keyed(`cash-out-${race}`)),
        (index) => on(index, player).post('/v1/players/me/refills', undefined, keyed(`refill-${race}`)),
      ]) {
        const entries = await times(6, (index) => ok(send(index)));
        expect(entries).toEqual(repeated(6, entries[0]));
      }
    }
  });

  test('a cash-out racing a bet takes all or nothing', async () => {
    for (let race = 0; race < 16; race++) {
      const racer = await world.signUp();
      const session = await racer.open();
      if (race % 4 > 1) await racer.deal(session, 'TS TD TH TC', 'stand');
      const [cashOut, bet] = await Promise.all([
        on(race, world.operator).cashOut(racer),
        racer.bet(session, betOf(1000, LOSING)),
      ]);
      const { balance, openStakes } = await racer.read('/v1/players/me');
      expect([cashOut.body.code ?? cashOut.body.amount, bet.body.code, balance, openStakes]).toEqual(
        bet.ok ? ['round-in-progress', undefined, 99_000, 1000] : [-100_000, 'insufficient-funds', 0, 0],
      );
    }
  });

  test('an erasure racing a deposit leaves no chips in an erased account', async () => {
    for (let race = 0; race < 8; race++) {
      const { id } = await world.livePlayer(0);
      await Promise.all([
        on(race, world.operator).delete(`/v1/players/${id}`),
        on(race + 1, world.operator).transfer({ id }, 'deposit', 5),
      ]);
      const { erasedAt, balance } = await world.operator.read(`/v1/players/${id}`);
      expect(balance).toBe(erasedAt ? 0 : 5);
    }
  });

  test('six refills grant once', async () => {
    await ok(world.operator.transfer(player, 'withdrawal', 99_990));
    const outcomes = await times(6, (index) => outcome(on(index, player).post('/v1/players/me/refills')));
    expect(outcomes.sort()).toEqual(['201', ...repeated(5, '409 no-refill')]);
    expect(await player.balance()).toBe(100_000);
  });

  test('the audit finds no breach in any of these races', async () => {
    expect(await newAuditor()(world.url)).toMatchObject(
      passes('Conduct: [1-9]\\d* rounds judged, 0 breaches'),
    );
  });
});
