import { createParamDecorator, type ExecutionContext } from '@nestjs/common';
import type { FastifyReply, FastifyRequest } from 'fastify';
import type { Caller } from '../../core/identity/caller.js';
import type { CommandRequest } from '../../store/writes/idempotency.js';
import { idempotencyKeyOf } from './idempotency-header.js';

/** A request that has passed the gate. Only controllers see it. */
export interface Call<Who extends Caller | null = Caller> {
  caller: Who;
  request: FastifyRequest;
  reply: FastifyReply;
  /** Set if the gate went by its memory. It gives who is really calling, or throws if the credential has ended. */
  confirmCaller?: () => Promise<Caller>;
}

declare module 'fastify' {
  interface FastifyRequest {
    call: Call<Caller | null> | null;
    /** For the request's log line. */
    unavailableBecause?: string;
  }
}

const requestOf = (context: ExecutionContext): FastifyRequest => context.switchToHttp().getRequest();

export const CurrentCall = createParamDecorator((_, context) => requestOf(context).call);
export const CurrentCaller = createParamDecorator((_, context) => requestOf(context).call?.caller);

export const CurrentCommand = createParamDecorator((_, context): CommandRequest => {
  const request = requestOf(context);
  const { call, method, routeOptions, params } = request;
  const path = Object.values(params as Record<string, string>).join('/');
  return {
    caller: (call as Call).caller,
    key: routeOptions.config.access?.command ? idempotencyKeyOf(request) : undefined,
    requestId: request.id,
    route: `${method} ${routeOptions.url} ${path.toLowerCase()}`,
  };
});
