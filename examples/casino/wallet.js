// A casino's wallet: the one endpoint that the blackjack service calls. docs/wallet.md has the protocol.
import { Webhook } from 'standardwebhooks';

export const WALLET_TABLES = `
  CREATE TABLE IF NOT EXISTS accounts (
    id text PRIMARY KEY, -- the service knows it as the player's externalId
    currency text NOT NULL,
    balance bigint NOT NULL CHECK (balance >= 0) -- in cents
  );
  -- One row for each call that succeeded, and for each debit that found too little.
  CREATE TABLE IF NOT EXISTS transactions (
    id text PRIMARY KEY,
    position bigint GENERATED ALWAYS AS IDENTITY,
    account_id text NOT NULL REFERENCES accounts,
    type text NOT NULL,
    round text NOT NULL,
    status integer NOT NULL,
    change bigint NOT NULL,
    debit_id text UNIQUE -- the debit that a rollback undoes
  );
  CREATE INDEX IF NOT EXISTS transactions_of_account ON transactions (account_id, position);`;

const refuse = (message, status = 403) => ({ status, body: { message } });
const tell = (balance, status = 200) => ({ status, body: { balance } });

/** Null unless the service signed this very text, within the last five minutes. */
function verified(secret, rawBody, headers) {
  try {
    return new Webhook(secret).verify(rawBody, headers);
  } catch {
    return null;
  }
}

/** Runs inside one transaction, so the money and the record of its id are stored together or not at all. */
async function answer(tx, call) {
  const first = async (sql, ...values) => (await tx.query(sql, values)).rows[0];
  const { type, id, externalId, currency, amount, round, debitId = null } = call;

  // The lock makes a player's calls take turns, so all that is read below still holds at the commit.
  const account = await first(
    'SELECT balance FROM accounts WHERE id = $1 AND currency = $2 FOR UPDATE',
    externalId,
    currency,
  );
  if (!account) return refuse('There is no such account in that currency.');
  if (type === 'balance') return tell(account.balance);
  if (!Number.isSafeInteger(amount) || amount < 0) return refuse('The amount is no whole number.', 400);

  // A repeat gets its first answer before anything else is asked, whatever the account holds by now.
  const earlier = await first('SELECT status FROM transactions WHERE id = $1', id);
  if (earlier) return tell(account.balance, earlier.status);

  const isRolledBack = (debit) => first('SELECT id FROM transactions WHERE debit_id = $1', debit);
  const status = type === 'debit' && amount > account.balance ? 402 : 200;
  let change;
  if (type === 'debit') {
    // Its rollback overtook it, so the service has already given up on this stake.
    if (await isRolledBack(id)) return refuse('This debit was rolled back.');
    change = status === 200 ? -amount : 0;
  } else if (type === 'credit') {
    // It includes the stake, and is 0 for a lost round.
    change = amount;
  } else if (type === 'rollback') {
    if (await isRolledBack(debitId)) return tell(account.balance);
    // Only what was really taken goes back. With no debit the row is still stored, to refuse a late one.
    const debit = await first(
      "SELECT change FROM transactions WHERE id = $1 AND account_id = $2 AND type = 'debit'",
      debitId,
      externalId,
    );
    change = debit ? -debit.change : 0;
  } else {
    return refuse('There is no such type of call.', 400);
  }

  await tx.query(
    'INSERT INTO transactions (id, account_id, type, round, status, change, debit_id) VALUES ($1, $2, $3, $4, $5, $6, $7)',
    [id, externalId, type, round, status, change, debitId],
  );
  const { balance } = await first(
    'UPDATE accounts SET balance = balance + $2 WHERE id = $1 RETURNING balance',
    externalId,
    change,
  );
  return tell(balance, status);
}

/** A Fastify plugin that serves POST /wallet. `secret()` gives what the service showed when it made the wallet. */
export async function walletRoute(app, { db, secret, onAnswer }) {
  // The signature covers the bytes as they were sent, so the body must not be parsed first.
  app.addContentTypeParser('application/json', { parseAs: 'buffer' }, async (_, rawBody) => rawBody);

  app.post('/wallet', async (request, reply) => {
    const call = verified(secret(), request.body, request.headers);
    if (!call) return reply.code(401).send({ message: 'The signature is wrong.' });
    const { status, body } = await db.transaction((tx) => answer(tx, call));
    onAnswer?.(call, status, body);
    return reply.code(status).send(body);
  });
}
