// A small casino that plugs the blackjack service in. Start it with `npm run example`.
//   PORT                     the casino's (4000). The service gets the next one
//   DATA_DIR                 where both keep their data (examples/casino/data)
//   BASE_URL, OPERATOR_KEY   a service that already runs on this machine, in place of one of its own
import { writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { BackEnd } from './back-end.js';
import { startService } from './own-service.js';
import { dataFolder, HOST, listen, newServer, portOr, runUntilStopped, setting } from './program.js';
import { site } from './site.js';
import { openAccount, openStore } from './store.js';
import { walletRoute } from './wallet.js';

function givenService() {
  const [url, key] = [setting('BASE_URL'), setting('OPERATOR_KEY')];
  if (!url) return null;
  if (!/^https?:\/\//.test(url) || !URL.canParse(url))
    throw new Error('BASE_URL must be an address such as http://127.0.0.1:3000.');
  if (!key) throw new Error("With BASE_URL, set OPERATOR_KEY to that service's key.");
  return { url: new URL(url).origin, key, keyPlace: 'from OPERATOR_KEY' };
}

await runUntilStopped(async ({ atEnd, stop }) => {
  const [port, given, folder] = [portOr(4000), givenService(), dataFolder('casino')];
  console.log('Starting the example casino…');
  const db = await openStore(folder);
  atEnd(() => db.close());
  await openAccount(db, 'check-wallet');

  const backEnd = new BackEnd(db);
  const server = newServer()
    .register(walletRoute, { db, secret: () => backEnd.walletSecret })
    .register(site, { db, backEnd });
  atEnd(() => server.close());
  const url = await listen(server, port);

  const origins = [url, url.replace(HOST, 'localhost')].join();
  const service =
    given ??
    (await startService({ port: port && port + 1, folder: dataFolder('service'), origins, atEnd, stop }));
  await backEnd.connect(service, `${url}/wallet`);
  const secretFile = join(folder, 'wallet-secret');
  writeFileSync(secretFile, backEnd.walletSecret, { mode: 0o600 });

  console.log(`
The casino is open at ${url}/
  Service       ${service.url}/docs
  Operator key  ${service.keyPlace}
  Try its wallet with
    node dist/cli/main.js check-wallet ${url}/wallet --secret-file "${relative('.', secretFile)}"`);
  if (given) console.log(`The table shows only if that service has ${url} in FRAME_ANCESTORS.`);
  console.log('Ctrl-C stops it.');
});
