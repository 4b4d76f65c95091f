import { createHmac, timingSafeEqual } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import type { Caller } from '../commands/caller.js';
import { Database } from '../database/database.js';
import { isUuid } from '../database/ids.js';
import { NamedKeys } from './named-keys.js';
import { StaffKeys } from './staff-keys.js';

const LIFETIME_MS = 3_600_000;
const TICKET = /^([\w-]{1,36})\.(\d{1,15})\.([\w-]{43})$/;

/** Signed with the credential's hash: nothing is stored, any replica can check it, and it dies with the credential. */
function sign({ credentialHash }: Caller, sessionId: string, expires: string): string {
  return createHmac('sha256', credentialHash).update(`${sessionId} ${expires}`).digest('base64url');
}

/** A ticket stands for a credential on one session's stream, for a client that cannot send a header. */
@Injectable()
export class Tickets {
  constructor(
    private readonly database: Database,
    private readonly staffKeys: StaffKeys,
    private readonly namedKeys: NamedKeys,
  ) {}

  async issue(caller: Caller, sessionId: string): Promise<{ ticket: string; expiresAt: string }> {
    const expires = (await this.database.now()) + LIFETIME_MS;
    const ticket = `${caller.id}.${expires}.${sign(caller, sessionId, String(expires))}`;
    return { ticket, expiresAt: new Date(expires).toISOString() };
  }

  async holder(ticket: string, sessionId: string): Promise<Caller | null> {
    const [, callerId, expires, signature] = TICKET.exec(ticket) ?? [];
    if (!callerId) return null;
    const now = new Date(await this.database.now());
    const caller = (await this.credentialsOf(callerId, now)).find((candidate) =>
      timingSafeEqual(Buffer.from(signature), Buffer.from(sign(candidate, sessionId, expires))),
    );
    return caller && Number(expires) > now.getTime() ? caller : null;
  }

  private async credentialsOf(id: string, now: Date): Promise<Caller[]> {
    const staff = isUuid(id) ? await this.namedKeys.withId(id) : this.staffKeys.withId(id);
    if (staff || !isUuid(id)) return staff ? [staff] : [];
    const where = { playerId: id, OR: [{ expiresAt: null }, { expiresAt: { gt: now } }] };
    const tokens = await this.database.run((prisma) =>
      prisma.token.findMany({ where, include: { player: true } }),
    );
    return tokens.map(({ hash, player }) => ({
      role: 'player',
      id,
      sandbox: player.sandbox,
      credentialHash: hash,
    }));
  }
}
