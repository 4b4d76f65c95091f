import { randomUUID } from 'node:crypto';
import { Agent } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import supertest from 'supertest';
import { expectDocumented } from './contract.js';
import { AUDITOR_KEY, OPERATOR_KEY } from './process.js';
import { words } from './reference.js';

const agent = new Agent({ keepAlive: true });
let tablesMade = 0;

/** Calls the service with one credential, and holds every reply against the OpenAPI document. */
export class Api {
  constructor(url, token, id) {
    Object.assign(this, { url, token, id });
  }

  async send(method, path, body, headers = {}) {
    const request = supertest(this.url)[method](path).agent(agent).buffer(true);
    if (this.token) request.set('authorization', `Bearer ${this.token}`);
    if (this.actAs) request.set('act-as', this.actAs);
    if (body !== undefined)
      request.type('json').serialize((value) => (Buffer.isBuffer(value) ? value : JSON.stringify(value)));
    const reply = await request.set(headers).send(body);
    expectDocumented(method, path, reply);
    return reply;
  }

  get = (path, headers) => this.send('get', path, undefined, headers);
  post = (path, body, headers) => this.send('post', path, body, headers);
  put = (path, body, headers) => this.send('put', path, body, headers);
  patch = (path, body, headers) => this.send('patch', path, body, headers);
  delete = (path, body, headers) => this.send('delete', path, body, headers);

  read = (path) => ok(this.get(path));
  at = (url) => Object.assign(new Api(url, this.token, this.id), { actAs: this.actAs });
  /** This key, acting for the player under that name. */
  actingFor = ({ id }, name = id) => Object.assign(new Api(this.url, this.token, id), { actAs: name });
  balance = async () => (await this.read('/v1/players/me')).balance;
  open = (body) => ok(this.post('/v1/sessions', body));
  session = ({ id }) => this.read(`/v1/sessions/${id}`);
  bet = ({ id }, body = {}, headers) =>
    this.post(`/v1/sessions/${id}/bets`, { bets: [{ amount: 1000 }], ...body }, headers);
  act = ({ id }, action, body, headers) =>
    this.post(`/v1/sessions/${id}/actions`, { action, ...body }, headers);
  sit = ({ id }, seat) => this.post(`/v1/sessions/${id}/seats`, { seat });
  leave = ({ id }, seat) => this.delete(`/v1/sessions/${id}/seats/${seat}`);
  transfer = ({ id }, type, amount, headers = freshKey()) =>
    this.post(`/v1/players/${id}/transfers`, { type, amount }, headers);
  table = (body) => ok(this.post('/v1/tables', { id: `table-${++tablesMade}`, live: true, ...body }));
  limit = ({ id }, limits) => ok(this.patch(`/v1/players/${id}/limits`, limits));
  restrict = ({ id }, type, until) => this.post(`/v1/players/${id}/restrictions`, { type, until });
  cashOut = ({ id }, headers = freshKey()) =>
    this.post(`/v1/players/${id}/transfers`, { type: 'withdrawal', all: true }, headers);
  launch = ({ id }, body) => ok(this.post(`/v1/players/${id}/launches`, body));
  redeem = (code) => this.post('/v1/tokens', { code });
  verification = ({ id }) => this.read(`/v1/rounds/${id}/verification`);

  /** A caller with a new staff key. Its `id` is the key's. */
  async newKey(scopes, body) {
    const { key, id } = await ok(this.post('/v1/keys', { name: 'A key', scopes, ...body }));
    return new Api(this.url, key, id);
  }

  /** The player, calling with a new token. */
  async newToken(player, body) {
    const { id, token, expiresAt } = await ok(this.post(`/v1/players/${player.id}/tokens`, body));
    return Object.assign(new Api(player.url, token, player.id), { tokenId: id, expiresAt });
  }

  /** Bets with these cards on top of the shoe, then takes the actions. */
  async deal(session, cards, actions = '', body = {}) {
    let view = await ok(this.bet(session, { stackedCards: words(cards), ...body }));
    for (const action of words(actions)) view = await ok(this.act(session, action));
    return view;
  }

  async finish(view, choose = passively) {
    while (view.legalActions.length > 0) view = await ok(this.act(view, choose(view.legalActions)));
    return view;
  }

  play = async (session, body, choose) => this.finish(await ok(this.bet(session, body)), choose);

  async all(path) {
    const rows = [];
    for (let cursor = ''; cursor !== null;) {
      const page = await this.read(`${path}${path.includes('?') ? '&' : '?'}${cursor && `cursor=${cursor}`}`);
      rows.push(...page.data);
      cursor = page.nextCursor;
    }
    return rows;
  }

  ledger = async () => (await this.all(`/v1/players/${this.id}/ledger`)).reverse();
  lines = async (path) =>
    (await this.get(path)).text
      .split('\n')
      .filter(Boolean)
      .map((line) => JSON.parse(line));
}

/** The callers of one running service. */
export function callersOf(url) {
  const anyone = new Api(url);
  const operator = new Api(url, OPERATOR_KEY);
  const create = async (by, body) => {
    const { token, id } = await ok(by.post('/v1/players', body));
    return new Api(url, token, id);
  };
  return {
    url,
    anyone,
    operator,
    auditor: new Api(url, AUDITOR_KEY),
    signUp: (name = 'A player') => create(anyone, { name }),
    async livePlayer(chips = 100_000, name = 'A live player') {
      const player = await create(operator, { name });
      if (chips > 0) await ok(operator.transfer(player, 'deposit', chips));
      return player;
    },
  };
}

export const passively = (actions) => actions.find((action) => /^(stand|decline)/.test(action));
export const external = (externalId) => `external:${encodeURIComponent(externalId)}`;
export const keyed = (key) => ({ 'idempotency-key': key });
export const freshKey = () => keyed(randomUUID());
export const sum = (amounts) => amounts.reduce((total, amount) => total + amount, 0);
export const times = (count, make) => Promise.all(Array.from({ length: count }, (_, index) => make(index)));

export async function ok(request) {
  const { status, body } = await request;
  if (status >= 300) throw new Error(`expected success, got ${JSON.stringify(body)}`);
  return body;
}

/** A reply's status, with its code if it is a refusal: `409 stale-version`. */
export async function outcome(request) {
  const { status, body } = await request;
  return status < 400 ? String(status) : `${status} ${body.code}`;
}

export const bodyOf = async (request) => (await request).body;

export async function eventually(read, timeoutMs = 20_000) {
  for (const deadline = Date.now() + timeoutMs; Date.now() < deadline; await sleep(25)) {
    const value = await read();
    if (value) return value;
  }
  throw new Error(`still not so: ${read}`);
}

export async function expectChainedLedger(player) {
  const entries = await player.ledger();
  let balance = 0;
  entries.forEach((entry, index) => {
    balance += entry.amount;
    expect([entry.sequence, entry.balanceAfter]).toEqual([index + 1, balance]);
  });
  expect(await player.balance()).toBe(balance);
  return entries;
}
