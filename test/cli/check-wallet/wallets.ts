// A wallet in memory, written from docs/wallet.md. A quirk changes it in one way.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { setImmediate as tick, setTimeout as sleep } from 'node:timers/promises';
import { Webhook } from 'standardwebhooks';
import { blackjack } from '../../support/command.js';

export const SECRET = `whsec_${Buffer.from('the secret of a wallet in a test').toString('base64')}`;
export const START = 10_000;
/** A wallet with no lock waits for its database between a read and a write. */
const GAP_MS = 5;

function isSigned(body, headers, has) {
  const [id, timestamp, signature] = ['id', 'timestamp', 'signature'].map(
    (name) => headers[`webhook-${name}`],
  );
  if (has('verifies nothing') || (has('verifies only debits') && JSON.parse(body).type !== 'debit'))
    return true;
  if (!signature) return has('lets unsigned calls in');
  if (!has('ignores the timestamp') && Math.abs(Date.now() / 1000 - timestamp) > 300) return false;
  const given = signature.split(' ');
  if (has('reads only the first signature')) given.splice(1);
  if (has('reads only the last signature')) given.splice(0, given.length - 1);
  return given.includes(new Webhook(SECRET).sign(id, new Date(timestamp * 1000), body));
}

export async function startWallet(quirks = [], { balance = START, rewrite = () => {} } = {}) {
  const has = (quirk) => quirks.includes(quirk);
  const wallet = {
    balance,
    calls: [],
    openRounds: () => [...rounds.values()].filter(({ size }) => size > 0),
  };
  const [made, asked, undone, rounds, credited] = [new Map(), new Set(), new Set(), new Map(), new Set()];
  let latest;

  const fine = () => [200, { balance: wallet.balance }];
  const refused = (message) => [403, { message }];
  const keyOf = (call) => (has('tells calls apart by round') ? call.type + call.round : call.id);

  async function add(amount) {
    const read = wallet.balance;
    if (has('loses updates')) await sleep(GAP_MS);
    wallet.balance = read + amount;
  }

  const handlers = {
    async debit({ id, amount, round, for: purpose }) {
      asked.add(id);
      if (has('knows no entry fee') && purpose === 'entry-fee') return [400, {}];
      if (undone.has(id) && !has('takes a late debit')) {
        if (has('ignores a late debit with 200')) return fine();
        return has('refuses a late debit with 402') ? [402, fine()[1]] : refused('Rolled back');
      }
      if (has('has a limit of 1000') && amount > 1000) return refused('Over your limit');
      if (has('has a limit of 200') && amount > 200) return refused('Over your limit');
      if (has('ends a round at a rollback') && undone.has(round)) return refused('The round is over');
      const isShort = has('keeps the last cent') ? amount >= wallet.balance : amount > wallet.balance;
      if (isShort && !has('overdraws')) {
        if (has('takes what there is')) wallet.balance = 0;
        return has('answers too little with 403') ? refused('Too little') : [402, fine()[1]];
      }
      if (has('checks the funds before the lock')) await sleep(GAP_MS);
      if (has('checks for a rollback before the lock')) {
        await sleep(GAP_MS);
        if (amount > wallet.balance) return [402, fine()[1]];
      }
      if (has('takes nothing')) return fine();
      await add(has('drops the cents') ? -(amount - (amount % 100)) : -amount);
      rounds.set(round, (rounds.get(round) ?? new Set()).add(id));
      return has('tells the balance before a debit') ? [200, { balance: wallet.balance + amount }] : fine();
    },
    async credit({ amount, round, roundId }) {
      if (has('needs a roundId') && !roundId) return [400, {}];
      if (has('is strict') && (credited.has(round) || !rounds.get(round)?.size)) return [400, {}];
      if (has('refuses a credit of 0') && amount === 0) return [400, { error: 'amount must be positive' }];
      credited.add(round);
      rounds.delete(round);
      if (!has('pays no credit')) await add(has('pays a credit twice over') ? 2 * amount : amount);
      return fine();
    },
    async rollback({ debitId, amount, round }) {
      const debit = made.get(keyOf({ type: 'debit', id: debitId, round }))?.call;
      if (has('is strict') && (undone.has(debitId) || (debit?.amount ?? amount) !== amount)) return [400, {}];
      if (has('ends a round at its credit') && credited.has(round)) return [409, {}];
      if (!debit && !asked.has(debitId) && has('answers an early rollback with 404')) return [404, {}];
      const isFirst = !undone.has(debitId) || has('repeats a rollback') || has('repeats everything');
      const isOwed =
        debit || has('pays any rollback') || (has('pays back a refused debit') && asked.has(debitId));
      undone.add(debitId).add(round);
      rounds.get(round)?.delete(debitId);
      if (debit && has('forgets a debit that it rolls back'))
        for (const ids of [made, undone]) ids.delete(debitId);
      if (isFirst && isOwed && !has('returns nothing')) await add(amount);
      return fine();
    },
  };

  const underWay = new Map();
  async function answer(call) {
    if (call.type === 'balance') return fine();
    if (underWay.has(call.id) && has('answers a copy under way with 409')) return [409, {}];
    if (has('checks for a rollback before the lock') || has('checks the funds before the lock'))
      await underWay.get(call.id);
    if (has('checks the funds before the id') && call.type === 'debit' && call.amount > wallet.balance)
      return [402, fine()[1]];
    const earlier = made.get(keyOf(call));
    const forgets =
      has(`repeats a ${call.type}`) ||
      has('repeats everything') ||
      (has('remembers one call') && latest !== call.id);
    if (earlier && !forgets) {
      if (has('answers a repeat with 409')) return [409, { error: 'duplicate' }];
      if (has('refuses a repeat that was rolled back') && undone.has(call.id)) return refused('Rolled back');
      return has('replays its first answer') ? earlier.reply : fine();
    }
    const work = (async () => {
      if (has('looks for the id before the lock') || has('answers a copy under way with 409'))
        await sleep(GAP_MS);
      const reply = await handlers[call.type](call);
      if (reply[0] === 200) made.set(keyOf(call), { call, reply });
      latest = call.id;
      return reply;
    })();
    underWay.set(call.id, work);
    return work.finally(() => underWay.delete(call.id));
  }

  const server = createServer(async (request, response) => {
    const body = await text(request);
    // Each call gets a turn of the event loop to itself, which is this wallet's lock.
    await tick();
    const call = JSON.parse(body);
    wallet.calls.push({ ...call, headers: request.headers });
    const signed = isSigned(body, request.headers, has);
    if (!signed && has('hangs up on strangers')) return response.destroy();
    if (!signed && has('acts before it verifies')) await answer(call);
    const [status, fields] = signed ? await answer(call) : [has('throws on strangers') ? 500 : 401, {}];
    const reply = { status, body: JSON.stringify(fields), ...rewrite({ status, ...fields }, call) };
    if (reply.status) response.writeHead(reply.status, reply.headers).end(reply.body);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return Object.assign(wallet, {
    url: `http://127.0.0.1:${server.address().port}/wallet`,
    close() {
      server.close();
      server.closeAllConnections();
    },
  });
}

/** Runs the command against a new wallet. `faults` holds the topic of each one named. */
export async function check(quirks, options = {}) {
  const { args = [], env = { WALLET_SECRET: SECRET }, input, walletAnswerMs = 30_000 } = options;
  const wallet = await startWallet(quirks, options);
  const run = await blackjack(['check-wallet', wallet.url, ...args], env, input, { walletAnswerMs }).finally(
    wallet.close,
  );
  const faults = [...run.stdout.matchAll(/^FAULT ([^:]+):/gm)].map(([, topic]) => topic);
  return { ...run, wallet, faults };
}
