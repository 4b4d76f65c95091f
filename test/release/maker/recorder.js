import assert from 'node:assert/strict';
import { AUDITOR_KEY, OPERATOR_KEY } from '../../support/process.js';

const words = (text) => text.split(' ').filter(Boolean);

/** Calls the release at `url` by the names of callers, and keeps what it answers. */
export class Recorder {
  url;
  callers = { operator: { token: OPERATOR_KEY }, auditor: { token: AUDITOR_KEY } };
  replies = [];
  reads = [];
  #keys = 0;

  async send(by, method, path, body, key) {
    const headers = {};
    if (by) headers.authorization = `Bearer ${this.callers[by].token}`;
    if (key) headers['idempotency-key'] = key;
    if (body) headers['content-type'] = 'application/json';
    const reply = await fetch(this.url + path, { method, headers, body: JSON.stringify(body) });
    const text = Buffer.from(await reply.arrayBuffer()).toString();
    return {
      by,
      method,
      path,
      key,
      body,
      status: reply.status,
      type: reply.headers.get('content-type'),
      text,
    };
  }

  async call(...request) {
    const exchange = await this.send(...request);
    assert(exchange.status < 300, JSON.stringify(exchange));
    if (exchange.key) this.replies.push(exchange);
    return JSON.parse(exchange.text);
  }

  keyed = (by, method, path, body) => this.call(by, method, path, body, `key-${++this.#keys}`);

  async read(by, path, status = 200) {
    const exchange = await this.send(by, 'GET', path);
    assert.equal(exchange.status, status, JSON.stringify(exchange));
    this.reads.push(exchange);
    return exchange.text;
  }

  async readPages(by, path) {
    const rows = [];
    for (let cursor = ''; cursor !== null;) {
      const page = JSON.parse(await this.read(by, path + (cursor && `&cursor=${cursor}`)));
      rows.push(...page.data);
      cursor = page.nextCursor;
    }
    return rows;
  }

  async player(name, by, body) {
    const { id, token } = await this.call(by, 'POST', '/v1/players', { name, ...body });
    this.callers[name] = { id, token };
  }

  async staffKey(name, by, scopes, body) {
    const { id, key } = await this.call(by, 'POST', '/v1/keys', { name, scopes, ...body });
    this.callers[name] = { keyId: id, token: key };
  }

  pathOf = (player) => `/v1/players/${this.callers[player].id}`;
  transfer = (to, type, amount, reference, by = 'operator') =>
    this.keyed(by, 'POST', `${this.pathOf(to)}/transfers`, { type, amount, reference });
  table = (body) => this.call('operator', 'POST', '/v1/tables', body);
  open = (by, tableId, shared) => this.keyed(by, 'POST', '/v1/sessions', { tableId, shared });
  close = (by, { id }) => this.keyed(by, 'DELETE', `/v1/sessions/${id}`);
  session = (by, { id }) => this.call(by, 'GET', `/v1/sessions/${id}`);
  sit = (by, { id }, seat) => this.keyed(by, 'POST', `/v1/sessions/${id}/seats`, { seat });
  leave = (by, { id }, seat) => this.keyed(by, 'DELETE', `/v1/sessions/${id}/seats/${seat}`);
  bet = (by, { id }, body) =>
    this.keyed(by, 'POST', `/v1/sessions/${id}/bets`, { bets: [{ amount: 1000 }], ...body });
  act = (by, { id }, action, body) =>
    this.keyed(by, 'POST', `/v1/sessions/${id}/actions`, { action, ...body });

  /** Bets with these cards on top of the shoe, then takes the actions. */
  async deal(by, session, cards, actions = '', body = {}) {
    let view = await this.bet(by, session, { stackedCards: words(cards), ...body });
    for (const action of words(actions))
      view = await this.act(by, session, action, { expectedVersion: view.version });
    return view;
  }

  /** Plays the round out for whoever has the turn, splitting and doubling where that is plausible. */
  async finish(view) {
    while (view.round.turn) {
      const { playerId, hands } = view.round.seats.find(({ seat }) => seat === view.round.turn.seat);
      const { total } = hands.find(({ id }) => id === view.round.turn.hand);
      const by = Object.keys(this.callers).find((name) => this.callers[name].id === playerId);
      const { legalActions } = await this.session(by, view);
      const wishes = ['insurance', 'split', total < 12 && 'double', total < 16 && 'hit', 'stand'];
      view = await this.act(
        by,
        view,
        wishes.find((wish) => legalActions.includes(wish)) ?? legalActions.at(-1),
      );
    }
    return view;
  }

  play = async (by, session, body) => this.finish(await this.bet(by, session, body));
}
