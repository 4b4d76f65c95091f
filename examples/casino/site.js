// The casino's own page, and the three routes behind it.
import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import fastifyStatic from '@fastify/static';
import { HOST } from './program.js';
import { openAccount } from './store.js';

const MAX_NAME_LENGTH = 40;
const LANGUAGES = ['en', 'de', 'es'];
const POLICY = "default-src 'self'; img-src data:; frame-src http: https:; frame-ancestors 'none'";

const problem = (statusCode, message) => Object.assign(new Error(message), { statusCode });

function tidyName(typed) {
  const name = typeof typed === 'string' ? typed.normalize().trim().replace(/\s+/g, ' ') : '';
  if (
    /[\p{L}\p{N}\p{P}\p{S}]/u.test(name) &&
    [...name].length <= MAX_NAME_LENGTH &&
    !/[\p{Cc}\p{Cs}\p{Bidi_Control}]/u.test(name)
  )
    return name;
  throw problem(400, `A name is 1 to ${MAX_NAME_LENGTH} printable characters.`);
}

export async function site(app, { db, backEnd }) {
  await db.exec(`CREATE TABLE IF NOT EXISTS customers (
    id text PRIMARY KEY REFERENCES accounts,
    name text NOT NULL,
    folded_name text NOT NULL UNIQUE,
    token text NOT NULL UNIQUE
  )`);

  async function customerOf({ headers }) {
    const token = headers.authorization?.replace('Bearer ', '') ?? '';
    const { rows } = await db.query('SELECT id, name FROM customers WHERE token = $1', [token]);
    if (!rows[0]) throw problem(401, 'Sign in first.');
    return rows[0];
  }

  app.addHook('onRequest', async (request, reply) => {
    // Another site could point its own name at this machine, and so reach the toy sign-in.
    if (![HOST, 'localhost'].includes(request.hostname)) throw problem(403, `Open the casino at ${HOST}.`);
    reply.header('content-security-policy', POLICY);
  });
  app.register(fastifyStatic, { root: join(import.meta.dirname, 'public') });

  // A toy: whoever types a name is that customer. Your real sign-in goes here.
  app.post('/api/sign-in', (request) => {
    const name = tidyName(request.body?.name);
    const folded = name.toLowerCase();
    return db.transaction(async (tx) => {
      const { rows } = await tx.query('SELECT token FROM customers WHERE folded_name = $1', [folded]);
      if (rows[0]) return rows[0];
      const [id, token] = [randomUUID(), randomUUID()];
      await openAccount(tx, id);
      await tx.query('INSERT INTO customers VALUES ($1, $2, $3, $4)', [id, name, folded, token]);
      return { token };
    });
  });

  app.get('/api/me', async (request) => {
    const { id, name } = await customerOf(request);
    return db.transaction(async (tx) => {
      const account = await tx.query('SELECT balance FROM accounts WHERE id = $1', [id]);
      const latest = await tx.query(
        'SELECT type, change FROM transactions WHERE account_id = $1 AND status = 200 ORDER BY position DESC LIMIT 10',
        [id],
      );
      return { name, balance: account.rows[0].balance, transactions: latest.rows };
    });
  });

  // The staff key stays here. The browser gets only a link that works once.
  app.post('/api/launch', async (request) => {
    const customer = await customerOf(request);
    if (!backEnd.walletSecret) throw problem(503, 'The casino is still starting.');
    const language = LANGUAGES.find((tag) => tag === request.body?.language);
    const returnUrl = `${request.protocol}://${request.host}/`;
    return { url: await backEnd.launch(customer, { language, returnUrl }) };
  });
}
