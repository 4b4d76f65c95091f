import { PrismaPg } from '@prisma/adapter-pg';
import pg from 'pg';
import { UnavailableError } from '../../core/problems/unavailable-error.js';
import type { Connection } from './connection.js';
import { classify, StatementError } from './database-error.js';
import { Prisma, PrismaClient } from './generated/client.js';
import { LongTexts } from './long-texts.js';
import { ReadShares } from './read-shares.js';
import { sendStatement } from './statement.js';

export type Work<Result> = (prisma: PrismaClient) => Promise<Result>;
type Send = typeof sendStatement;

/** Shared, since a query may take a detour to another database. */
const longTexts = new LongTexts();

/**
 * The pool as Prisma gets it: single statements only. When one fails or times out, `pg` drops its connection.
 * Prisma's transactions would hand a connection back whatever state they had left it in.
 */
function statementsOnly(connection: Connection, send: Send): pg.Pool {
  const query = async (config: pg.QueryConfig): Promise<pg.QueryResult> => {
    const values = longTexts.redeem(config.values ?? []);
    try {
      return await send(connection, config, values);
    } catch (error) {
      throw classify(error);
    } finally {
      // A finished query would hold on to them until a full garbage collection.
      values.length = 0;
    }
  };
  const connect = (): never => {
    throw new Error('a write of several statements must be a command');
  };
  return Object.assign(Object.create(connection.pool) as pg.Pool, { query, connect });
}

/** Prisma over either database. Every query passes through `run`, which bounds the queue and each reader's share. */
export class Database {
  /** May take a query to the standby instead. */
  detour?: <Result>(work: Work<Result>) => Promise<Result> | undefined;
  private readonly prisma: PrismaClient;
  private readonly qualifier: string;
  private readonly shares: ReadShares;

  constructor(
    readonly connection: Connection,
    private readonly maxQueue: number,
    send: Send = sendStatement,
  ) {
    const { pool, schema } = connection;
    // Whoever used it, a connection that comes back inside a transaction is never used again.
    pool.on('release', (_, client) => {
      if (client.getTransactionStatus() !== 'I') void client.end();
    });
    this.shares = new ReadShares(pool);
    this.qualifier = `${pg.escapeIdentifier(schema)}.`;
    // Any other format captures a stack for every query.
    this.prisma = new PrismaClient({
      adapter: new PrismaPg(statementsOnly(connection, send), { schema }),
      errorFormat: 'minimal',
    });
  }

  run<Result>(work: Work<Result>): Promise<Result> {
    return this.detour?.(work) ?? this.runHere(work);
  }

  async runHere<Result>(work: Work<Result>): Promise<Result> {
    if (this.connection.pool.waitingCount >= this.maxQueue) throw new UnavailableError('the queue is full');
    try {
      return await this.shares.run(() => work(this.prisma));
    } catch (error) {
      // Prisma's message quotes the arguments.
      throw error instanceof Prisma.PrismaClientValidationError
        ? new StatementError('invalid arguments')
        : error;
    }
  }

  /** Write `$schema.` before each of our tables and functions: behind PgBouncer the search path may be anything. */
  async query<Row>(sql: Prisma.Sql): Promise<Row[]> {
    const text = sql.text.replaceAll('$schema.', () => this.qualifier);
    // Despite its name, this binds every value as a parameter.
    const rows = await longTexts.lend(sql.values, (values) =>
      this.run((prisma) => prisma.$queryRawUnsafe<Row[]>(text, ...values)),
    );
    // Prisma's promise would hold on to them until a full garbage collection.
    return rows.splice(0);
  }

  /** The time that all replicas share, in milliseconds. */
  async now(): Promise<number> {
    const [{ now }] = await this.query<{ now: number }>(
      Prisma.sql`SELECT $schema.epoch_ms($schema.service_time()) AS now`,
    );
    return now;
  }

  async close(): Promise<void> {
    await this.prisma.$disconnect();
    await this.connection.close();
  }
}
