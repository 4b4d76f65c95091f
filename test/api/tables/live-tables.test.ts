import { ok, outcome } from '../../support/api.js';
import { useService } from '../../support/service.js';

const world = useService();
const setLive = ({ id }, live) => ok(world.operator.patch(`/v1/tables/${id}`, { live }));
const idsOf = async (query) => (await world.anyone.all(`/v1/tables?${query}`)).map(({ id }) => id).sort();

test('the built-in tables that a program beats are for play chips only', async () => {
  expect(await idsOf('live=false')).toEqual(['atlantic-city', 'las-vegas', 'single-deck']);
  expect(await idsOf('live=true')).toEqual([
    'classic',
    'double-exposure',
    'european',
    'free-bet',
    'spanish-21',
    'switch',
  ]);
  const [live, guest] = [await world.livePlayer(), await world.signUp()];
  for (const tableId of await idsOf('live=false')) {
    for (const shared of [false, true])
      expect(await outcome(live.post('/v1/sessions', { tableId, shared }))).toBe('403 table-not-offered');
    expect(await outcome(world.operator.post(`/v1/players/${live.id}/launches`, { tableId }))).toBe(
      '403 table-not-offered',
    );
    await world.operator.launch(guest, { tableId });
    expect((await guest.play(await guest.open({ tableId }))).round.phase).toBe('settled');
  }
});

test('a table that stops being live finishes its rounds, and then refuses live bets and seats', async () => {
  const table = await world.operator.table({ turnSeconds: 3600 });
  const [live, other, guest] = [await world.livePlayer(), await world.livePlayer(), await world.signUp()];
  const [idle, shared] = [
    await live.open({ tableId: table.id }),
    await live.open({ tableId: table.id, shared: true }),
  ];
  // This leaves the session in the replica's memory, which knows nothing of the change.
  await live.play(idle);
  let view = await live.open({ tableId: table.id });
  do view = await ok(live.bet(view));
  while (view.legalActions.length === 0);

  expect((await setLive(table, false)).live).toBe(false);
  expect((await live.finish(view)).round.phase).toBe('settled');
  const balance = await live.balance();
  for (const session of [view, idle, shared])
    expect(await outcome(live.bet(session))).toBe('403 table-not-offered');
  expect(await outcome(other.sit(shared))).toBe('403 table-not-offered');
  expect(await live.balance()).toBe(balance);
  await guest.play(await guest.open({ tableId: table.id }));

  const [entry] = await world.auditor.all(`/v1/operator-log?subjectId=${table.id}`);
  expect(entry).toMatchObject({ action: 'table-changed', before: { live: true }, after: { live: false } });
  await setLive(table, true);
  expect(await outcome(live.bet(idle))).toBe('201');
});
