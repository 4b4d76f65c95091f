import { Injectable } from '@nestjs/common';
import { type JournalType, leafOf } from '../../core/audit/journal-entry.js';
import { leafHash } from '../../core/audit/merkle.js';
import type { SigningKey } from '../../runtime/secrets/signing-key.js';
import { databaseState } from '../../store/database/database-state.js';
import { Database } from '../../store/database/database.js';
import { Prisma } from '../../store/database/generated/client.js';
import { hex } from '../../store/database/hex.js';
import { giveWay } from '../../store/database/scan.js';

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
  at: string;
  hash: string;
  salt: string | null;
}

export interface Head {
  journalId: string;
  size: number;
}

/** The lowest and highest id of what waits for an index. */
export interface PendingIds {
  first: number | null;
  last: number | null;
}

export interface TreeNode {
  level: number;
  position: number;
  hash: string;
}

const within = (tile: number): Prisma.BigIntFilter => ({
  gte: tile * TILE_WIDTH,
  lt: (tile + 1) * TILE_WIDTH,
});

@Injectable()
export class JournalStore {
  constructor(private readonly database: Database) {}

  async head(): Promise<Head> {
    const { journalId, size } = await this.database.run((prisma) =>
      prisma.journalHead.findFirstOrThrow({ select: { journalId: true, size: true } }),
    );
    return { journalId, size: Number(size) };
  }

  async pendingIds(): Promise<PendingIds> {
    const [ids] = await this.database.query<PendingIds>(sql`
      SELECT (SELECT id::float8 FROM $schema.oldest_pending(1)) AS first, $schema.last_pending_id()::float8 AS last`);
    return ids;
  }

  async maySignWith(key: SigningKey): Promise<boolean> {
    return (await databaseState(this.database, key)) === 'ready';
  }

  /** Lets play go first, after a step that took `stepMs`. */
  giveWay(stepMs: number): Promise<void> {
    return giveWay(this.database.connection.pool, stepMs);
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
        FROM (SELECT id, at, type, subject_id AS "subjectId", sequence, encode(hash, 'hex') AS hash
                FROM $schema.oldest_pending(${limit})) p`);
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
    const entries = await this.database.run((prisma) =>
      prisma.journalEntry.findMany({ where: { index: { gte: from, lt: to } }, orderBy: { index: 'asc' } }),
    );
    return entries.map(({ index, at, type, subjectId, sequence, hash, salt }) => ({
      index: Number(index),
      at: at.toISOString(),
      type: type as JournalType,
      subjectId,
      sequence,
      hash: hex(hash),
      salt: salt && salt.replaceAll('-', ''),
    }));
  }

  async indexOfRound(subjectId: string): Promise<number | undefined> {
    // With `findFirst` and its LIMIT, the planner might walk the journal in search of a match.
    const [entry] = await this.database.run((prisma) =>
      prisma.journalEntry.findMany({ where: { subjectId, type: 'round' }, select: { index: true } }),
    );
    return entry && Number(entry.index);
  }

  /** The texts under a tile of level 0, as far as there are any. */
  async leaves(tile: number): Promise<string[]> {
    const entries = await this.database.run((prisma) =>
      prisma.journalEntry.findMany({
        where: { index: within(tile) },
        orderBy: { index: 'asc' },
        select: { type: true, hash: true },
      }),
    );
    return entries.map(({ type, hash }) => leafOf({ type: type as JournalType, hash: hex(hash) }));
  }

  /** The hashes of a tile, as far as there are any. */
  async tile(level: number, tile: number): Promise<string[]> {
    if (level === 0) return (await this.leaves(tile)).map(leafHash);
    const nodes = await this.database.run((prisma) =>
      prisma.journalNode.findMany({
        where: { level, position: within(tile) },
        orderBy: { position: 'asc' },
        select: { hash: true },
      }),
    );
    return nodes.map(({ hash }) => hex(hash));
  }
}
