import { createHmac, timingSafeEqual } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { Database } from '../database/database.js';
import { isUuid } from '../database/ids.js';
import type { Call, Caller } from '../http/caller.js';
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
  ) {}

  async issue({ caller, request }: Call, sessionId: string): Promise<{ url: string; expiresAt: string }> {
    const expires = (await this.database.now()).getTime() + LIFETIME_MS;
    const ticket = `${caller.id}.${expires}.${sign(caller, sessionId, String(expires))}`;
    const url = `${request.protocol}://${request.host}/v1/sessions/${sessionId}/events?ticket=${ticket}`;
    return { url, expiresAt: new Date(expires).toISOString() };
  }

  async holder(ticket: string, sessionId: string): Promise<Caller | null> {
    const [, callerId, expires, signature] = TICKET.exec(ticket) ?? [];
    if (!callerId) return null;
    const caller = this.staffKeys.withRole(callerId) ?? (await this.player(callerId));
    if (!caller || !timingSafeEqual(Buffer.from(signature), Buffer.from(sign(caller, sessionId, expires))))
      return null;
    return Number(expires) > (await this.database.now()).getTime() ? caller : null;
  }

  private async player(id: string): Promise<Caller | null> {
    const row =
      isUuid(id) && (await this.database.run((prisma) => prisma.player.findUnique({ where: { id } })));
    if (!row) return null;
    const { name, sandbox, balance, tokenHash } = row;
    return { role: 'player', id, name, sandbox, balance: Number(balance), credentialHash: tokenHash };
  }
}
