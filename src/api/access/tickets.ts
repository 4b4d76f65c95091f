import { createHmac, timingSafeEqual } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { HOUR_MS } from '../../core/books/durations.js';
import { actingFor, actingKeyOf, type Caller } from '../../core/identity/caller.js';
import { isUuid } from '../../store/database/ids.js';
import { ServiceTime } from '../../store/database/service-time.js';
import { BuiltInKeys } from './built-in-keys.js';
import { CredentialsStore } from './credentials.store.js';
import { MembersStore } from './members.store.js';
import { NamedKeys } from './named-keys.js';
import { PooledLookUp } from './pooled-look-up.js';

const LIFETIME_MS = HOUR_MS;
/** Its signer, its terms and its signature. The terms are when it expires, and whom a key acts for. */
const TICKET = /^([\w-]{1,36})\.((\d{1,15})(?:\.([\w-]{36}))?)\.([\w-]{43})$/;

/** Signed with the credential's hash: nothing is stored, any replica can check it, and it dies with the credential. */
function sign(credentialHash: string, sessionId: string, terms: string): string {
  return createHmac('sha256', credentialHash).update(`${sessionId} ${terms}`).digest('base64url');
}

/** A ticket stands for a credential on one session's stream, for a client that cannot send a header. */
@Injectable()
export class Tickets {
  private readonly signers = new PooledLookUp((ids) => this.store.heldBy(ids));

  constructor(
    private readonly store: CredentialsStore,
    private readonly time: ServiceTime,
    private readonly builtInKeys: BuiltInKeys,
    private readonly namedKeys: NamedKeys,
    private readonly members: MembersStore,
  ) {}

  async issue(caller: Caller, sessionId: string): Promise<{ ticket: string; expiresAt: string }> {
    const expires = (await this.time.now()) + LIFETIME_MS;
    const key = actingKeyOf(caller);
    const terms = key ? `${expires}.${caller.id}` : String(expires);
    const ticket = `${(key ?? caller).id}.${terms}.${sign(caller.credentialHash, sessionId, terms)}`;
    return { ticket, expiresAt: new Date(expires).toISOString() };
  }

  async holder(ticket: string, sessionId: string): Promise<Caller | null> {
    const [, signerId, terms, expires, memberId, signature] = TICKET.exec(ticket) ?? [];
    if (!signerId) return null;
    const signer = await this.signer(signerId, Number(expires), (hash) =>
      timingSafeEqual(Buffer.from(signature), Buffer.from(sign(hash, sessionId, terms))),
    );
    if (!memberId) return signer;
    // A key's holder can work out its hash, and so sign any terms.
    if (signer?.role !== 'staff' || !signer.scopes.includes('play')) return null;
    const member = (await this.members.named([memberId])).get(memberId);
    return member ? actingFor(member, signer) : null;
  }

  private async signer(
    callerId: string,
    expires: number,
    signedWith: (credentialHash: string) => boolean,
  ): Promise<Caller | null> {
    const { now, credentials } = await this.signers.including(callerId);
    if (expires <= now) return null;
    if (!isUuid(callerId)) {
      const staff = this.builtInKeys.withId(callerId);
      return staff && signedWith(staff.credentialHash) ? staff : null;
    }
    const signer = credentials?.[callerId]?.find(({ hash }) => signedWith(hash));
    if (!signer) return null;
    if (signer.chips === null) return this.namedKeys.withId(callerId);
    const { chips, brand, hash } = signer;
    return { role: 'player', id: callerId, chips, brand, credentialHash: hash };
  }
}
