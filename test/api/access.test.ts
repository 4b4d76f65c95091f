import { Api, ok, outcome } from '../support/api.js';
import { openapi, operations } from '../support/contract.js';
import { useService } from '../support/service.js';
import { watch } from '../support/stream.js';

const world = useService();

// Written from the design, not read from the routes.
const ROUTES_BY_CALLERS = {
  'anyone player auditor operator': 'createPlayer listTables getTable getStrategy getLiveness getReadiness',
  'player auditor operator': `getPlayer listLedger exportLedger listSessions getSession streamSession createTicket
    listRounds getRound exportRounds verifyRound analyseHouseEdge analyseHand`,
  player: 'openSession placeBets takeAction takeSeat leaveSeat getAdvice',
  'player operator': 'closeSession',
  'auditor operator': 'listPlayers getReturns getReconciliation listOperatorLog getMetrics',
  operator: 'replaceToken createTransfer createTable retireTable',
};
const callersOf = (operationId) =>
  Object.keys(ROUTES_BY_CALLERS)
    .find((callers) => ROUTES_BY_CALLERS[callers].split(/\s+/).includes(operationId))
    .split(' ');

const NOBODY = '00000000-0000-7000-8000-000000000000';

test.each(operations)(
  '$method $path admits exactly its callers',
  async ({ operationId, method, path, ...operation }) => {
    const admitted = callersOf(operationId);
    expect(operation['x-roles']).toEqual(admitted);
    const callers = {
      anyone: world.anyone,
      player: await world.signUp(),
      auditor: world.auditor,
      operator: world.operator,
    };
    const url = path.replace('{id}', NOBODY).replace('{seat}', '1');
    for (const [role, api] of Object.entries(callers)) {
      const { status } = await api.send(method, url);
      if (admitted.includes(role)) expect([200, 201, 400, 404]).toContain(status);
      else expect(status).toBe(role === 'anyone' ? 401 : 403);
    }
    const wrong = await new Api(world.url, 'not-a-token').send(method, url);
    expect(wrong.status).toBe(path.startsWith('/health') ? 200 : 401);
  },
);

test("another player's resources are not found, and its rows are in no list", async () => {
  const [owner, other] = [await world.signUp(), await world.signUp()];
  const { id, round } = await owner.play(await owner.open());
  const paths = [
    ...['', '/ledger'].map((tail) => `players/${owner.id}${tail}`),
    ...['', '/events', '/advice'].map((tail) => `sessions/${id}${tail}`),
    ...['', '/verification'].map((tail) => `rounds/${round.id}${tail}`),
    ...['rounds', 'rounds/export', 'ledger/export', 'sessions'].map((list) => `${list}?playerId=${owner.id}`),
    ...['rounds', 'rounds/export'].map((list) => `${list}?sessionId=${id}`),
  ];
  const writes = [
    other.bet({ id }),
    other.act({ id }, 'hit'),
    other.sit({ id }),
    other.delete(`/v1/sessions/${id}`),
    other.post(`/v1/sessions/${id}/tickets`),
  ];
  for (const request of [...writes, ...paths.map((path) => other.get(`/v1/${path}`))])
    expect(await outcome(request)).toBe('404 not-found');

  expect([
    await other.all('/v1/rounds'),
    await other.all('/v1/sessions'),
    await other.lines('/v1/rounds/export'),
  ]).toEqual([[], [], []]);
  expect((await other.lines('/v1/ledger/export')).map(({ playerId }) => playerId)).toEqual([other.id]);
  expect(await world.auditor.session({ id })).toMatchObject({ balance: null, legalActions: [] });
});

test('the credential is checked before the body, and the body before visibility', async () => {
  const path = `/v1/sessions/${NOBODY}/bets`;
  expect(await outcome(world.anyone.post(path, Buffer.from('{')))).toBe('401 unauthorized');
  expect(await outcome((await world.signUp()).post(path, {}))).toBe('400 invalid-request');
});

test('a replaced token stops at once, and no token or ticket is stored', async () => {
  const player = await world.signUp();
  const { url } = await ok(
    player.post(`/v1/sessions/${(await player.open()).id}/tickets`, {}, { 'idempotency-key': 'ticket' }),
  );
  const { token } = await ok(world.operator.post(`/v1/players/${player.id}/tokens`));
  expect(await outcome(player.get('/v1/players/me'))).toBe('401 unauthorized');
  expect((await watch(url)).status).toBe(401);
  expect(await new Api(world.url, token).balance()).toBe(100_000);

  const { rows } = await world.sql(
    'SELECT p::text FROM players p UNION ALL SELECT t::text FROM tokens t UNION ALL SELECT k::text FROM idempotency_keys k UNION ALL SELECT o::text FROM operator_log o',
  );
  for (const secret of [token, player.token, url.split('=')[1]])
    expect(JSON.stringify(rows)).not.toContain(secret);
});

test('only the operator makes live players or sets an external id', async () => {
  expect(await outcome(world.anyone.post('/v1/players', { name: 'x', sandbox: false }))).toBe(
    '403 forbidden',
  );
  expect(await outcome(world.auditor.post('/v1/players', { name: 'x', externalId: 'e' }))).toBe(
    '403 forbidden',
  );
  expect(await ok(world.operator.post('/v1/players', { name: 'x', externalId: 'e' }))).toMatchObject({
    sandbox: false,
    balance: 0,
  });
  expect(await outcome(world.operator.post('/v1/players', { name: 'y', externalId: 'e' }))).toBe(
    '409 already-exists',
  );
  expect((await world.auditor.all('/v1/players?externalId=e')).map(({ name }) => name)).toEqual(['x']);
});

test('the served document is the committed one', async () => {
  expect(await (await fetch(`${world.url}/openapi.json`)).json()).toEqual(openapi);
});

test('every example in the document works unchanged', async () => {
  const examples = operations.flatMap((operation) =>
    Object.values(operation.requestBody?.content['application/json'].examples ?? {}).map(({ value }) => ({
      ...operation,
      value,
    })),
  );
  expect(examples.length).toBeGreaterThan(10);
  for (const { operationId, path, value, ...operation } of examples) {
    const player = await world.signUp();
    const session = await player.open({ shared: operationId === 'takeSeat' });
    if (operationId === 'takeAction')
      await player.deal(session, value.action === 'decline-insurance' ? '2S AD 3H 8C' : '2S 9D 3H 8C');
    const caller = operation['x-roles'].includes('player') ? player : world.operator;
    await ok(caller.post(path.replace('{id}', path.includes('players') ? player.id : session.id), value));
  }
});
