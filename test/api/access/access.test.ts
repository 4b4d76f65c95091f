import { Api, ok, outcome } from '../../support/api.js';
import { openapi, operations } from '../../support/contract.js';
import { useService } from '../../support/service.js';
import { watch } from '../../support/stream.js';

const world = useService({ WEBHOOK_ALLOWED_HOSTS: 'localhost' });

// Written from the design, not read from the routes.
const ROUTES_BY_CALLERS = {
  anyone: `createPlayer redeemLaunch listTables getTable getStrategy getLiveness getReadiness
    getJournalKey getCheckpoint getTile listCurrencies getEmbedding`,
  'player read': `getPlayer listLedger exportLedger listSessions getSession streamSession createTicket
    listRounds getRound exportRounds verifyRound reviewRound analyseHouseEdge analyseCount analyseStrategy analyseHand getLimits getLimitsLeft getStatistics getRoundProof
    getSkill listTournaments getTournament getStandings`,
  player:
    'openSession placeBets takeAction takeSeat invitePlayers getAdvice refill acknowledgeRealityCheck enterTournament',
  'player accounts': 'listTokens endToken',
  'player support': 'closeSession leaveSeat addRestriction setLimits changeLimits',
  read: `listPlayers getReturns getAdvantageReport getCardsReport getReconciliation getRevenue listOperatorLog exportOperatorLog getMetrics
    followJournal exportJournal getLeaderboard listBrands nameLogSubjects`,
  staff: 'getCurrentKey',
  wallets:
    'createWallet listWallets getWallet changeWallet rotateWalletSecret resendWalletTransaction settleWalletTransaction',
  'read wallets': 'listWalletTransactions exportWalletTransactions getWalletTransaction getWalletHealth',
  'read tables': 'getExposure analyseExposure',
  webhooks: 'createWebhook listWebhooks changeWebhook rotateWebhookSecret rewindWebhook deleteWebhook',
  accounts: 'replaceToken createLaunch',
  support: 'renamePlayer erasePlayer liftRestriction',
  transfers: 'createTransfer',
  tables: 'createCurrency createTable changeTable retireTable createTournament cancelTournament',
  keys: 'createKey listKeys revokeKey',
};
const SCOPES = ['read', 'accounts', 'support', 'transfers', 'tables', 'webhooks', 'wallets', 'keys', 'play'];
const ALSO_NEEDED = { createTournament: 'transfers', cancelTournament: 'transfers' };
const callersOf = (operationId) =>
  Object.keys(ROUTES_BY_CALLERS)
    .find((callers) => ROUTES_BY_CALLERS[callers].split(/\s+/).includes(operationId))
    .split(' ');

const passedTheGate = (status) => status < 500 && status !== 401 && status !== 403;

/** Its default question takes seconds to answer, and a refused body has passed the gate too. */
const BODIES = { analyseCount: { system: 'none such' } };

const NOBODY = '00000000-0000-7000-8000-000000000000';

/** Each with what it is or has. For every scope there is a key with that alone, and one with all the others. */
let staff;
beforeAll(async () => {
  staff = [
    [world.auditor, ['read']],
    [world.operator, SCOPES],
  ];
  for (const scope of SCOPES) {
    for (const scopes of [[scope], SCOPES.filter((other) => other !== scope)]) {
      const { key } = await ok(
        world.operator.post('/v1/keys', { name: scopes.join().slice(0, 100), scopes }),
      );
      staff.push([new Api(world.url, key), scopes]);
    }
  }
});

test.each(operations)(
  '$method $path admits exactly its callers',
  async ({ operationId, method, path, ...operation }) => {
    const admitted = callersOf(operationId);
    const needed = admitted.find((name) => SCOPES.includes(name));
    expect(operation['x-scope']).toBe(needed);
    const url = path.replace('{seat}', '1').replace(/\{\w+\}/g, NOBODY);
    for (const [api, has] of [[world.anyone, []], [await world.signUp(), ['player']], ...staff]) {
      const { status, body } = await api.send(method, url, BODIES[operationId]);
      const roles = ['anyone', ...has, ...(SCOPES.includes(has[0]) ? ['staff'] : [])];
      const [isAdmitted, also] = [roles.some((name) => admitted.includes(name)), ALSO_NEEDED[operationId]];
      if (isAdmitted && also && !has.includes(also)) expect([status, body.scope]).toEqual([403, also]);
      else if (isAdmitted) expect(passedTheGate(status)).toBe(true);
      else if (has.length === 0) expect(status).toBe(401);
      else expect([has, status, body.scope]).toEqual([has, 403, needed]);
    }
    const wrong = await new Api(world.url, 'not-a-token').send(method, url);
    if (operationId === 'redeemLaunch') expect(passedTheGate(wrong.status)).toBe(true);
    else expect(wrong.status).toBe(path.startsWith('/health') ? 200 : 401);
  },
);

test('a named key creates players only with the scope accounts', async () => {
  for (const [api, scopes] of staff.slice(1)) {
    const { status, body } = await api.post('/v1/players', { name: 'x' });
    expect([status, body.scope, body.sandbox]).toEqual(
      scopes.includes('accounts') ? [201, undefined, false] : [403, 'accounts', undefined],
    );
  }
});

test("another player's resources are not found, and its rows are in no list", async () => {
  const [owner, other] = [await world.signUp(), await world.signUp()];
  const { id, round } = await owner.play(await owner.open());
  const paths = [
    ...['', '/ledger', '/limits', '/limits/left', '/tokens', '/statistics', '/skill'].map(
      (tail) => `players/${owner.id}${tail}`,
    ),
    ...['', '/events', '/advice'].map((tail) => `sessions/${id}${tail}`),
    ...['', '/verification', '/proof', '/review'].map((tail) => `rounds/${round.id}${tail}`),
    ...['rounds', 'rounds/export', 'ledger/export', 'sessions'].map((list) => `${list}?playerId=${owner.id}`),
    ...['rounds', 'rounds/export'].map((list) => `${list}?sessionId=${id}`),
  ];
  const writes = [
    other.bet({ id }),
    other.act({ id }, 'hit'),
    other.sit({ id }),
    other.delete(`/v1/sessions/${id}`),
    other.post(`/v1/sessions/${id}/tickets`),
    other.post(`/v1/players/${owner.id}/restrictions`, { type: 'self-exclusion' }),
    other.send('put', `/v1/players/${owner.id}/limits`, { maxStake: 100 }),
    other.delete(`/v1/players/${owner.id}/tokens/current`),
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

test('every schema has a public name from @ApiSchema, and not that of its class', () => {
  expect(Object.keys(openapi.components.schemas).filter((name) => name.endsWith('Dto'))).toEqual([]);
});

test('every body has an example, so that Swagger UI makes up no "string"', () => {
  const bare = operations.filter(
    ({ requestBody }) => requestBody && !requestBody.content['application/json'].examples,
  );
  expect(bare.map(({ operationId }) => operationId)).toEqual([]);
});
