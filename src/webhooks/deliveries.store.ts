import { Injectable } from '@nestjs/common';
import { Database } from '../database/database.js';
import { Prisma } from '../database/generated/client.js';
import { ANSWER_SECONDS } from './courier.js';

const { sql } = Prisma;

const ENTRIES_A_DELIVERY = 50;
/** However few entries are of a webhook's types, one delivery spans no more. */
const MAX_SPAN = 2000;
/** What a claim allows for reading its entries. */
export const READING_SECONDS = 5;
/** If its replica dies, another makes the delivery after this long. */
const CLAIM_SECONDS = READING_SECONDS + ANSWER_SECONDS;
const LONGEST_BACKOFF_SECONDS = 3600;

const NOW = sql`(SELECT $schema.service_time())`;
const IS_DUE = sql`disabled_at IS NULL AND due_at <= ${NOW} AND next_index < size`;

/** The right to make a webhook's next delivery: the entries of its types from `from` up to `to`. */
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
  to: number;
  failures: number;
}

export interface Standing {
  id: string;
  lag: number;
  due: boolean;
}

/** One second after a first failure, and twice as long after each further one. */
export const backoffSeconds = (earlierFailures: number): number =>
  Math.min(2 ** earlierFailures, LONGEST_BACKOFF_SECONDS);

/** How far each webhook has got. Nothing here moves chips or needs a log entry, so none of it is a command. */
@Injectable()
export class DeliveriesStore {
  constructor(private readonly database: Database) {}

  standings(): Promise<Standing[]> {
    return this.database.query(sql`
      SELECT w.id, (size - next_index)::float8 AS lag, (${IS_DUE}) AS due FROM $schema.webhooks w, $schema.journal_head`);
  }

  /** Undefined if nothing is due, or another replica has it. */
  async claim(id: string): Promise<Claim | undefined> {
    const claims = await this.database.query<Claim>(sql`
      UPDATE $schema.webhooks w
         SET claim = claim + 1, due_at = ${NOW} + ${CLAIM_SECONDS} * interval '1 second',
             old_secret = CASE WHEN old_secret_until > ${NOW} THEN old_secret END,
             batch_end = coalesce(
               batch_end,
               (SELECT index + 1 FROM $schema.journal
                 WHERE index >= next_index AND index < next_index + ${MAX_SPAN} AND type = ANY (types)
                 ORDER BY index OFFSET ${ENTRIES_A_DELIVERY - 1} LIMIT 1),
               least(size, next_index + ${MAX_SPAN}))
        FROM $schema.journal_head WHERE w.id = ${id}::uuid AND ${IS_DUE}
      RETURNING w.id, claim::float8, url, types, secret, old_secret AS "oldSecret", journal_id AS "journalId", rewinds,
                next_index::float8 AS "from", batch_end::float8 AS "to", failures`);
    return claims.at(0);
  }

  /** `sent` is false if the span held no entry of the webhook's types. */
  succeeded(claim: Claim, sent: boolean): Promise<void> {
    return this.note(
      claim,
      sql`next_index = batch_end, batch_end = NULL, failures = 0, due_at = ${NOW},
          last_delivered_at = CASE WHEN ${sent} THEN ${NOW} ELSE last_delivered_at END`,
    );
  }

  failed(claim: Claim, error: string, disable: boolean): Promise<void> {
    return this.note(
      claim,
      sql`failures = failures + 1, last_error = ${error}, last_error_at = ${NOW},
          due_at = ${NOW} + ${backoffSeconds(claim.failures)} * interval '1 second',
          disabled_at = CASE WHEN ${disable} THEN ${NOW} END`,
    );
  }

  /** Lets another replica take over at once. */
  release(claim: Claim): Promise<void> {
    return this.note(claim, sql`due_at = ${NOW}`);
  }

  private async note({ id, claim }: Claim, result: Prisma.Sql): Promise<void> {
    await this.database.query(
      sql`UPDATE $schema.webhooks SET ${result} WHERE id = ${id}::uuid AND claim = ${claim}::bigint`,
    );
  }
}
