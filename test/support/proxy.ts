import { once } from 'node:events';
import { createServer, request as forward } from 'node:http';

/** Stands between a client and the service, and spoils the requests that a test tells it to. */
export async function startProxy(serviceUrl) {
  const faults = [];
  const requests = [];
  let down = false;

  const server = createServer((request, response) => {
    const { method, url, headers } = request;
    const seen = { method, url, key: headers['idempotency-key'], at: performance.now(), replayed: false };
    requests.push(seen);
    const fault = faults.shift();
    if (down) return response.destroy();
    if (fault?.status) return response.writeHead(fault.status, fault.headers).end(fault.body);

    const upstream = forward(serviceUrl + url, { method, headers, agent: false }, (reply) => {
      seen.replayed = reply.headers['idempotent-replayed'] === 'true';
      // The service replies only after its commit, so these faults all come after it.
      if (fault === 'lose the reply') return response.destroy();
      if (fault === 'hold the reply') return;
      response.writeHead(reply.statusCode, reply.headers);
      if (fault !== 'cut the reply') return reply.pipe(response);
      reply.once('data', (chunk) => response.write(chunk.subarray(0, 20), () => response.destroy()));
    });
    upstream.on('error', () => response.destroy());
    response.on('close', () => upstream.destroy());
    request.pipe(upstream);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');

  return {
    url: `http://127.0.0.1:${server.address().port}`,
    requests,
    /** One fault for each of the next requests. `requests` starts afresh with them. */
    spoil(...next) {
      requests.length = 0;
      faults.push(...next);
    },
    goDown() {
      down = true;
      server.closeAllConnections();
    },
    comeBack() {
      down = false;
    },
    async stop() {
      server.close().closeAllConnections();
      await once(server, 'close');
    },
  };
}
