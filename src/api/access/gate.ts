import { Injectable } from '@nestjs/common';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { LRUCache } from 'lru-cache';
import { actingKeyOf, type Caller, type PlayerCaller } from '../../core/identity/caller.js';
import { requireScope } from '../../core/identity/scopes.js';
import { HOW_TO_SIGN_IN, WrongCredential } from '../../core/identity/wrong-credential.js';
import { Problem } from '../../core/problems/problem.js';
import { Loader } from '../../store/writes/loader.js';
import type { Call } from '../http/call.js';
import { lowerCase } from '../http/request-fields.js';
import { type Access, scopeOf } from '../http/route.js';
import { Acting } from './acting.js';
import { BuiltInKeys } from './built-in-keys.js';
import { hashCredential, PREFIXES } from './credentials.js';
import { ExternalNames } from './external-names.js';
import { NamedKeys } from './named-keys.js';
import { Overload } from './overload.js';
import { RateLimits } from './rate-limits.js';
import { Tickets } from './tickets.js';

const BEARER = /^bearer +(\S+)$/i;
const MAX_KNOWN_TOKENS = 20_000;
const HOW_TO_ACT = 'Act-As needs a staff key with the scope play, as "Authorization: Bearer …".';

function requireAccess(caller: Caller | null, access: Access): void {
  if (access.roles.includes('anyone')) return;
  if (!caller) throw new Problem('unauthorized', HOW_TO_SIGN_IN);
  if (caller.role === 'player' && access.roles.includes('player')) return;
  const scope = scopeOf(access);
  if (!access.roles.includes('operator'))
    throw new Problem(
      'forbidden',
      "This route needs a player's token, or Act-As with a key that has the scope play.",
    );
  if (caller.role === 'staff' && access.scope && caller.scopes.includes(access.scope))
    return access.alsoScope && requireScope(caller, access.alsoScope);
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
    private readonly acting: Acting,
    private readonly externalNames: ExternalNames,
  ) {}

  async admit(request: FastifyRequest, reply: FastifyReply, access: Access): Promise<void> {
    if (access.probe) return;
    const call: Call<Caller | null> = { caller: null, request, reply, confirmCaller: undefined };
    request.call = call;
    const { authorization } = request.headers;
    const actAs = request.headers['act-as'] as string | undefined;
    if (access.credentialInBody && actAs === undefined) return;
    const ticket = access.acceptsTicket && (request.query as { ticket?: unknown }).ticket;

    if (authorization) {
      call.caller = await this.identify(call, BEARER.exec(authorization)?.[1] ?? '', actAs, access);
    } else if (typeof ticket === 'string') {
      call.caller = await this.tickets.holder(ticket, lowerCase((request.params as { id: string }).id));
      if (!call.caller)
        throw this.limits.refusalOfWrong(
          request.ip,
          'That ticket is wrong or has expired. Ask for a new one.',
        );
      // Apart from its credential's rate, which whoever sees a ticket's URL could otherwise use up.
      this.limits.countRequest(`ticket ${call.caller.id} ${call.caller.credentialHash}`);
    } else {
      this.limits.countAnonymous(request.ip);
    }

    if (actAs !== undefined && !(authorization && actingKeyOf(call.caller)))
      throw new Problem(authorization ? 'forbidden' : 'unauthorized', HOW_TO_ACT, { scope: 'play' });
    requireAccess(call.caller, access);
    if (call.caller) await this.externalNames.replaceIn(request, call.caller, access);
  }

  private async identify(
    call: Call<Caller | null>,
    credential: string,
    actAs: string | undefined,
    access: Access,
  ): Promise<Caller> {
    const hash = hashCredential(credential);
    const staff = this.builtInKeys.withHash(hash);
    const isNamedKey = credential.startsWith(PREFIXES.staffKey);
    const isStranger = !staff && this.limits.isStranger(hash) && !this.namedKeys.remembers(hash);
    if (isStranger && !(await this.limits.isStored(hash))) throw this.limits.refusalOfWrong(call.request.ip);
    if (actAs !== undefined && (staff || isNamedKey)) return this.acting.admit(call, hash, actAs, access);
    this.limits.countRequest(hash);
    const caller =
      staff ?? (await (isNamedKey ? this.namedKeys.withHash(hash) : this.findPlayer(call, hash, access)));
    if (!caller) throw new WrongCredential();
    return caller;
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
      return known;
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
