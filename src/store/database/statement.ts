import pg from 'pg';
import type { Connection } from './connection.js';

/** What `pg` calls on a query, though its types leave that out. */
interface WireQuery {
  submit(wire: pg.Connection): void;
  handleDataRow(message: { fields: string[] }): void;
  handleCommandComplete(message: unknown, wire: pg.Connection): void;
}
const WireQuery = pg.Query as unknown as new (
  config: pg.QueryConfig & { queryMode: 'extended' },
) => WireQuery;

/** A query with others ahead of it. There is one Sync for all, so they share a round trip and a transaction. */
class PrefacedQuery extends WireQuery {
  said = '';
  private unanswered: number;

  constructor(
    private readonly preface: string[],
    config: pg.QueryConfig,
  ) {
    super({ ...config, queryMode: 'extended' });
    this.unanswered = preface.length;
  }

  sendTo(pool: pg.Pool): Promise<pg.QueryResult> {
    // A pool, unlike a client, gives a promise for any query.
    return pool.query(this) as unknown as Promise<pg.QueryResult>;
  }

  override submit(wire: pg.Connection): void {
    wire.stream.cork();
    try {
      for (const text of this.preface) {
        wire.parse({ name: '', text, types: [] }, true);
        wire.bind({}, true);
        wire.execute({}, true);
      }
      return super.submit(wire);
    } finally {
      wire.stream.uncork();
    }
  }

  override handleDataRow(message: { fields: string[] }): void {
    if (this.unanswered === 0) super.handleDataRow(message);
    else [this.said] = message.fields;
  }

  override handleCommandComplete(message: unknown, wire: pg.Connection): void {
    if (this.unanswered === 0) super.handleCommandComplete(message, wire);
    else this.unanswered--;
  }
}

const settingsFor = (schema: string): string[] => [
  // No function could set this, since calling one already takes the snapshot.
  `SET transaction_isolation = 'read committed'`,
  `SELECT ${pg.escapeIdentifier(schema)}.begin_statement()`,
];

/**
 * Runs one statement in a transaction that brings its own settings. Those of a connection cannot be relied on:
 * behind PgBouncer each transaction may meet another. The embedded database has one session, which is ours alone.
 */
export function sendStatement(
  { pool, schema, embedded }: Connection,
  config: pg.QueryConfig,
  values: unknown[],
): Promise<pg.QueryResult> {
  if (embedded) return pool.query(config, values);
  return new PrefacedQuery(settingsFor(schema), { ...config, values }).sendTo(pool);
}

/** The same on a server, with more statements ahead of it. `said` is the value that the last of those gave. */
export async function sendPrefaced(
  { pool, schema }: Connection,
  preface: string[],
  config: pg.QueryConfig,
): Promise<{ result: pg.QueryResult; said: string }> {
  const query = new PrefacedQuery([...settingsFor(schema), ...preface], config);
  return { result: await query.sendTo(pool), said: query.said };
}
