import { once } from 'node:events';
import { createServer } from 'node:net';
import { OPERATOR_KEY } from '../test/support/process.js';
import { Connection } from './connection.js';

const BALANCE = JSON.stringify({ balance: 1e9 });
const ANSWER = `HTTP/1.1 200 OK\r\ncontent-type: application/json\r\ncontent-length: ${BALANCE.length}\r\n\r\n${BALANCE}`;

/** It shares the machine with what it measures, so it does no work: it answers as soon as a body ends. */
export async function startWallet(serviceUrl, id) {
  const wallet = { id, hangs: false };
  const server = createServer({ noDelay: true }, (socket) => {
    socket.on('error', () => {});
    socket.on('data', (bytes) => bytes.at(-1) === '}'.charCodeAt(0) && !wallet.hangs && socket.write(ANSWER));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${server.address().port}/`;
  await new Connection(serviceUrl).must(OPERATOR_KEY, 'POST', '/v1/wallets', { id, url });
  return wallet;
}
