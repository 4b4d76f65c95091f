import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import { UnavailableError } from '../../core/problems/unavailable-error.js';
import { Settings } from '../../runtime/settings.js';
import { Database } from '../database/database.js';
import { Prisma } from '../database/generated/client.js';
import { currentReader } from '../database/read-shares.js';
import type { Kind } from '../database/turns.js';
import { CommandRunner } from './command-runner.js';
import { MAX_AGE_MS } from './committer.js';

const { sql } = Prisma;

/** No older decision is committed anyway. */
const LONGEST_GRACE_MS = MAX_AGE_MS;
const POLL_MS = 5;
const LONGEST_WAIT_MS = 5000;

/** Closing the books makes a period final, so that all who read it, now or later, find the same rows. */
@Injectable()
export class Books {
  /** By kind of caller, so that no player's closings lengthen staff's wait. */
  private readonly closingsInLastSecond = new Map<string | undefined, number[]>();

  constructor(
    private readonly database: Database,
    private readonly commands: CommandRunner,
    private readonly settings: Settings,
  ) {}

  /**
   * Closes them up to `until`, or up to now if that is earlier, and says which. It waits for play and takes no
   * lock that play needs. A command that is slower still is decided again, with a later time.
   * A route that paces itself has no reader, so it names its caller's `kind`.
   */
  async close(
    until: Date | undefined,
    signal?: AbortSignal,
    kind = currentReader()?.party.kind,
  ): Promise<Date> {
    const [{ now, closedUntil }] = await this.database.query<{ now: number; closedUntil: number }>(sql`
      SELECT $schema.epoch_ms($schema.service_time()) AS now, $schema.epoch_ms(closed_until) AS "closedUntil"
        FROM $schema.books`);
    const end = Math.min(until?.getTime() ?? Infinity, now + 1);
    if (end > closedUntil) {
      await sleep(Math.max(0, end + this.nextGraceMs(kind) - now));
      await this.commands.drain();
      signal?.throwIfAborted();
      await this.database.run((prisma) =>
        prisma.books.updateMany({
          where: { closedUntil: { lt: new Date(end) } },
          data: { closedUntil: new Date(end) },
        }),
      );
    }
    await this.outwaitCommits();
    return new Date(end);
  }

  /** For a list, whose period may reach into the future. Only one that has ended can be made final. */
  async closeIfPast(until: Date | undefined, signal?: AbortSignal, kind?: Kind): Promise<void> {
    if (until && until.getTime() <= (await this.database.now())) await this.close(until, signal, kind);
  }

  /** The oftener the books are closed, the longer each waits. Else a slow replica's commands would be late for ever. */
  private nextGraceMs(kind: Kind | undefined): number {
    const now = performance.now();
    const closings = [
      ...(this.closingsInLastSecond.get(kind) ?? []).filter((time) => time > now - 1000),
      now,
    ];
    this.closingsInLastSecond.set(kind, closings);
    return Math.min(this.settings.waits.closingGraceMs * closings.length, LONGEST_GRACE_MS);
  }

  /** A commit that began before the books were closed may still be writing into them. */
  private async outwaitCommits(): Promise<void> {
    const giveUpAt = performance.now() + LONGEST_WAIT_MS;
    for (let earlier = await this.commitsUnderWay(); earlier.length > 0;) {
      if (performance.now() > giveUpAt)
        throw new UnavailableError('a commit stalled while the books were closing');
      await sleep(POLL_MS);
      const still = await this.commitsUnderWay();
      earlier = earlier.filter((id) => still.includes(id));
    }
  }

  /** Those that hold the shared lock of `commit_changes`. */
  private async commitsUnderWay(): Promise<string[]> {
    const rows = await this.database.query<{ id: string }>(sql`
      SELECT virtualtransaction AS id FROM pg_locks
       WHERE locktype = 'advisory' AND (classid, objid, objsubid) = (2121, 1, 2)
         AND database = (SELECT oid FROM pg_database WHERE datname = current_database())`);
    return rows.map(({ id }) => id);
  }
}
