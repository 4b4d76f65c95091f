import { bodyOf, expectChainedLedger, freshKey, keyed, ok, outcome } from '../../support/api.js';
import { betOf, EIGHTS, LOSING, WINNING } from '../../support/hands.js';
import { useService } from '../../support/service.js';

const world = useService();
const ids = (rows) => rows.map(({ id }) => id);
let player, operator, session, path;

beforeEach(async () => {
  [player, operator] = [await world.signUp(), world.operator];
  [session, path] = [await player.open(), `/v1/players/${player.id}`];
});

test('a renamed player is found by any part of the new name, taken literally', async () => {
  const other = await world.signUp('Marianne 1000');
  const renamed = await ok(operator.patch(path, { name: 'Marian 100%' }));
  expect([renamed.name, renamed]).toEqual(['Marian 100%', await operator.read(path)]);
  const search = async (name) =>
    ids(await operator.all(`/v1/players?limit=1&name=${encodeURIComponent(name)}`));
  expect(await search('ARIAN')).toEqual([other.id, player.id]);
  expect([await search('100%'), await search('M_rian')]).toEqual([[player.id], []]);
});

describe('erasure', () => {
  test('leaves a player with no name, token, transfer or new name', async () => {
    const erased = await ok(operator.delete(path));
    expect(erased).toMatchObject({ name: '', externalId: null, erasedAt: expect.any(String) });
    expect([await operator.read(path), await ok(operator.delete(path))]).toEqual([erased, erased]);
    for (const request of [
      operator.post(`${path}/tokens`),
      operator.post(`${path}/launches`),
      operator.transfer(player, 'deposit', 1),
      operator.patch(path, { name: 'Back again' }),
    ])
      expect(await outcome(request)).toBe('409 player-erased');
  });

  test("waits for a live player's chips, and for anyone's stake or restriction", async () => {
    const [live, suspended] = [await world.livePlayer(1), await world.signUp()];
    await player.deal(session, LOSING);
    await ok(operator.restrict(suspended, 'suspension', new Date(Date.parse(await world.now()) + 60_000)));
    const erase = () =>
      Promise.all([live, player, suspended].map(({ id }) => outcome(operator.delete(`/v1/players/${id}`))));
    expect(await erase()).toEqual(Array(3).fill('409 not-erasable'));
    await ok(operator.cashOut(live));
    await ok(player.act(session, 'stand'));
    await world.passTime(60);
    expect(await erase()).toEqual(Array(3).fill('200'));
  });
});

describe('chips', () => {
  test('a grant is booked apart from deposits, and the ledger is filtered by type and reference', async () => {
    const live = await world.livePlayer(500);
    const { to: from } = await operator.read('/v1/reports/reconciliation');
    const send = (type, reference) =>
      ok(operator.post(`/v1/players/${live.id}/transfers`, { type, amount: 70, reference }, freshKey()));
    const [grant, deposit] = [await send('grant', 'spring'), await send('deposit', 'spring 2')];
    expect(grant).toMatchObject({ type: 'grant', amount: 70, balanceAfter: 570 });
    for (const [query, expected] of [
      ['type=grant', [grant]],
      ['reference=spring', [grant]],
      ['type=deposit&reference=spring%202', [deposit]],
      ['type=deposit&reference=spring', []],
    ]) {
      expect(await live.all(`/v1/players/me/ledger?limit=1&${query}`)).toEqual(expected);
      expect(await operator.lines(`/v1/ledger/export?sandbox=false&${query}`)).toEqual(expected);
    }
    expect(await operator.read(`/v1/reports/reconciliation?from=${from}`)).toMatchObject({
      ok: true,
      grants: 70,
    });
  });

  test('a cash-out waits for open stakes, takes everything, and is not taken again on a retry', async () => {
    await player.deal(session, WINNING);
    const cashOut = () => operator.cashOut(player, keyed('cash-out'));
    expect(await outcome(cashOut())).toBe('409 round-in-progress');
    await ok(player.act(session, 'stand'));
    const entry = await ok(cashOut());
    expect(entry).toMatchObject({ type: 'withdrawal', amount: -101_000, balanceAfter: 0 });
    await ok(operator.transfer(player, 'deposit', 5));
    expect([await ok(cashOut()), await player.balance()]).toEqual([entry, 5]);
  });

  test.each([
    { type: 'deposit', all: true },
    { type: 'withdrawal', all: true, amount: 5 },
    { type: 'withdrawal', all: false },
  ])('the transfer %j is refused', async (body) =>
    expect(await outcome(operator.post(`${path}/transfers`, body, freshKey()))).toBe('400 invalid-request'),
  );

  test('a refill is for a sandbox player with under 1,000 chips and no stake', async () => {
    const refill = (by, headers) => by.post('/v1/players/me/refills', undefined, headers);
    expect(await outcome(refill(await world.livePlayer(0)))).toBe('409 no-refill');
    await ok(operator.transfer(player, 'withdrawal', 99_000));
    expect(await outcome(refill(player))).toBe('409 no-refill');
    await ok(player.bet(session, betOf(100)));
    expect(await outcome(refill(player))).toBe('409 no-refill');
    await ok(player.act(session, 'stand'));
    const entry = await ok(refill(player, keyed('refill')));
    expect(entry).toMatchObject({ type: 'grant', amount: 99_100, balanceAfter: 100_000 });
    expect(await ok(refill(player, keyed('refill')))).toEqual(entry);
    await expectChainedLedger(player);
  });
});

