import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { Api, ok } from './api.js';
import { ModelWallet } from './model-wallet.js';

let walletsMade = 0;

/**
 * A model wallet on loopback, which the operator has connected. Set `intercept(call, {answer, response})` to
 * misbehave: it gives a status and a body, or nothing if it hangs or has answered by itself.
 */
export async function connectWallet(operator) {
  const wallet = Object.assign(new ModelWallet(), { id: `wallet-${++walletsMade}`, calls: [], requests: [] });
  const server = createServer(async (request, response) => {
    const body = await text(request).catch(() => null);
    if (body === null) return;
    const call = JSON.parse(body);
    wallet.calls.push(call);
    wallet.requests.push({ url: request.url, headers: request.headers, body });
    const answer = () => wallet.answer(call);
    const [status, reply] = (await (wallet.intercept?.(call, { answer, response }) ?? answer())) ?? [];
    if (status) response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(reply));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${server.address().port}/wallet`;
  const { secret } = await ok(operator.post('/v1/wallets', { id: wallet.id, url })).catch((error) => {
    server.close();
    throw error;
  });

  return Object.assign(wallet, {
    url,
    secret,
    async newPlayer(balance = 100_000, fields = {}) {
      const body = { name: 'A customer', walletId: wallet.id, ...fields };
      const { id, token } = await ok(operator.post('/v1/players', body));
      wallet.balances.set(id, balance);
      return new Api(operator.url, token, id);
    },
    /** Each attempt, repeats included. */
    callsOf: ({ id }, type) => wallet.calls.filter((call) => call.playerId === id && call.type === type),
    close() {
      server.close();
      server.closeAllConnections();
    },
  });
}

/** For `intercept`: no answer ever comes. */
export const HANG = new Promise(() => {});
