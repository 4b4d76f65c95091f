import { Injectable } from '@nestjs/common';
import type { Spender } from '../../core/play/spending.js';
import { Database } from '../../store/database/database.js';
import { Prisma } from '../../store/database/generated/client.js';

/** A session, the oldest version that its watchers have, and the hashes of their tokens and named keys. */
export interface Watched {
  id: string;
  seen: number;
  tokens: string[];
  keys: string[];
  /** The ids of the players that keys act for. */
  members: string[];
}

export interface News {
  sessionId: string;
  now: number;
  version: number;
  /** Null if nobody is behind. */
  state: string | null;
  names: Record<string, string> | null;
  /** These two hold only the credentials that still work. A spender is under its token's hash, or a member's id. */
  spenders: Record<string, Spender> | null;
  keys: string[];
}

@Injectable()
export class StreamsStore {
  constructor(private readonly database: Database) {}

  /** One consistent reading. */
  news(watched: Watched[], evenIfUnchanged: boolean): Promise<News[]> {
    return this.database.query<News>(Prisma.sql`
      SELECT s.id AS "sessionId", $schema.epoch_ms(now) AS now, s.version,
             CASE WHEN s.version > w.seen THEN s.state END AS state,
             CASE WHEN s.shared
                  THEN (SELECT json_object_agg(id, name) FROM $schema.players WHERE id = ANY (s.seated)) END AS names,
             (SELECT json_object_agg(holder.name, (
                       SELECT json_build_object(
                                'account', json_build_object('balance', coalesce(wallet_balance, balance), 'wallet', wallet_id),
                                'standing', CASE WHEN standing IS NOT NULL THEN $schema.standing_of(p.id, now) END)
                         FROM $schema.players p JOIN $schema.accounts USING (id)
                        WHERE p.id = holder.id AND p.erased_at IS NULL))
                FROM (SELECT hash, player_id FROM $schema.tokens
                       WHERE hash = ANY (w.tokens) AND $schema.unexpired(expires_at, now)
                      UNION ALL SELECT member::text, member FROM unnest(w.members) member) holder (name, id)) AS spenders,
             ARRAY(SELECT hash FROM unnest(w.keys) hash WHERE $schema.key_works(hash, now)) AS keys
        FROM $schema.service_time() now,
             json_to_recordset(${JSON.stringify(watched)}::json)
               AS w (id uuid, seen integer, tokens text[], keys text[], members uuid[])
        JOIN $schema.sessions s ON s.id = w.id
       WHERE s.version > w.seen OR ${evenIfUnchanged}`);
  }
}
