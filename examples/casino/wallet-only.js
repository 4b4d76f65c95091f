// The example's wallet with no casino round it, as a start for your own. docs/operators.md uses it.
// Usage: WALLET_SECRET=whsec_… node examples/casino/wallet-only.js   (also reads PORT and DATA_DIR)
import { dataFolder, listen, newServer, portOr, runUntilStopped, setting } from './program.js';
import { openAccount, openStore } from './store.js';
import { walletRoute } from './wallet.js';

const CUSTOMER = 'account-42';

function showCustomersCall({ externalId, type, amount }, status, body) {
  if (externalId === CUSTOMER && type !== 'balance')
    console.log(`${CUSTOMER}: ${type} of ${amount}, answered ${status} ${JSON.stringify(body)}`);
}

await runUntilStopped(async ({ atEnd }) => {
  const secret = setting('WALLET_SECRET');
  if (!secret?.startsWith('whsec_'))
    throw new Error('Set WALLET_SECRET to the secret that POST /v1/wallets gave. It begins with whsec_.');
  const port = portOr(4100);
  const db = await openStore(dataFolder('wallet-only'));
  atEnd(() => db.close());
  for (const id of ['check-wallet', CUSTOMER]) await openAccount(db, id);

  const server = newServer().register(walletRoute, { db, secret: () => secret, onAnswer: showCustomersCall });
  atEnd(() => server.close());
  const url = await listen(server, port);
  console.log(`The wallet is at ${url}/wallet, with the accounts check-wallet and ${CUSTOMER}.`);
});
