import type { ServerResponse } from 'node:http';
import { finished } from 'node:stream';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import { onBehalfOf, type Reader, stopFollowingReaders } from '../../store/database/read-shares.js';
import { clientLeft } from '../http/long-search.js';
import { partyOf } from '../http/party.js';
import { networkOf } from './addresses.js';

/** Longer than the work of a read goes on once its client has left. */
const LINGER_MS = 10_000;

function readerOf(request: FastifyRequest): Reader | undefined {
  const { call, method, socket } = request;
  if (!call || (method !== 'GET' && method !== 'HEAD')) return undefined;
  // A stream makes no query of its own: one poll serves them all.
  if (request.routeOptions.config.access?.acceptsTicket) return undefined;
  // Followed all through its rests, it would cost play more than its work does.
  if (request.routeOptions.config.access?.pacesItself) return undefined;
  return {
    party: call.caller ? partyOf(call.caller) : { id: networkOf(request.ip), kind: 'guest' },
    requireAwaited() {
      if (socket.destroyed) throw clientLeft();
    },
  };
}

let readsUnderWay = 0;

function endRead(): void {
  if (--readsUnderWay === 0) stopFollowingReaders();
}

function countRead(response: ServerResponse): void {
  readsUnderWay++;
  finished(response, (cutShort) => (cutShort ? setTimeout(endRead, LINGER_MS).unref() : endRead()));
}

/** Charges the queries of every read, on any route, to its caller's share of the pool. It must follow the gate. */
export function chargeReads(fastify: FastifyInstance): void {
  fastify.addHook('onRequest', (request, reply, done) => {
    const reader = readerOf(request);
    if (reader) countRead(reply.raw);
    onBehalfOf(reader, done);
  });
}
