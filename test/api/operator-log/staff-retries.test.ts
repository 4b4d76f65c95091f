import { freshKey, keyed, ok, outcome, times } from '../../support/api.js';
import { operations } from '../../support/contract.js';
import { useService } from '../../support/service.js';

const world = useService();
const logSize = async () => (await world.auditor.all('/v1/operator-log?limit=200')).length;
const onPlayer = (method, path, body) => async () => [
  method,
  `/v1/players/${(await world.livePlayer(0)).id}${path}`,
  body,
];

const WRITES = {
  createKey: () => ['post', '/v1/keys', { name: 'Desk', scopes: ['read'] }],
  revokeKey: async () => ['delete', `/v1/keys/${(await world.operator.newKey(['read'])).id}`],
  createTable: () => ['post', '/v1/tables', { id: 'retried' }],
  changeTable: async () => ['patch', `/v1/tables/${(await world.operator.table()).id}`, { paused: true }],
  retireTable: async () => ['delete', `/v1/tables/${(await world.operator.table()).id}`],
  renamePlayer: onPlayer('patch', '', { name: 'Renamed' }),
  erasePlayer: onPlayer('delete', ''),
  createLaunch: onPlayer('post', '/launches', {}),
  replaceToken: onPlayer('post', '/tokens', {}),
  createTransfer: onPlayer('post', '/transfers', { type: 'deposit', amount: 5 }),
  addRestriction: onPlayer('post', '/restrictions', { type: 'suspension' }),
  setLimits: onPlayer('put', '/limits', { maxStake: 500 }),
  changeLimits: onPlayer('patch', '/limits', { maxStake: 500 }),
  async endToken() {
    const { id, tokenId } = await world.operator.newToken(await world.livePlayer(0));
    return ['delete', `/v1/players/${id}/tokens/${tokenId}`];
  },
  async liftRestriction() {
    const player = await world.livePlayer(0);
    const { id } = await ok(world.operator.restrict(player, 'suspension'));
    return ['delete', `/v1/players/${player.id}/restrictions/${id}`];
  },
};

test('every write of staff documents an Idempotency-Key', () => {
  const writes = operations.filter(
    (operation) => operation.method !== 'get' && ![undefined, 'read'].includes(operation['x-scope']),
  );
  expect(writes.length).toBeGreaterThan(Object.keys(WRITES).length);
  const unkeyed = writes.filter(
    ({ parameters }) => !parameters.some(({ name }) => name === 'Idempotency-Key'),
  );
  expect(unkeyed.map(({ operationId }) => operationId)).toEqual([]);
});

test.each(Object.keys(WRITES))('%s takes effect once, and each repeat gets the first reply', async (name) => {
  const [[method, path, body], key] = [await WRITES[name](), freshKey()];
  const before = await logSize();
  const send = () => world.operator.send(method, path, body, key);
  const replies = [...(await times(3, send)), await send()];
  expect(replies[0].status).toBeLessThan(300);
  expect(new Set(replies.map(({ status, text }) => `${status} ${text}`)).size).toBe(1);
  expect(replies.filter(({ headers }) => headers['idempotent-replayed'])).toHaveLength(3);
  expect(await logSize()).toBe(before + 1);
});

test('a transfer with no key is refused, and moves nothing', async () => {
  const player = await world.livePlayer(100);
  for (const body of [
    { type: 'deposit', amount: 5 },
    { type: 'grant', amount: 5 },
    { type: 'withdrawal', all: true },
  ]) {
    const reply = await world.operator.post(`/v1/players/${player.id}/transfers`, body);
    expect([reply.status, reply.body.errors]).toMatchObject([400, [{ pointer: '/Idempotency-Key' }]]);
  }
  expect(await player.balance()).toBe(100);
});

test('a late repeat of a request that changed nothing does not undo what a colleague did since', async () => {
  const { id } = await world.operator.table();
  const resume = () => ok(world.operator.patch(`/v1/tables/${id}`, { paused: false }, keyed('resume')));
  await resume();
  await ok(world.operator.patch(`/v1/tables/${id}`, { paused: true }));
  await resume();
  expect((await world.anyone.read(`/v1/tables/${id}`)).paused).toBe(true);
});

test('a kept secret is encrypted, and another key that sends the same request is not shown it', async () => {
  const [body, key] = [{ name: 'Desk', scopes: ['keys'] }, freshKey()];
  const made = await ok(world.operator.post('/v1/keys', body, key));
  const colleague = await world.operator.newKey(['keys']);
  expect(await outcome(colleague.post('/v1/keys', body, key))).toBe('422 idempotency-key-reused');
  const { rows } = await world.sql('SELECT reply FROM idempotency_keys');
  expect(JSON.stringify(rows)).not.toContain(made.key);
  expect(JSON.stringify(rows)).not.toMatch(/bj[kl]?_[\w-]{43}/);
});
