import { Injectable } from '@nestjs/common';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { isUuid } from '../database/ids.js';
import { Loader } from '../commands/loader.js';
import { type Call, type Caller, hashCredential } from '../http/caller.js';
import { parseKey } from '../http/idempotency.js';
import { Overload } from './overload.js';
import { Problem } from '../problems/problem.js';
import { RateLimits } from './rate-limits.js';
import { lowerCase } from '../http/request-fields.js';
import type { Access } from '../http/route.js';
import { StaffKeys } from './staff-keys.js';
import { Tickets } from './tickets.js';

const BEARER = /^bearer +(\S+)$/i;
const HOW_TO_SIGN_IN = 'Send "Authorization: Bearer <token>"; POST /v1/players gives a token.';

function sessionIdOf({ params }: FastifyRequest): string {
  return lowerCase((params as { id: string }).id);
}

/**
 * Decides who is calling and whether they may. It is a Fastify hook rather than a Nest guard because
 * guards run after the body is read, and the credential is checked first.
 */
@Injectable()
export class Gate {
  constructor(
    private readonly loader: Loader,
    private readonly staffKeys: StaffKeys,
    private readonly tickets: Tickets,
    private readonly limits: RateLimits,
    private readonly overload: Overload,
  ) {}

  async admit(request: FastifyRequest, reply: FastifyReply, access: Access): Promise<void> {
    if (access.probe) return;
    const call: Call<Caller | null> = { caller: null, request, reply, snapshot: undefined };
    request.call = call;
    const { authorization } = request.headers;
    const ticket = access.acceptsTicket && (request.query as { ticket?: unknown }).ticket;

    if (authorization) {
      const credentialHash = hashCredential(BEARER.exec(authorization)?.[1] ?? '');
      this.limits.beforeChecking(request, credentialHash);
      call.caller =
        this.staffKeys.withHash(credentialHash) ?? (await this.findPlayer(call, credentialHash, access));
      this.limits.afterChecking(request, credentialHash, call.caller !== null);
      if (!call.caller)
        throw new Problem('unauthorized', `That credential is wrong or was replaced. ${HOW_TO_SIGN_IN}`);
    } else {
      this.limits.countAnonymous(request);
      if (typeof ticket === 'string') {
        call.caller = await this.tickets.holder(ticket, sessionIdOf(request));
        if (!call.caller)
          throw new Problem('unauthorized', 'That ticket is wrong or has expired. Ask for a new one.');
      }
    }

    if (access.roles.includes(call.caller?.role ?? 'anyone')) return;
    if (!call.caller) throw new Problem('unauthorized', HOW_TO_SIGN_IN);
    throw new Problem('forbidden', `This route needs the credential of: ${access.roles.join(' or ')}.`);
  }

  private async findPlayer(
    call: Call<Caller | null>,
    tokenHash: string,
    access: Access,
  ): Promise<Caller | null> {
    await this.overload.admit(call);
    const sessionId = access.loadsSession ? sessionIdOf(call.request) : '';
    call.snapshot = await this.loader.load({
      tokenHash,
      sessionId: isUuid(sessionId) ? sessionId : undefined,
      key: (access.idempotent && parseKey(call.request)) || undefined,
    });
    const { player } = call.snapshot;
    return player && { role: 'player', credentialHash: tokenHash, ...player };
  }
}
