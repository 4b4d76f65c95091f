import { Injectable } from '@nestjs/common';
import { Database } from '../database/database.js';
import { type LedgerEntry, Prisma } from '../database/generated/client.js';
import { scan } from '../database/scan.js';
import { allOf, type Condition, instant } from '../database/sql-parts.js';
import type { EntryType, LedgerEntryDto } from './ledger.dto.js';

const { sql } = Prisma;
const PAGE_SIZE = 1000;

export interface EntryFilter {
  playerId?: string;
  sandbox?: boolean;
  type?: EntryType;
  reference?: string;
  roundId?: string;
  from?: Date;
  to?: Date;
}

export type EntryOfRound = Omit<LedgerEntryDto, 'reference' | 'createdAt'>;

const COLUMNS = sql`
  player_id AS "playerId", sequence, type, amount, balance_after AS "balanceAfter", round_id AS "roundId", reference,
  created_at AS "createdAt"`;

function unindexedOf({ type, reference, sandbox }: EntryFilter): Condition[] {
  return [
    type && sql`type = ${type}`,
    reference && sql`reference = ${reference}`,
    sandbox !== undefined && sql`(SELECT sandbox FROM $schema.players WHERE id = "playerId") = ${sandbox}`,
  ];
}

function present(row: LedgerEntry): LedgerEntryDto {
  const { playerId, sequence, type, amount, balanceAfter, roundId, reference, createdAt } = row;
  return {
    playerId,
    sequence,
    type: type as EntryType,
    amount: Number(amount),
    balanceAfter: Number(balanceAfter),
    roundId,
    reference,
    createdAt: createdAt.toISOString(),
  };
}

@Injectable()
export class LedgerStore {
  constructor(private readonly database: Database) {}

  async entry(playerId: string, sequence: number): Promise<LedgerEntryDto> {
    const where = { playerId_sequence: { playerId, sequence } };
    return present(await this.database.run((prisma) => prisma.ledgerEntry.findUniqueOrThrow({ where })));
  }

  /** A look-up for each key: the planner expects a hundred of them, and would scan a small ledger for one. */
  async withKeys(keys: Pick<LedgerEntryDto, 'playerId' | 'sequence'>[]): Promise<LedgerEntryDto[]> {
    const rows = await this.database.query<LedgerEntry>(sql`
      SELECT entry.* FROM json_to_recordset(${JSON.stringify(keys)}::json) AS k ("playerId" uuid, sequence integer),
        LATERAL (SELECT ${COLUMNS} FROM $schema.ledger WHERE player_id = k."playerId" AND sequence = k.sequence LIMIT 1) entry`);
    return rows.map(present);
  }

  /** Of one player. A `beforeSequence` that is not a number starts at the end. */
  async *newestFirst(
    filter: EntryFilter,
    beforeSequence: number,
    pageSize: number,
    signal: AbortSignal,
  ): AsyncGenerator<LedgerEntryDto[]> {
    const { playerId, roundId, from, to } = filter;
    const lastBefore = (moment: Date): Prisma.Sql => sql`(
      SELECT $schema.last_entry_before(id, last_sequence, ${instant(moment)}) FROM $schema.players WHERE id = ${playerId}::uuid)`;
    const pages = scan<LedgerEntry>(this.database, {
      pageSize,
      signal,
      after(last) {
        const before = last?.sequence ?? beforeSequence;
        const where = allOf(
          sql`player_id = ${playerId}::uuid`,
          roundId && sql`round_id = ${roundId}::uuid`,
          !Number.isNaN(before) && sql`sequence < ${before}`,
          from && sql`sequence > ${lastBefore(from)}`,
          to && sql`sequence <= ${lastBefore(to)}`,
        );
        return sql`SELECT ${COLUMNS} FROM $schema.ledger WHERE ${where} ORDER BY sequence DESC`;
      },
      unindexed: unindexedOf(filter),
    });
    for await (const page of pages) yield page.map(present);
  }

  /** In each player's ledger order. They travel as one JSON text, which costs Prisma far less than their rows do. */
  async ofRounds(roundIds: string[]): Promise<EntryOfRound[]> {
    const [{ json }] = await this.database.query<{ json: string | null }>(sql`
      SELECT json_agg(entry ORDER BY sequence)::text AS json FROM (
        SELECT player_id AS "playerId", sequence, type, amount, balance_after AS "balanceAfter", round_id AS "roundId"
          FROM $schema.ledger WHERE round_id = ANY (${roundIds}::uuid[])) entry`);
    return JSON.parse(json ?? '[]') as EntryOfRound[];
  }

  /** By time, player and sequence. A player's times never go back, so for one player that is the sequence. */
  async *oldestFirst(filter: EntryFilter): AsyncGenerator<LedgerEntryDto[]> {
    const { playerId, roundId, from, to } = filter;
    const order = playerId ? sql`sequence` : sql`created_at, player_id, sequence`;
    const following = (last: LedgerEntry): Prisma.Sql =>
      playerId
        ? sql`sequence > ${last.sequence}`
        : sql`(${order}) > (${instant(last.createdAt)}, ${last.playerId}::uuid, ${last.sequence})`;

    const pages = scan<LedgerEntry>(this.database, {
      pageSize: PAGE_SIZE,
      after(last) {
        const where = allOf(
          playerId && sql`player_id = ${playerId}::uuid`,
          roundId && sql`round_id = ${roundId}::uuid`,
          // Beside `from`, PostgreSQL might start each page's scan there instead of at the last row.
          last ? following(last) : from && sql`created_at >= ${instant(from)}`,
          to && sql`created_at < ${instant(to)}`,
        );
        return sql`SELECT ${COLUMNS} FROM $schema.ledger WHERE ${where} ORDER BY ${order}`;
      },
      unindexed: unindexedOf(filter),
    });
    for await (const page of pages) yield page.map(present);
  }
}
