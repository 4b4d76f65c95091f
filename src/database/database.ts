import { PrismaPg } from '@prisma/adapter-pg';
import type { Pool } from 'pg';
import { classify, UnavailableError } from './database-error.js';
import { forgetQuery } from './forget-query.js';
import { type Prisma, PrismaClient } from './generated/client.js';

/** A pool, with what is needed to describe and release whatever is behind it. */
export interface Connection {
  pool: Pool;
  /** For people. It holds no password. */
  location: string;
  /** The schema that holds our tables, unquoted. */
  schema: string;
  close(): Promise<void>;
}

/** Prisma over either database. Every query passes through `run`, which bounds the queue and sorts the errors. */
export class Database {
  private readonly prisma: PrismaClient;

  constructor(
    readonly connection: Connection,
    private readonly maxQueue: number,
  ) {
    // Any other format captures a stack for every query.
    this.prisma = new PrismaClient({ adapter: new PrismaPg(connection.pool), errorFormat: 'minimal' });
  }

  async run<Result>(work: (prisma: PrismaClient) => Promise<Result>): Promise<Result> {
    if (this.connection.pool.waitingCount >= this.maxQueue) throw new UnavailableError('the queue is full');
    try {
      return await work(this.prisma);
    } catch (error) {
      throw classify(error);
    }
  }

  /** It uses `sql` up. */
  async query<Row>(sql: Prisma.Sql): Promise<Row[]> {
    return forgetQuery(sql, await this.run((prisma) => prisma.$queryRaw<Row[]>(sql)));
  }

  /** The database's clock, which all replicas share. */
  async now(): Promise<Date> {
    const [{ now }] = await this.run(
      (prisma) => prisma.$queryRaw<{ now: Date }[]>`SELECT service_now() AS now`,
    );
    return now;
  }

  async close(): Promise<void> {
    await this.prisma.$disconnect();
    await this.connection.close();
  }
}