describe('a forced finish', () => {
  const finish = (by, { id }) => by.delete(`/v1/sessions/${id}?finish=true`);

  test.each([
    ['draws to 8', '5S TD 3H 9C 2D TS', ['hit', 'hit', 'stand'], 2000],
    ['does not double 11', '5S 6D 6H TC 9S 2C', ['hit', 'stand'], 2000],
    ['does not split eights', EIGHTS, ['stand'], 0],
    ['does not insure', 'TS AD TH KC', ['decline-insurance'], 0],
  ])('%s, pays and closes', async (_, cards, actions, payout) => {
    await player.deal(session, cards);
    const { round, ...closed } = await ok(finish(operator, session));
    expect(closed).toMatchObject({ status: 'closed', closedBecause: 'staff' });
    expect(round.events.filter(({ type }) => type === 'action')).toMatchObject(
      actions.map((action) => ({ action, automatic: true })),
    );
    expect(await operator.read(path)).toMatchObject({ balance: 99_000 + payout, openStakes: 0 });
  });

  test('is for staff, who must ask for it', async () => {
    await player.deal(session, LOSING);
    expect(await outcome(finish(player, session))).toBe('403 forbidden');
    for (const query of ['', '?finish=false'])
      expect(await outcome(operator.delete(`/v1/sessions/${session.id}${query}`))).toBe(
        '409 round-in-progress',
      );
  });

  test('deals the bets of an open window, at a paused table too, and voids nothing', async () => {
    const table = await operator.table({ betSeconds: 600 });
    const shared = await player.open({ tableId: table.id, shared: true });
    await ok((await world.signUp()).sit(shared));
    await ok(player.bet(shared));
    await ok(operator.patch(`/v1/tables/${table.id}`, { paused: true }));
    const { round } = await ok(finish(operator, shared));
    expect((await operator.verification(round)).status).toBe('verified');
    expect(await player.balance()).toBe(99_000 + round.seats[0].payout);
  });
});

test('staff unseat only a player with no stake, and the round goes on', async () => {
  const [guest, table] = [await world.signUp(), await operator.table({ betSeconds: 600 })];
  const shared = await player.open({ tableId: table.id, shared: true });
  await ok(guest.sit(shared));
  await ok(player.bet(shared));
  expect(await outcome(operator.leave(shared, 1))).toBe('409 round-in-progress');
  const { seats, round } = await ok(operator.leave(shared, 2));
  expect(seats).toMatchObject([{ playerId: player.id }]);
  expect(round.phase).not.toBe('betting');
});

test('a table is renamed and paused, but keeps its rules and its receipts', async () => {
  const table = await operator.table({ name: 'Old' });
  const change = (body) => operator.patch(`/v1/tables/${table.id}`, body);
  const { round } = await player.play(await player.open({ tableId: table.id }));
  expect(await ok(change({ paused: true }))).toEqual({ ...table, paused: true });
  expect(await ok(change({ name: 'New' }))).toEqual({ ...table, paused: true, name: 'New' });
  expect(await player.read(`/v1/tables/${table.id}`)).toMatchObject({ paused: true, name: 'New' });
  expect(await outcome(change({ maxBet: 200 }))).toBe('400 invalid-request');
  expect((await player.verification(round)).status).toBe('verified');

  await ok(operator.delete(`/v1/tables/${table.id}`));
  expect(await bodyOf(change({ paused: false }))).toMatchObject({ code: 'table-retired' });
  const [all, retired, others] = await Promise.all(
    ['', '&retired=true', '&retired=false'].map(async (query) =>
      ids(await player.all(`/v1/tables?limit=3${query}`)),
    ),
  );
  expect([retired, others]).toEqual([[table.id], all.filter((id) => id !== table.id)]);
});
