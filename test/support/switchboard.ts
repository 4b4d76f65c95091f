import { once } from 'node:events';
import { connect, createServer } from 'node:net';

/** Stands where HAProxy would: one address for a service, behind which its database can be changed. */
export async function startSwitchboard(databaseUrl) {
  const sockets = new Set();
  let target = new URL(databaseUrl);
  const server = createServer((client) => {
    if (!target) return client.destroy();
    const pair = [client, connect(Number(target.port || 5432), target.hostname)];
    for (const socket of pair) {
      sockets.add(socket.setNoDelay());
      socket.on('error', () => {}).on('close', () => pair.forEach((each) => each.destroy()));
    }
    client.pipe(pair[1]).pipe(client);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');

  function switchTo(url) {
    target = url && new URL(url);
    for (const socket of sockets) socket.destroy();
    sockets.clear();
  }

  return {
    url: Object.assign(new URL(databaseUrl), { host: `127.0.0.1:${server.address().port}` }).href,
    /** Cuts every connection. Later ones go to this server or, given null, nowhere. */
    switchTo,
    close() {
      switchTo(null);
      server.close();
    },
  };
}
