import { Api, bodyOf, callersOf, keyed, ok, outcome } from '../../support/api.js';
import { dumpOf, foundIn } from '../../support/dump.js';
import { recorded, releasedServerDatabase, resend } from '../../support/released.js';
import { describeOnServer } from '../../support/replicas.js';
import { serveHere } from '../../support/service.js';

describeOnServer("erasure and limits, on the release's data", () => {
  let database, service, world, operator;
  const released = (name) => new Api(service.url, recorded.callers[name].token, recorded.callers[name].id);

  beforeAll(async () => {
    database = await releasedServerDatabase();
    service = await serveHere(database.env);
    world = callersOf(service.url);
    ({ operator } = world);
  });

  afterAll(async () => {
    await service?.stop();
    await database?.drop();
  });

  async function evidence(to) {
    const books = await operator.read(`/v1/reports/reconciliation${to ? `?to=${to}` : ''}`);
    const exported = async (what) => (await operator.get(`/v1/${what}/export?to=${books.to}`)).text;
    return { books, rounds: await exported('rounds'), ledger: await exported('ledger') };
  }

  async function expectErased(player, traces) {
    await ok(operator.cashOut(player));
    const before = await evidence();
    expect(foundIn(await dumpOf(database.url), traces)).not.toEqual([]);
    expect(await ok(operator.delete(`/v1/players/${player.id}`))).toMatchObject({
      name: '',
      externalId: null,
    });
    expect(foundIn(await dumpOf(database.url), traces)).toEqual([]);
    expect(foundIn((await operator.get('/v1/operator-log/export')).text, traces)).toEqual([]);
    expect(await evidence(before.books.to)).toEqual(before);
    expect(before.books.ok).toBe(true);
    expect(await outcome(player.get('/v1/players/me'))).toBe('401 unauthorized');
  }

  async function finishSessionsOf({ id }) {
    for (const session of await operator.all(`/v1/sessions?status=open&playerId=${id}`))
      await ok(operator.delete(`/v1/sessions/${session.id}?finish=true`));
  }

  test.each(['dailyLoss', 'weeklyLoss', 'monthlyLoss'])(
    'a new %s counts the losses from before',
    async (limit) => {
      // The release stopped on a Friday, with play on that day and on the Tuesday before.
      const from = { dailyLoss: '2026-12-25', weeklyLoss: '2026-12-21', monthlyLoss: '2026-12-01' }[limit];
      for (const player of ['ann', 'cat', 'sue'].map(released)) {
        const entries = (await player.ledger()).filter(
          ({ roundId, createdAt }) => roundId && createdAt >= from,
        );
        const lost = entries.reduce((total, { amount }) => total - amount, 0);
        const value = Math.max(0, lost + 70);
        await operator.limit(player, { [limit]: value });
        const refusal = await bodyOf(player.bet(await player.open(), { bets: [{ amount: 50_000 }] }));
        expect(refusal).toMatchObject({ limit, remaining: value - lost });
        await operator.limit(player, {});
      }
    },
  );

  test('old log entries have no actor, and still show the name', async () => {
    const [entry] = await operator.all(
      `/v1/operator-log?action=player-created&subjectId=${released('bob').id}`,
    );
    expect(entry).toMatchObject({ actor: null, details: { externalId: 'account-2' } });
  });

  test('a player made by the release leaves no trace, in stored replies either', async () => {
    const bob = released('bob');
    await finishSessionsOf(bob);
    await expectErased(bob, ['Bób', 'the Ace', '二世', 'account-2']);
    const named = recorded.replies.filter(({ by, text }) => by !== 'bob' && text.includes('Bób'));
    expect(named).not.toEqual([]);
    for (const request of named) {
      const { status, text } = await resend(service.url, request);
      expect([status, text.includes('Bób')]).toEqual([request.status, false]);
    }
  });

  test('nor does a new one, renamed and still seated beside another', async () => {
    const body = { name: 'Zebedee Quill', externalId: 'zq@example.com' };
    const { id, token } = await ok(operator.post('/v1/players', body, keyed('create')));
    const [player, neighbour] = [new Api(service.url, token, id), await world.livePlayer()];
    await ok(operator.transfer(player, 'deposit', 50_000));
    const table = await operator.table({ betSeconds: 600, turnSeconds: 600 });
    const session = await ok(player.post('/v1/sessions', { tableId: table.id, shared: true }, keyed('open')));
    const sit = () => ok(neighbour.post(`/v1/sessions/${session.id}/seats`, {}, keyed('sit')));
    await sit();
    await ok(player.bet(session, {}, keyed('bet')));
    await ok(neighbour.bet(session, {}, keyed('bet')));
    for (const each of [player, neighbour, player, neighbour]) await each.finish(await each.session(session));
    await player.limit(player, { dailyLoss: 5 });
    await ok(operator.patch(`/v1/players/${id}`, { name: 'Xanthe Quill' }));
    const { code } = await operator.launch(player);

    await expectErased(player, ['Zebedee', 'Xanthe', 'Quill', 'zq@example.com']);
    expect(JSON.stringify([await sit(), await neighbour.session(session)])).not.toContain('Quill');
    expect(await outcome(world.anyone.redeem(code))).toBe('401 unauthorized');
    expect(await outcome(operator.post('/v1/players', body, keyed('create')))).toBe('409 player-erased');
    expect((await ok(operator.post('/v1/players', body))).id).not.toBe(id);
  });
});
