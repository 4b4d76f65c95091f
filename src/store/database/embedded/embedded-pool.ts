import { Duplex } from 'node:stream';
import type { PGlite } from '@electric-sql/pglite';
import pg from 'pg';

const TERMINATE_MESSAGE = 'X'.charCodeAt(0);
const WAIT_FOR_CONNECTION_MS = 10_000;

/** What `pg` takes for a socket, carrying the wire protocol straight into PGlite. */
class EmbeddedSocket extends Duplex {
  constructor(private readonly lite: PGlite) {
    super();
  }

  connect(): void {
    this.resetSession().then(
      () => this.emit('connect'),
      (error: Error) => this.destroy(error),
    );
  }

  setNoDelay(): void {}
  ref(): void {}
  unref(): void {}
  override _read(): void {}

  override _writev(writes: { chunk: Buffer }[], done: (error?: Error) => void): void {
    const messages = Buffer.concat(writes.map(({ chunk }) => chunk));
    if (messages[0] === TERMINATE_MESSAGE) return done();
    this.lite
      .runExclusive(() => this.exchange(messages))
      .then((answer) => {
        // PGlite runs on this thread: without a turn of the event loop, a run of queries would starve the sockets.
        setImmediate(() => this.push(answer));
        done();
      }, done);
  }

  override _final(done: () => void): void {
    this.push(null);
    done();
  }

  /** The plainer `execProtocolRaw` parses each answer as well, and keeps all of its rows for good. */
  private async exchange(messages: Buffer): Promise<Buffer> {
    const answer: Buffer[] = [];
    // Each piece is a view of memory that PostgreSQL is about to reuse, so it is copied.
    await this.lite.execProtocolRawStream(messages, {
      onRawData: (piece) => answer.push(Buffer.from(piece)),
    });
    return Buffer.concat(answer);
  }

  /** PGlite has one session, which outlives `pg`'s connections and whatever they left unfinished. */
  private async resetSession(): Promise<void> {
    await this.lite.exec('ROLLBACK');
    await this.lite.exec(`SET search_path = public; SET TIME ZONE 'UTC'`);
  }
}

export function embeddedPool(lite: PGlite): pg.Pool {
  return new pg.Pool({
    stream: () => new EmbeddedSocket(lite),
    user: 'postgres',
    database: 'postgres',
    ssl: false,
    max: 1,
    idleTimeoutMillis: 0,
    connectionTimeoutMillis: WAIT_FOR_CONNECTION_MS,
  });
}
