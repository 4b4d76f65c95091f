// The gate may admit a command by its memory of the caller. A refusal must not rest on that.
import type { FastifyReply, FastifyRequest } from 'fastify';
import type { Problem } from '../../core/problems/problem.js';

/** Refusals that can come before the runner has checked the credential. A 401 goes before them. */
const AHEAD_OF_THE_RUNNER = [400, 401, 403, 404, 413, 415];

export const needsSecondLook = ({ call }: FastifyRequest, { status }: Problem): boolean =>
  call?.confirmCaller !== undefined && AHEAD_OF_THE_RUNNER.includes(status);

/** Says whether the refusal stands, or throws if the credential has ended. If it does not, the route answers anew. */
export async function lookAgain(reply: FastifyReply, { status }: Problem): Promise<boolean> {
  const { request } = reply;
  const caller = await request.call?.confirmCaller?.();
  if (!caller || status !== 404 || caller.id === request.call?.caller?.id) return true;
  // The route ran for an erased player, and so wrote nothing. Its external id is now this one's.
  request.call = { caller, request, reply, confirmCaller: undefined };
  void request.routeOptions.handler.call(request.server, request, reply);
  return false;
}
