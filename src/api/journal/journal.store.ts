import { Injectable } from '@nestjs/common';
import { type JournalType, leafOf } from '../../core/audit/journal-entry.js';
import { leafHash } from '../../core/audit/merkle.js';
import { Database } from '../../store/database/database.js';
import { Prisma } from '../../store/database/generated/client.js';

const { sql } = Prisma;

export const TILE_WIDTH = 256;

/** Which row of the history an entry is about. */
export interface Mark {
  type: JournalType;
  subjectId: string;
  sequence: number | null;
}

export interface PendingRow extends Mark {
  id: number;
  hash: string | null;
}

export interface JournalRow extends Mark {
  index: number;
  /** In milliseconds. */
  at: number;
  hash: string;
  salt: string | null;
}

export interface Head {
  journalId: string;
  size: number;
  /** The lowest id that waits for an index. */
  firstPending: number | null;
  lastPending: number | null;
}

export interface TreeNode {
  level: number;
  position: number;
  hash: string;
}

const MARK = sql`type, subject_id AS "subjectId", sequence, encode(hash, 'hex') AS hash`;
const SALT = sql`replace(salt::text, '-', '') AS salt`;

@Injectable()
export class JournalStore {
  constructor(private readonly database: Database) {}

  async head(): Promise<Head> {
    const [head] = await this.database.query<Head>(sql`
      SELECT journal_id AS "journalId", size::float8,
             (SELECT id::float8 FROM $schema.oldest_pending(1)) AS "firstPending",
             $schema.last_pending_id()::float8 AS "lastPending"
        FROM $schema.journal_head`);
    return head;
  }

  /** The size, by a write: once that is acknowledged, all that it counts is as durable as any reply. */
  async sizeToSign(): Promise<number> {
    const [{ size }] = await this.database.query<{ size: number }>(
      sql`UPDATE $schema.journal_head SET signed_size = size RETURNING size::float8`,
    );
    return size;
  }

  /** The oldest that are waiting, and the size at that same moment. */
  async pending(limit: number): Promise<{ size: number; rows: PendingRow[]; waitedMs: number }> {
    const [{ size, json, waitedMs }] = await this.database.query<{
      size: number;
      json: string | null;
      waitedMs: number;
    }>(sql`
      SELECT (SELECT size::float8 FROM $schema.journal_head), json_agg(p ORDER BY id)::text AS json,
             coalesce($schema.epoch_ms($schema.service_time()) - $schema.epoch_ms(min(at)), 0)::float8 AS "waitedMs"
        FROM (SELECT id, at, ${MARK} FROM $schema.oldest_pending(${limit})) p`);
    return { size, rows: JSON.parse(json ?? '[]') as PendingRow[], waitedMs };
  }

  /** False if the journal is no longer `size` long. */
  async seal(
    size: number,
    entries: { id: number; hash: string; salt?: string }[],
    nodes: TreeNode[],
  ): Promise<boolean> {
    const [{ sealed }] = await this.database.query<{ sealed: boolean }>(sql`
      SELECT $schema.seal_entries(${size}::bigint, ${JSON.stringify(entries)}::json, ${JSON.stringify(nodes)}::json) AS sealed`);
    return sealed;
  }

  async rows(from: number, to: number): Promise<JournalRow[]> {
    const [{ json }] = await this.database.query<{ json: string | null }>(sql`
      SELECT json_agg(j ORDER BY index)::text AS json FROM (
        SELECT index, $schema.epoch_ms(at) AS at, ${MARK}, ${SALT} FROM $schema.journal
         WHERE index >= ${from}::bigint AND index < ${to}::bigint) j`);
    return JSON.parse(json ?? '[]') as JournalRow[];
  }

  async indexOfRound(id: string): Promise<number | undefined> {
    const rows = await this.database.query<{ index: number }>(
      sql`SELECT index::float8 FROM $schema.journal WHERE subject_id = ${id}::uuid AND type = 'round'`,
    );
    return rows.at(0)?.index;
  }

  /** The texts under a tile of level 0, as far as there are any. */
  async leaves(tile: number): Promise<string[]> {
    const [{ json }] = await this.database.query<{ json: string | null }>(sql`
      SELECT json_agg(ARRAY[type, encode(hash, 'hex')] ORDER BY index)::text AS json FROM $schema.journal
       WHERE index >= ${tile * TILE_WIDTH}::bigint AND index < ${(tile + 1) * TILE_WIDTH}::bigint`);
    return (JSON.parse(json ?? '[]') as [JournalType, string][]).map(([type, hash]) =>
      leafOf({ type, hash }),
    );
  }

  /** The hashes of a tile, as far as there are any. */
  async tile(level: number, tile: number): Promise<string[]> {
    if (level === 0) return (await this.leaves(tile)).map(leafHash);
    const [{ hashes }] = await this.database.query<{ hashes: string | null }>(sql`
      SELECT string_agg(encode(hash, 'hex'), ' ' ORDER BY position) AS hashes FROM $schema.journal_tree
       WHERE level = ${level} AND position >= ${tile * TILE_WIDTH}::bigint AND position < ${(tile + 1) * TILE_WIDTH}::bigint`);
    return hashes?.split(' ') ?? [];
  }
}
