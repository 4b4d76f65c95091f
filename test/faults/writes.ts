// Every kind of write. Each sets its scene through the witness, a replica that no fault reaches. It gives a request
// that is safe to `send` again, and a check by the witness that what the last reply says is stored, and only once.
// A write with no key also says how to count what unanswered attempts stored, which decides its repeat's answer.
import { randomUUID } from 'node:crypto';
import { rollbackIdOf } from '../../src/api/wallets/transaction-ids.js';
import { Api, eventually, expectChainedLedger, keyed, ok } from '../support/api.js';
import { entering, termsAt } from '../support/tournaments.js';
import { expectWalletAtRest, START } from '../support/wallet-drill.js';

async function logged({ auditor }, action, subjectId) {
  const entries = await auditor.all('/v1/operator-log?limit=200');
  return entries.filter((entry) => entry.action === action && entry.subjectId === subjectId).length;
}

/** A keyed command of a sandbox player, who starts with 100,000 chips. */
function onSession({
  shared = false,
  prepare = (_, session) => session,
  method = 'post',
  path = '',
  body,
  balance,
}) {
  return async (witness) => {
    const player = await witness.signUp();
    const before = await prepare(player, await player.open({ shared }));
    const key = keyed(randomUUID());
    return {
      send: (url) => player.at(url).send(method, `/v1/sessions/${before.id}${path}`, body, key),
      async expectStored(reply) {
        expect(reply.body).toMatchObject({ version: before.version + 1, balance });
        expect(await player.session(before)).toEqual(reply.body);
        await expectChainedLedger(player);
      },
    };
  };
}

/** A keyed move of a player whose money is in a wallet. */
function withWallet(prepare, move) {
  return async ({ operator, wallet, sql }) => {
    const player = await wallet.newPlayer(START);
    const before = await prepare(player, await player.open());
    const key = keyed(randomUUID());
    return {
      send: (url) => move(player.at(url), before, key),
      async expectStored({ body }) {
        const stored = await player.session(before);
        expect([stored.version, stored.round]).toEqual([before.version + 1, body.round]);
        await player.finish(stored);
        // What the fault left pending would fall due within 5 seconds.
        await sql(`UPDATE wallet_transactions SET due_at = now() WHERE state = 'pending'`);
        await expectWalletAtRest(operator, wallet, [player], await player.all('/v1/rounds'));
      },
    };
  };
}

/** A live player cannot stack the cards. */
async function untilMayStand(player, session) {
  const view = await ok(player.bet(session));
  return view.legalActions.includes('stand') ? view : untilMayStand(player, await player.finish(view));
}

const withEleven = (player, session) => player.deal(session, '6S 9D 5H 9C 9H');

/** Staff's command on a rollback that is not yet due. Any call to its wallet meets the witness's 404. */
function onDebt(command, action, state) {
  return async (witness) => {
    const [{ operator }, walletId, debit, key] = [witness, randomUUID(), randomUUID(), keyed(randomUUID())];
    await ok(operator.post('/v1/wallets', { id: walletId, url: `${witness.url}/${walletId}` }));
    const player = await ok(operator.post('/v1/players', { name: 'Owed', walletId }));
    const id = rollbackIdOf(debit);
    await witness.sql(
      `INSERT INTO wallet_transactions (id, debit_id, wallet_id, player_id, type, state, amount, round, table_id, due_at, created_at)
       VALUES ($1, NULL, $3, $4, 'debit', 'rolled-back', 10, 'a:1', 'classic', NULL, now()),
              ($2, $1, $3, $4, 'rollback', 'pending', 10, 'a:1', 'classic', now() + interval '1 day', now())`,
      [debit, id, walletId, player.id],
    );
    const path = `/v1/wallets/${walletId}/transactions/${id}`;
    return {
      send: (url) => operator.at(url).post(`${path}/${command}`, {}, key),
      async expectStored({ body }) {
        expect([body.state, (await operator.read(path)).state]).toEqual([state, state]);
        expect(await logged(witness, action, player.id)).toBe(1);
        if (state === 'pending') await ok(operator.post(`${path}/settle`));
      },
    };
  };
}

const newTournament = ({ operator }) =>
  ok(operator.post('/v1/tournaments', termsAt(new Date().toISOString())));

