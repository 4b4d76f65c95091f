import type { FastifyInstance, FastifyRequest } from 'fastify';
import { onBehalfOf, type Reader } from '../../store/database/read-shares.js';
import { clientLeft } from '../http/long-search.js';
import { partyOf } from '../http/party.js';
import { networkOf } from './addresses.js';

function readerOf(request: FastifyRequest): Reader | undefined {
  const { call, method, socket } = request;
  if (!call || (method !== 'GET' && method !== 'HEAD')) return undefined;
  return {
    party: call.caller ? partyOf(call.caller) : { id: networkOf(request.ip), kind: 'guest' },
    requireAwaited() {
      if (socket.destroyed) throw clientLeft();
    },
  };
}

/** Charges the queries of every read, on any route, to its caller's share of the pool. It must follow the gate. */
export function chargeReads(fastify: FastifyInstance): void {
  fastify.addHook('onRequest', (request, _, done) => onBehalfOf(readerOf(request), done));
}
