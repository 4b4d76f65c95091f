import { createHmac, timingSafeEqual } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import type { Chips } from '../../core/books/chips.js';
import type { Caller } from '../../core/identity/caller.js';
import { Database } from '../../store/database/database.js';
import { Prisma } from '../../store/database/generated/client.js';
import { isUuid } from '../../store/database/ids.js';
import { BuiltInKeys } from './built-in-keys.js';
import { NamedKeys } from './named-keys.js';
import { PooledLookUp } from './pooled-look-up.js';

const LIFETIME_MS = 3_600_000;
const TICKET = /^([\w-]{1,36})\.(\d{1,15})\.([\w-]{43})$/;

/** A token or a named key that works. */
interface Credential {
  hash: string;
  /** Null for a key. */
  chips: Chips | null;
}

interface Signers {
  now: number;
  /** By a player's or a key's id. */
  credentials: Record<string, Credential[]> | null;
}

/** Signed with the credential's hash: nothing is stored, any replica can check it, and it dies with the credential. */
function sign(credentialHash: string, sessionId: string, expires: string): string {
  return createHmac('sha256', credentialHash).update(`${sessionId} ${expires}`).digest('base64url');
}

/** A ticket stands for a credential on one session's stream, for a client that cannot send a header. */
@Injectable()
export class Tickets {
  private readonly signers = new PooledLookUp((ids) => this.signersAmong(ids));

  constructor(
    private readonly database: Database,
    private readonly builtInKeys: BuiltInKeys,
    private readonly namedKeys: NamedKeys,
  ) {}

  async issue(caller: Caller, sessionId: string): Promise<{ ticket: string; expiresAt: string }> {
    const expires = (await this.database.now()) + LIFETIME_MS;
    const ticket = `${caller.id}.${expires}.${sign(caller.credentialHash, sessionId, String(expires))}`;
    return { ticket, expiresAt: new Date(expires).toISOString() };
  }

  async holder(ticket: string, sessionId: string): Promise<Caller | null> {
    const [, callerId, expires, signature] = TICKET.exec(ticket) ?? [];
    if (!callerId) return null;
    const { now, credentials } = await this.signers.including(callerId);
    if (Number(expires) <= now) return null;
    const signedWith = (hash: string): boolean =>
      timingSafeEqual(Buffer.from(signature), Buffer.from(sign(hash, sessionId, expires)));
    if (!isUuid(callerId)) {
      const staff = this.builtInKeys.withId(callerId);
      return staff && signedWith(staff.credentialHash) ? staff : null;
    }
    const signer = credentials?.[callerId]?.find(({ hash }) => signedWith(hash));
    if (!signer) return null;
    if (signer.chips === null) return this.namedKeys.withId(callerId);
    return { role: 'player', id: callerId, chips: signer.chips, credentialHash: signer.hash };
  }

  private async signersAmong(ids: string[]): Promise<Signers> {
    const uuids = Prisma.sql`string_to_array(${ids.filter(isUuid).join()}, ',')::uuid[]`;
    const [signers] = await this.database.query<Signers>(Prisma.sql`
      SELECT $schema.epoch_ms(now) AS now, (
        SELECT json_object_agg(id, credentials) FROM (
          SELECT id, json_agg(json_build_object('hash', hash, 'chips', chips)) AS credentials FROM (
            SELECT player_id AS id, hash, (SELECT chips FROM $schema.accounts WHERE id = tokens.player_id)
              FROM $schema.tokens WHERE player_id = ANY (${uuids}) AND $schema.unexpired(expires_at, now)
            UNION ALL
            SELECT id, hash, NULL FROM $schema.staff_keys WHERE id = ANY (${uuids}) AND $schema.key_works(hash, now)
          ) working GROUP BY id) signers) AS credentials
        FROM $schema.service_time() now`);
    return signers;
  }
}