export const WRITES = {
  async 'creating a player'(witness) {
    const externalId = randomUUID();
    const stored = () => witness.auditor.all(`/v1/players?externalId=${externalId}`);
    return {
      send: (url) => witness.operator.at(url).post('/v1/players', { name: 'New', externalId, sandbox: true }),
      countStored: async () => (await stored()).length,
      async expectStored(reply, storedUnanswered) {
        expect(reply.status).toBe(storedUnanswered ? 409 : 201);
        const players = await stored();
        expect(players).toMatchObject([{ balance: 100_000 }]);
        expect(await logged(witness, 'player-created', players[0].id)).toBe(1);
        if (reply.ok)
          expect(await new Api(witness.url, reply.body.token).read('/v1/players/me')).toEqual(players[0]);
      },
    };
  },

  async 'replacing a token'(witness) {
    const player = await witness.signUp();
    return {
      send: (url) => witness.operator.at(url).post(`/v1/players/${player.id}/tokens`),
      countStored: () => logged(witness, 'token-replaced', player.id),
      async expectStored({ body }, storedUnanswered) {
        expect((await new Api(witness.url, body.token).read('/v1/players/me')).id).toBe(player.id);
        expect((await player.get('/v1/players/me')).status).toBe(401);
        expect(await logged(witness, 'token-replaced', player.id)).toBe(storedUnanswered + 1);
      },
    };
  },

  async 'registering a currency'(witness) {
    const currency = { code: `C${randomUUID().slice(0, 8).toUpperCase()}`, decimals: 2 };
    return {
      send: (url) => witness.operator.at(url).post('/v1/currencies', currency),
      countStored: () => logged(witness, 'currency-created', currency.code),
      async expectStored(reply, storedUnanswered) {
        expect(reply.status).toBe(storedUnanswered ? 409 : 201);
        expect((await witness.anyone.read('/v1/currencies')).data).toContainEqual(
          expect.objectContaining(currency),
        );
        expect(await logged(witness, 'currency-created', currency.code)).toBe(1);
      },
    };
  },

  async 'creating a table'(witness) {
    const table = { id: `t-${randomUUID().slice(0, 8)}`, minBet: 500 };
    return {
      send: (url) => witness.operator.at(url).post('/v1/tables', table),
      countStored: () => logged(witness, 'table-created', table.id),
      async expectStored(reply, storedUnanswered) {
        expect(reply.status).toBe(storedUnanswered ? 409 : 201);
        expect(await witness.anyone.read(`/v1/tables/${table.id}`)).toMatchObject(
          reply.ok ? reply.body : table,
        );
        expect(await logged(witness, 'table-created', table.id)).toBe(1);
      },
    };
  },

  async 'retiring a table'(witness) {
    const { id } = await witness.operator.table();
    return {
      send: (url) => witness.operator.at(url).delete(`/v1/tables/${id}`),
      async expectStored({ body }) {
        expect(body.retiredAt).toEqual(expect.any(String));
        expect(await witness.anyone.read(`/v1/tables/${id}`)).toEqual(body);
        expect(await logged(witness, 'table-retired', id)).toBe(1);
      },
    };
  },

  async 'a transfer'(witness) {
    const player = await witness.livePlayer(0);
    const key = keyed(randomUUID());
    return {
      send: (url) => witness.operator.at(url).transfer(player, 'deposit', 700, key),
      async expectStored({ body }) {
        expect(await expectChainedLedger(player)).toEqual([{ ...body, balanceAfter: 700 }]);
        expect(await logged(witness, 'transfer', player.id)).toBe(1);
      },
    };
  },

  async 'a cash-out'(witness) {
    const player = await witness.livePlayer(700);
    const [key, body] = [keyed(randomUUID()), { type: 'withdrawal', all: true }];
    return {
      send: (url) => witness.operator.at(url).post(`/v1/players/${player.id}/transfers`, body, key),
      async expectStored(reply) {
        expect((await expectChainedLedger(player)).slice(1)).toEqual([{ ...reply.body, amount: -700 }]);
      },
    };
  },

  async 'a self-exclusion'(witness) {
    const player = await witness.signUp();
    const key = keyed(randomUUID());
    return {
      send: (url) => player.at(url).post('/v1/players/me/restrictions', { type: 'self-exclusion' }, key),
      async expectStored({ body }) {
        expect((await player.read('/v1/players/me')).restrictions).toEqual([body]);
        expect(await logged(witness, 'restriction-added', player.id)).toBe(1);
      },
    };
  },

  async 'a reality check'(witness) {
    const player = await witness.signUp();
    await player.limit(player, { realityCheckMinutes: 1 });
    await player.play(await player.open());
    await witness.sql(
      `UPDATE accounts SET sitting_since = sitting_since - interval '5 minutes' WHERE id = $1`,
      [player.id],
    );
    const key = keyed(randomUUID());
    return {
      send: (url) => player.at(url).post('/v1/players/me/reality-checks', undefined, key),
      async expectStored({ body }) {
        expect(body).toMatchObject({ wasDue: true, wagered: 1000 });
        expect(await logged(witness, 'reality-check-acknowledged', player.id)).toBe(1);
      },
    };
  },

  async 'revoking a staff key'(witness) {
    const { id, key } = await ok(witness.operator.post('/v1/keys', { name: 'Desk', scopes: ['read'] }));
    return {
      send: (url) => witness.operator.at(url).delete(`/v1/keys/${id}`),
      async expectStored() {
        expect((await new Api(witness.url, key).get('/v1/players')).status).toBe(401);
        expect(await logged(witness, 'key-revoked', id)).toBe(1);
      },
    };
  },

  async 'creating a wallet'(witness) {
    const [wallet, key] = [{ id: randomUUID(), url: witness.wallet.url }, keyed(randomUUID())];
    return {
      send: (url) => witness.operator.at(url).post('/v1/wallets', wallet, key),
      async expectStored({ body: { secret, ...shown } }) {
        expect(secret).toMatch(/^whsec_/);
        expect(await witness.operator.read(`/v1/wallets/${wallet.id}`)).toEqual({ ...shown, ...wallet });
        expect(await logged(witness, 'wallet-created', wallet.id)).toBe(1);
      },
    };
  },

  async 'creating a webhook'(witness) {
    // Any delivery meets the witness's 404.
    const terms = { url: `${witness.url}/${randomUUID()}`, types: ['round'] };
    const key = keyed(randomUUID());
    return {
      send: (url) => witness.operator.at(url).post('/v1/webhooks', terms, key),
      async expectStored({ body: { id, secret } }) {
        const made = (await witness.operator.all('/v1/webhooks')).filter(({ url }) => url === terms.url);
        expect(made).toMatchObject([{ id, ...terms }]);
        expect(secret).toMatch(/^whsec_/);
        expect(await logged(witness, 'webhook-created', id)).toBe(1);
        await ok(witness.operator.delete(`/v1/webhooks/${id}`));
      },
    };
  },

  'resending a debt': onDebt('resend', 'wallet-transaction-resent', 'pending'),

  'settling a debt by hand': onDebt('settle', 'wallet-transaction-settled', 'done'),

  async 'redeeming a launch code'(witness) {
    const player = await witness.signUp();
    const { code } = await ok(witness.operator.post(`/v1/players/${player.id}/launches`));
    return {
      send: (url) => witness.anyone.at(url).post('/v1/tokens', { code }),
      countStored: async () => (await player.all('/v1/players/me/tokens')).length - 1,
      async expectStored(reply, storedUnanswered) {
        expect(reply.status).toBe(storedUnanswered ? 401 : 201);
        expect(await player.all('/v1/players/me/tokens')).toHaveLength(2);
        if (reply.ok) expect(await new Api(witness.url, reply.body.token).balance()).toBe(100_000);
      },
    };
  },

  async 'resuming a session for a member'(witness) {
    const member = (await witness.operator.newKey(['play'])).actingFor(await witness.signUp());
    const [session] = [await member.open(), await member.open({ shared: true })];
    const key = keyed(randomUUID());
    return {
      send: (url) => member.at(url).post('/v1/sessions', { resume: true }, key),
      async expectStored({ status, body }) {
        expect([status, body]).toEqual([200, session]);
        expect(await member.session({ id: 'current' })).toEqual(session);
      },
    };
  },

  async 'opening a session'(witness) {
    const player = await witness.signUp();
    const key = keyed(randomUUID());
    return {
      send: (url) => player.at(url).post('/v1/sessions', {}, key),
      expectStored: async ({ body }) => expect(await player.all('/v1/sessions')).toEqual([body]),
    };
  },

  'closing a session': onSession({ method: 'delete', balance: 100_000 }),

  async "the operator's closing of a session"(witness) {
    const session = await (await witness.signUp()).open();
    const key = keyed(randomUUID());
    return {
      send: (url) => witness.operator.at(url).send('delete', `/v1/sessions/${session.id}`, undefined, key),
      async expectStored({ body }) {
        expect(await witness.operator.session(session)).toEqual({ ...body, status: 'closed' });
        expect(await logged(witness, 'session-closed', session.id)).toBe(1);
      },
    };
  },

  'taking a seat': onSession({ shared: true, path: '/seats', body: {}, balance: 100_000 }),

  async 'inviting a player'(witness) {
    const [owner, guest] = [await witness.signUp(), await witness.signUp()];
    const session = await owner.open({ shared: true, invited: [] });
    const key = keyed(randomUUID());
    return {
      send: (url) =>
        owner.at(url).post(`/v1/sessions/${session.id}/invitations`, { invited: [guest.id] }, key),
      async expectStored({ body }) {
        expect(body).toMatchObject({ version: 1, invited: [guest.id] });
        expect(await guest.all('/v1/sessions?shared=true')).toContainEqual(body);
      },
    };
  },

  'leaving a seat': onSession({
    shared: true,
    prepare: (player, session) => ok(player.sit(session, 2)),
    method: 'delete',
    path: '/seats/2',
    balance: 100_000,
  }),

  'a bet with a client seed': onSession({
    path: '/bets',
    body: { bets: [{ amount: 1000 }], clientSeed: 'mine', stackedCards: ['6S', '9D', '5H', '9C'] },
    balance: 99_000,
  }),

  'an action in mid-round': onSession({
    prepare: withEleven,
    path: '/actions',
    body: { action: 'hit' },
    balance: 99_000,
  }),

  // A doubled 20 beats the dealer's 18.
  'an action that settles': onSession({
    prepare: withEleven,
    path: '/actions',
    body: { action: 'double' },
    balance: 102_000,
  }),

  'a bet with its debit': withWallet(
    (_, session) => session,
    (player, session, key) => player.bet(session, {}, key),
  ),

  'an action that settles, with its credit': withWallet(untilMayStand, (player, session, key) =>
    player.act(session, 'stand', {}, key),
  ),

  async 'creating a tournament'(witness) {
    const [terms, key] = [termsAt(new Date().toISOString(), { name: randomUUID() }), keyed(randomUUID())];
    return {
      send: (url) => witness.operator.at(url).post('/v1/tournaments', terms, key),
      async expectStored({ body }) {
        const all = await witness.auditor.all('/v1/tournaments?limit=200');
        expect(all.filter(({ name }) => name === terms.name)).toEqual([body]);
      },
    };
  },

  async 'entering a tournament'(witness) {
    const [tournament, player, key] = [
      await newTournament(witness),
      await witness.livePlayer(600),
      keyed(randomUUID()),
    ];
    return {
      send: (url) => entering(player.at(url), tournament, key),
      async expectStored({ body }) {
        expect(await player.read(`/v1/tournaments/${tournament.id}`)).toMatchObject({
          entrants: 1,
          entry: body,
        });
        expect(await player.balance()).toBe(100);
      },
    };
  },

  async 'entering a tournament with a debit'(witness) {
    const { wallet, sql } = witness;
    const [tournament, player, key] = [
      await newTournament(witness),
      await wallet.newPlayer(600),
      keyed(randomUUID()),
    ];
    return {
      send: (url) => entering(player.at(url), tournament, key),
      async expectStored({ body }) {
        expect(await player.read(`/v1/tournaments/${tournament.id}`)).toMatchObject({
          entrants: 1,
          entry: body,
        });
        await sql(`UPDATE wallet_transactions SET due_at = now() WHERE state = 'pending'`);
        const pending = `/v1/wallets/${wallet.id}/transactions?state=pending`;
        await eventually(async () => (await witness.auditor.all(pending)).length === 0);
        expect(wallet.balanceOf(player)).toBe(100);
      },
    };
  },

  async 'cancelling a tournament'(witness) {
    const [tournament, player, key] = [
      await newTournament(witness),
      await witness.livePlayer(600),
      keyed(randomUUID()),
    ];
    await ok(entering(player, tournament));
    return {
      send: (url) => witness.operator.at(url).delete(`/v1/tournaments/${tournament.id}`, undefined, key),
      async expectStored({ body }) {
        expect(body.status).toBe('cancelled');
        await eventually(() => logged(witness, 'tournament-refunded', tournament.id));
        expect((await player.ledger()).map(({ amount }) => amount)).toEqual([600, -500, 500]);
      },
    };
  },

  async 'closing the books'({ auditor }) {
    return {
      send: (url) => auditor.at(url).get('/v1/reports/reconciliation'),
      async expectStored({ body }) {
        expect(await auditor.read(`/v1/reports/reconciliation?to=${body.to}`)).toEqual({ ...body, ok: true });
      },
    };
  },
};
