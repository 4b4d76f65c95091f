// The floor: for each request, one read and one prepared statement that writes four rows. No auth, validation or game.
import { createServer } from 'node:http';
import pg from 'pg';

const pool = new pg.Pool({ connectionString: process.env.DATABASE_URL, max: 10, idleTimeoutMillis: 0 });
await pool.query(`
  CREATE TABLE games (id integer PRIMARY KEY, version integer NOT NULL, state jsonb NOT NULL);
  CREATE TABLE events (game_id integer, version integer, event jsonb NOT NULL, PRIMARY KEY (game_id, version));
  CREATE TABLE balances (id integer PRIMARY KEY, balance bigint NOT NULL CHECK (balance >= 0));
  CREATE TABLE entries (player_id integer, sequence integer, amount bigint NOT NULL, balance_after bigint NOT NULL, PRIMARY KEY (player_id, sequence));
  INSERT INTO games SELECT id, 0, '{}' FROM generate_series(0, 99) id;
  INSERT INTO balances SELECT id, 1e9 FROM generate_series(0, 99) id`);

const READ = {
  name: 'read',
  text: 'SELECT version, state, balance FROM games JOIN balances USING (id) WHERE id = $1',
};
const WRITE = {
  name: 'write',
  text: `WITH game AS (UPDATE games SET version = version + 1, state = $3 WHERE id = $1 AND version = $2 RETURNING id, version),
              event AS (INSERT INTO events SELECT id, version, $3 FROM game),
              wallet AS (UPDATE balances SET balance = balance - 100 WHERE id = (SELECT id FROM game) RETURNING balance)
         INSERT INTO entries SELECT id, version, -100, balance FROM game, wallet RETURNING sequence, balance_after`,
};

const server = createServer((request, response) => {
  let body = '';
  request.on('data', (chunk) => (body += chunk));
  request.on('end', async () => {
    const id = request.url.slice(1);
    const [game] = (await pool.query({ ...READ, values: [id] })).rows;
    const [entry] = (await pool.query({ ...WRITE, values: [id, game.version, body] })).rows;
    response.setHeader('content-type', 'application/json').end(JSON.stringify(entry));
  });
});
server.keepAliveTimeout = 72_000;
server.listen(0, '127.0.0.1', () => console.log(`listening on http://127.0.0.1:${server.address().port}\n`));
