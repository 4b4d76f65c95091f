import { Injectable } from '@nestjs/common';
import { DAY_SECONDS } from '../../core/books/durations.js';
import { Database } from '../../store/database/database.js';
import { Prisma } from '../../store/database/generated/client.js';
import { CLOCK } from '../../store/database/sql-parts.js';

const { sql } = Prisma;

export const ANSWER_SECONDS = 15;
const ENTRIES_A_DELIVERY = 50;
/** However few entries are of a webhook's types, one delivery spans no more. */
const MAX_SPAN = 2000;
/** An answer, and the time to note it. If its replica dies, another makes the delivery after this long. */
const CLAIM_SECONDS = ANSWER_SECONDS + 5;
/** An endpoint that still fails after this long is disabled. */
const PATIENCE_SECONDS = 3 * DAY_SECONDS;

const inSeconds = (seconds: number): Prisma.Sql => sql`now + ${seconds}::float8 * interval '1 second'`;
const IS_DUE = sql`disabled_at IS NULL AND due_at <= now AND next_index < size`;

/** The right to make a webhook's next delivery, which begins at the index `from`. */
export interface Claim {
  id: string;
  claim: number;
  url: string;
  types: string[];
  secret: string;
  oldSecret: string | null;
  journalId: string;
  rewinds: number;
  from: number;
  /** Where it ends, if it has been sent before. */
  to: number | null;
  journalSize: number;
  /** What the endpoint is thought to take, if it has answered 413. */
  maxBytes: number | null;
  failures: number;
  outOfPatience: boolean;
}

export interface Failure {
  error: string;
  /** Seconds until the next attempt. */
  wait: number;
  /** `limit`: one entry alone is too large. The endpoint must raise its limit, so what was learnt of that is dropped. */
  blame: 'service' | 'endpoint' | 'limit';
}

export interface Standing {
  id: string;
  lag: number;
  due: boolean;
}

/** How far each webhook has got. Nothing here moves chips or needs a log entry, so none of it is a command. */
@Injectable()
export class DeliveriesStore {
  constructor(private readonly database: Database) {}

  standings(): Promise<Standing[]> {
    return this.database.query(sql`
      SELECT w.id, (size - next_index)::float8 AS lag, (${IS_DUE}) AS due
        FROM $schema.webhooks w, $schema.journal_head, ${CLOCK}`);
  }

  /** Undefined if nothing is due, or another replica has it. */
  async claim(id: string): Promise<Claim | undefined> {
    const claims = await this.database.query<Claim>(sql`
      UPDATE $schema.webhooks w
         SET claim = claim + 1, due_at = ${inSeconds(CLAIM_SECONDS)},
             old_secret = CASE WHEN old_secret_until > now THEN old_secret END
        FROM $schema.journal_head, ${CLOCK} WHERE w.id = ${id}::uuid AND ${IS_DUE}
      RETURNING w.id, claim::float8, url, types, secret, old_secret AS "oldSecret", journal_id AS "journalId", rewinds,
                next_index::float8 AS "from", batch_end::float8 AS "to", size::float8 AS "journalSize",
                max_bytes AS "maxBytes", failures,
                (failing_since <= ${inSeconds(-PATIENCE_SECONDS)}) IS TRUE AS "outOfPatience"`);
    return claims.at(0);
  }

  async holds({ id, claim }: Claim): Promise<boolean> {
    return (await this.database.run((prisma) => prisma.webhook.count({ where: { id, claim } }))) > 0;
  }

  /** Where a new delivery ends, if its entries are small. */
  async furthestEnd({ from, types, journalSize }: Claim): Promise<number> {
    const end = Math.min(journalSize, from + MAX_SPAN);
    const last = await this.database.run((prisma) =>
      prisma.journalEntry.findFirst({
        where: { index: { gte: from, lt: end }, type: { in: types } },
        select: { index: true },
        orderBy: { index: 'asc' },
        skip: ENTRIES_A_DELIVERY - 1,
      }),
    );
    return last ? Number(last.index) + 1 : end;
  }

  /** Fixes the delivery's end for every retry, and renews the claim for the answer. False if the claim was lost. */
  sending(claim: Claim, to: number): Promise<boolean> {
    return this.note(claim, sql`batch_end = ${to}::bigint, due_at = ${inSeconds(CLAIM_SECONDS)}`);
  }

  /** `sent` is false if the span held no entry of the webhook's types. */
  async succeeded(claim: Claim, to: number, sent: boolean): Promise<void> {
    await this.note(
      claim,
      sql`next_index = ${to}::bigint, batch_end = NULL, failures = 0, failing_since = NULL, due_at = now,
          last_delivered_at = CASE WHEN ${sent} THEN now ELSE last_delivered_at END`,
    );
  }

  /** Only the endpoint's failures count towards disabling it. */
  async failed(claim: Claim, { error, wait, blame }: Failure): Promise<void> {
    await this.note(
      claim,
      sql`failures = failures + 1, last_error = ${error}, last_error_at = now, due_at = ${inSeconds(wait)},
          failing_since = coalesce(failing_since, CASE WHEN ${blame !== 'service'} THEN now END),
          max_bytes = CASE WHEN ${blame !== 'limit'} THEN max_bytes END`,
    );
  }

  /** The next delivery is cut anew, and so has another id. */
  async shrink(claim: Claim, maxBytes: number, error: string, wait: number): Promise<void> {
    await this.note(
      claim,
      sql`batch_end = NULL, max_bytes = ${maxBytes}, last_error = ${error}, last_error_at = now,
          due_at = ${inSeconds(wait)}`,
    );
  }

  /** Lets another replica take over at once. */
  async release(claim: Claim): Promise<void> {
    await this.note(claim, sql`due_at = now`);
  }

  private async note({ id, claim }: Claim, result: Prisma.Sql): Promise<boolean> {
    const noted = await this.database.query(
      sql`UPDATE $schema.webhooks SET ${result} FROM ${CLOCK}
           WHERE id = ${id}::uuid AND claim = ${claim}::bigint RETURNING id`,
    );
    return noted.length > 0;
  }
}
