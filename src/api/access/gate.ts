import { Injectable } from '@nestjs/common';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { LRUCache } from 'lru-cache';
import type { Caller, PlayerCaller } from '../../core/identity/caller.js';
import { requireScope } from '../../core/identity/scopes.js';
import { HOW_TO_SIGN_IN, WrongCredential } from '../../core/identity/wrong-credential.js';
import { Problem } from '../../core/problems/problem.js';
import { Loader } from '../../store/writes/loader.js';
import type { Call } from '../http/call.js';
import { lowerCase } from '../http/request-fields.js';
import { type Access, scopeOf } from '../http/route.js';
import { BuiltInKeys } from './built-in-keys.js';
import { hashCredential, PREFIXES } from './credentials.js';
import { NamedKeys } from './named-keys.js';
import { Overload } from './overload.js';
import { RateLimits } from './rate-limits.js';
import { Tickets } from './tickets.js';

const BEARER = /^bearer +(\S+)$/i;
const MAX_KNOWN_TOKENS = 20_000;

function requireAccess(caller: Caller | null, access: Access): void {
  if (access.roles.includes('anyone')) return;
  if (!caller) throw new Problem('unauthorized', HOW_TO_SIGN_IN);
  if (caller.role === 'player' && access.roles.includes('player')) return;
  const scope = scopeOf(access);
  if (!access.roles.includes('operator'))
    throw new Problem('forbidden', "This route needs a player's token.");
  if (caller.role === 'staff' && access.scope && caller.scopes.includes(access.scope)) return;
  if (caller.role === 'staff') return scope && requireScope(caller, scope);
  if (!scope) throw new Problem('forbidden', 'This route needs a staff key.');
  throw new Problem('forbidden', `This route needs a staff key with the scope ${scope}.`, { scope });
}

/**
 * Decides who is calling and whether they may. It is a Fastify hook rather than a Nest guard because
 * guards run after the body is read, and the credential is checked first.
 */
@Injectable()
export class Gate {
  private readonly lastSeen = new LRUCache<string, PlayerCaller>({ max: MAX_KNOWN_TOKENS });

  constructor(
    private readonly loader: Loader,
    private readonly builtInKeys: BuiltInKeys,
    private readonly namedKeys: NamedKeys,
    private readonly tickets: Tickets,
    private readonly limits: RateLimits,
    private readonly overload: Overload,
  ) {}

  async admit(request: FastifyRequest, reply: FastifyReply, access: Access): Promise<void> {
    if (access.probe) return;
    const call: Call<Caller | null> = { caller: null, request, reply, confirmCaller: undefined };
    request.call = call;
    const { authorization } = request.headers;
    const ticket = access.acceptsTicket && (request.query as { ticket?: unknown }).ticket;

    if (authorization) {
      const credential = BEARER.exec(authorization)?.[1] ?? '';
      const hash = hashCredential(credential);
      const staff = this.builtInKeys.withHash(hash);
      if (!staff && this.limits.isStranger(hash) && !(await this.limits.isStored(hash)))
        throw this.limits.refusalOfWrong(request.ip);
      this.limits.countRequest(hash);
      call.caller =
        staff ??
        (await (credential.startsWith(PREFIXES.staffKey)
          ? this.namedKeys.withHash(hash)
          : this.findPlayer(call, hash, access)));
      if (!call.caller) throw new WrongCredential();
    } else if (typeof ticket === 'string') {
      call.caller = await this.tickets.holder(ticket, lowerCase((request.params as { id: string }).id));
      if (!call.caller)
        throw this.limits.refusalOfWrong(
          request.ip,
          'That ticket is wrong or has expired. Ask for a new one.',
        );
      // Apart from its credential's rate, which whoever sees a ticket's URL could otherwise use up.
      this.limits.countRequest(`ticket ${call.caller.credentialHash}`);
    } else if (!access.credentialInBody) {
      this.limits.countAnonymous(request.ip);
    }

    requireAccess(call.caller, access);
  }

  private async findPlayer(
    call: Call<Caller | null>,
    tokenHash: string,
    access: Access,
  ): Promise<Caller | null> {
    const seen = this.lastSeen.get(tokenHash);
    await this.overload.admit(tokenHash, call.reply, seen?.chips);
    // The runner checks the token of every command in its commit, so one that worked before needs no query here.
    const known = access.command && seen;
    if (!known) return this.lookUp(tokenHash);
    call.confirmCaller = async () => {
      if (!(await this.lookUp(tokenHash))) throw new WrongCredential();
    };
    return known;
  }

  private async lookUp(tokenHash: string): Promise<PlayerCaller | null> {
    const { player, tokenId } = await this.loader.load({ tokenHash });
    const caller = player && {
      role: 'player' as const,
      id: player.id,
      chips: player.account.chips,
      brand: player.brand,
      credentialHash: tokenHash,
      tokenId: tokenId ?? undefined,
    };
    if (caller) this.lastSeen.set(tokenHash, caller);
    else this.lastSeen.delete(tokenHash);
    return caller;
  }
}
