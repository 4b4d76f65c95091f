import { setTimeout as sleep } from 'node:timers/promises';
import { bodyOf, eventually, keyed, ok, outcome } from '../../support/api.js';
import { ACE_UP, betOf, EIGHTS, LOSING } from '../../support/hands.js';
import { describeOnServer, useReplicas } from '../../support/replicas.js';
import { watch, watchAs } from '../../support/stream.js';

describeOnServer('a change made on one replica', () => {
  const world = useReplicas();
  let player, operator, table, session;

  // The player's replica remembers the session and the token from the last move. Staff use the other.
  beforeEach(async () => {
    [player, operator] = [await world.signUp(), world.on(1, world.operator)];
    table = await operator.table();
    session = await player.open({ tableId: table.id });
    await player.deal(session, LOSING, 'stand');
  });

  describe('binds the next request on the other', () => {
    test('a revoked key', async () => {
      const key = world.on(0, await operator.newKey(['read', 'transfers']));
      await ok(key.transfer(player, 'deposit', 5, keyed(key.id)));
      await ok(operator.delete(`/v1/keys/${key.id}`));
      expect(await outcome(key.transfer(player, 'deposit', 5))).toBe('401 unauthorized');
      expect(await outcome(key.transfer(player, 'deposit', 5, keyed(key.id)))).toBe('401 unauthorized');
      expect(await outcome(key.get('/v1/players'))).toBe('401 unauthorized');
      expect(await player.balance()).toBe(99_005);
    });

    const endings = {
      replaced: () => operator.newToken(player),
      'signed-out': () => ok(world.on(1, player).delete('/v1/players/me/tokens/current')),
      erased: () => ok(operator.delete(`/v1/players/${player.id}`)),
    };
    const requests = {
      bet: () => player.bet(session),
      'replayed request': () => player.post('/v1/sessions', {}, keyed('open')),
      'bad request': () => player.act(session, 'dance'),
      limit: () => player.put('/v1/players/me/limits', {}),
      refill: () => player.post('/v1/players/me/refills'),
      read: () => player.get('/v1/players/me'),
    };
    const pairs = Object.keys(endings).flatMap((end) => Object.keys(requests).map((next) => [end, next]));

    test.each(pairs)('a token that is %s, before a %s', async (ending, next) => {
      await ok(player.post('/v1/sessions', {}, keyed('open')));
      await endings[ending]();
      expect(await outcome(requests[next]())).toBe('401 unauthorized');
    });

    test('an expired token', async () => {
      const brief = await operator.newToken(player, { expiresInSeconds: 2 });
      await brief.deal(session, LOSING);
      await sleep(Date.parse(brief.expiresAt) - Date.now() + 5);
      expect(await outcome(brief.act(session, 'stand'))).toBe('401 unauthorized');
    });

    test('a suspension, and its lifting', async () => {
      const { id } = await ok(operator.restrict(player, 'suspension'));
      expect(await outcome(player.bet(session))).toBe('403 player-restricted');
      await ok(operator.delete(`/v1/players/${player.id}/restrictions/${id}`));
      await ok(player.bet(session));
    });

    test('a self-exclusion in the middle of a round, which can still be finished', async () => {
      await player.deal(session, LOSING);
      await ok(world.on(1, player).restrict(player, 'self-exclusion'));
      await ok(player.act(session, 'stand'));
      expect(await outcome(player.bet(session))).toBe('403 player-restricted');
    });

    test.each([
      ['maxStake', 990],
      ['dailyLoss', 990],
      ['weeklyLoss', 990],
      ['monthlyLoss', 990],
      ['minRoundSeconds', 3600],
    ])('a first or a tightened %s', async (limit, value) => {
      for (const loose of [null, limit === 'minRoundSeconds' ? 0 : 50_000]) {
        if (loose !== null) await operator.limit(player, { [limit]: loose });
        await player.deal(session, LOSING, 'stand');
        await operator.limit(player, { [limit]: value });
        expect(await bodyOf(player.bet(session))).toMatchObject({
          status: 422,
          code: 'limit-reached',
          limit,
        });
      }
    });

    test('a limit tightened in the middle of a round', async () => {
      await player.deal(session, ACE_UP);
      await operator.limit(player, { monthlyLoss: 2300 });
      const view = await ok(player.act(session, 'insurance'));
      expect(view.round.seats[0].insurance).toBe(300);
      expect(view.legalActions).not.toContain('double');
    });

    test('a loss in another session', async () => {
      await operator.limit(player, { monthlyLoss: 3000 });
      expect((await player.deal(session, EIGHTS)).legalActions).toContain('split');
      const elsewhere = world.on(1, player);
      await elsewhere.deal(await elsewhere.open(), LOSING);
      expect(await outcome(player.act(session, 'split'))).toBe('422 limit-reached');
    });

    test('a pause, and its end', async () => {
      await player.deal(session, EIGHTS);
      await ok(operator.patch(`/v1/tables/${table.id}`, { paused: true }));
      await ok(player.act(session, 'double'));
      expect(await outcome(player.bet(session))).toBe('409 table-paused');
      await ok(operator.patch(`/v1/tables/${table.id}`, { paused: false }));
      await player.deal(session, LOSING, 'stand');
      await ok(operator.patch(`/v1/tables/${table.id}`, { paused: true }));
      expect(await outcome(player.bet(session))).toBe('409 table-paused');
    });

    test("a neighbour's new name", async () => {
      const guest = await world.signUp('Before');
      const shared = await player.open({ shared: true });
      await ok(guest.sit(shared));
      await ok(player.sit(shared));
      await ok(operator.patch(`/v1/players/${guest.id}`, { name: 'After' }));
      expect((await ok(player.sit(shared))).seats[1].name).toBe('After');
    });
  });

  describe('reaches a stream on the other', () => {
    test('a deposit, a stake in another session and a limit, with no move in this one', async () => {
      const { version } = await player.deal(session, EIGHTS);
      const stream = await watchAs(player, session);
      await stream.until(({ balance }) => balance === 98_000);
      await ok(operator.transfer(player, 'deposit', 7));
      await stream.until(({ balance }) => balance === 98_007);
      const elsewhere = world.on(1, player);
      await ok(elsewhere.bet(await elsewhere.open(), betOf(500)));
      await stream.until(({ balance }) => balance === 97_507);
      await operator.limit(player, { dailyLoss: 0 });
      await stream.until(({ legalActions }) => !legalActions.includes('split'));
      expect(stream.views().map((view) => view.version)).toEqual(Array(4).fill(version));
      stream.close();
    });

    test('within a second', async () => {
      const [stream, waits] = [await watchAs(player, session), []];
      for (let deposit = 0; deposit < 3; deposit++) {
        const { balanceAfter } = await ok(operator.transfer(player, 'deposit', 1));
        const paidAt = Date.now();
        await stream.until(({ balance }) => balance === balanceAfter);
        waits.push(Date.now() - paidAt);
      }
      stream.close();
      // Each deposit follows a poll, so waits longest for the next. One may be held up by a busy machine.
      expect(waits.filter((wait) => wait < 1000).length).toBeGreaterThanOrEqual(2);
    });

    test('the end of its token or key, and of no other', async () => {
      const second = await operator.newToken(player, { keepOthers: true });
      const brief = await operator.newToken(player, { keepOthers: true, expiresInSeconds: 2 });
      const key = world.on(0, await operator.newKey(['read']));
      const byTicket = async (api) => watch((await ok(api.post(`/v1/sessions/${session.id}/tickets`))).url);
      const ending = await Promise.all([
        ...[brief, second, key].map((api) => watchAs(api, session)),
        ...[second, key].map(byTicket),
      ]);
      const lasting = await watchAs(player, session);
      expect(ending.map(({ status }) => status)).toEqual(Array(5).fill(200));

      await ok(operator.delete(`/v1/players/${player.id}/tokens/${second.tokenId}`));
      await ok(operator.delete(`/v1/keys/${key.id}`));
      const { version } = await player.deal(session, LOSING);
      await eventually(() => ending.every(({ ended }) => ended));
      await lasting.until((view) => view.version === version);
      for (const stream of ending.slice(1))
        expect(stream.views().map((view) => view.version)).not.toContain(version);
      expect(lasting.ended).toBe(false);
      lasting.close();
    });
  });
});
