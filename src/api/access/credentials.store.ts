import { Injectable } from '@nestjs/common';
import type { Chips } from '../../core/books/chips.js';
import type { Scope } from '../../core/identity/scopes.js';
import { Database } from '../../store/database/database.js';
import { Prisma } from '../../store/database/generated/client.js';
import { isUuid } from '../../store/database/ids.js';

const { sql } = Prisma;

export interface WorkingKey {
  id: string;
  hash: string;
  scopes: Scope[];
  expiresAt: Date | null;
  lastUseIsOld: boolean;
}

/** A token or a named key that works. */
interface Credential {
  hash: string;
  /** Null for a key. */
  chips: Chips | null;
  brand: string | null;
}

interface Holders {
  now: number;
  /** By a player's or a key's id. */
  credentials: Record<string, Credential[]> | null;
}

/** Whether a credential works is said only by the SQL functions that the commit asks too. */
@Injectable()
export class CredentialsStore {
  constructor(private readonly database: Database) {}

  keyWithHash(hash: string): Promise<WorkingKey | undefined> {
    return this.workingKey(sql`hash = ${hash}`);
  }

  async keyWithId(id: string): Promise<WorkingKey | undefined> {
    return isUuid(id) ? this.workingKey(sql`id = ${id}::uuid`) : undefined;
  }

  /** Those of a token, a named key or a launch code, even one that has expired. */
  async storedAmong(hashes: string[]): Promise<Set<string>> {
    const rows = await this.database.query<{ hash: string }>(sql`
      SELECT hash FROM (
        SELECT hash FROM $schema.tokens UNION ALL SELECT hash FROM $schema.staff_keys
        UNION ALL SELECT hash FROM $schema.launches) credentials
       WHERE hash = ANY (string_to_array(${hashes.join()}, ','))`);
    return new Set(rows.map(({ hash }) => hash));
  }

  /** The working credentials of these players and named keys. */
  async heldBy(ids: string[]): Promise<Holders> {
    const uuids = sql`string_to_array(${ids.filter(isUuid).join()}, ',')::uuid[]`;
    const [holders] = await this.database.query<Holders>(sql`
      SELECT $schema.epoch_ms(now) AS now, (
        SELECT json_object_agg(id, credentials) FROM (
          SELECT id, json_agg(json_build_object('hash', hash, 'chips', chips, 'brand', brand)) AS credentials FROM (
            SELECT player_id AS id, hash, (SELECT chips FROM $schema.accounts WHERE id = tokens.player_id),
                   (SELECT brand FROM $schema.players WHERE id = tokens.player_id)
              FROM $schema.tokens WHERE player_id = ANY (${uuids}) AND $schema.unexpired(expires_at, now)
            UNION ALL
            SELECT id, hash, NULL, NULL FROM $schema.staff_keys
             WHERE id = ANY (${uuids}) AND $schema.key_works(hash, now)
          ) working GROUP BY id) holders) AS credentials
        FROM $schema.service_time() now`);
    return holders;
  }

  private async workingKey(which: Prisma.Sql): Promise<WorkingKey | undefined> {
    const keys = await this.database.query<WorkingKey>(sql`
      SELECT id, hash, scopes, expires_at AS "expiresAt",
             (last_used_at > now - interval '1 minute') IS NOT TRUE AS "lastUseIsOld"
        FROM $schema.staff_keys, $schema.service_time() now WHERE ${which} AND $schema.key_works(hash, now)`);
    return keys.at(0);
  }
}
