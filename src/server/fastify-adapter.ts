import { randomUUID } from 'node:crypto';
import cors from '@fastify/cors';
import { FastifyAdapter } from '@nestjs/platform-fastify';
import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import { withoutPorts } from '../api/access/addresses.js';
import type { Gate } from '../api/access/gate.js';
import { CORS, FOR_ANY_ORIGIN, setCommonHeaders } from '../api/http/headers.js';
import { inStep } from '../api/http/in-step.js';
import { MAX_BODY_BYTES, parseJsonBody } from '../api/http/json-body.js';
import { inTurn } from '../api/http/pipelining.js';
import { MAX_PLAYER_NAME_LENGTH } from '../api/http/player-name.js';
import { answerBrokenRequest, sendProblem } from '../api/http/problem-reply.js';
import { actingKeyOf } from '../core/identity/caller.js';
import { Problem } from '../core/problems/problem.js';
import type { Log } from '../runtime/log.js';
import type { Metrics } from '../runtime/metrics.js';
import type { Settings } from '../runtime/settings.js';
import { isUuid } from '../store/database/ids.js';

const RECEIVE_TIMEOUT_MS = 10_000;
const SILENCE_TIMEOUT_MS = 60_000;
const MAX_CONNECTIONS = 10_000;

export function createAdapter(settings: Settings, log: Log): FastifyAdapter {
  const { trustProxy } = settings;
  const adapter = new FastifyAdapter({
    skipMiddie: true,
    bodyLimit: MAX_BODY_BYTES,
    trustProxy: trustProxy.length > 0 && trustProxy,
    genReqId: () => randomUUID(),
    // The router counts an emoji as two.
    routerOptions: { ignoreTrailingSlash: true, maxParamLength: 2 * MAX_PLAYER_NAME_LENGTH },
    requestTimeout: RECEIVE_TIMEOUT_MS,
    connectionTimeout: SILENCE_TIMEOUT_MS,
    http: { headersTimeout: RECEIVE_TIMEOUT_MS, connectionsCheckingInterval: 1000 },
    return503OnClosing: false,
    clientErrorHandler: answerBrokenRequest,
    frameworkErrors(error: Error, request: FastifyRequest, reply: FastifyReply) {
      setCommonHeaders(request, reply, settings);
      sendProblem(reply.headers(FOR_ANY_ORIGIN), error, log);
    },
  });
  const fastify = adapter.getInstance<FastifyInstance>();
  fastify.server.maxConnections = MAX_CONNECTIONS;
  fastify.removeAllContentTypeParsers();
  // Fastify remembers the parser only of a type that is named.
  fastify.addContentTypeParser(
    ['application/json', '*'],
    { parseAs: 'buffer' },
    (request, body: Buffer, done) => {
      try {
        done(null, parseJsonBody(request.headers['content-type'] ?? '', body));
      } catch (error) {
        done(error as Error);
      }
    },
  );
  return adapter;
}

const METHODS = ['GET', 'HEAD', 'POST', 'PUT', 'PATCH', 'DELETE'] as const;

/** For a request that found no route: the refusal, if other methods would have found one. */
function wrongMethod({ server, url }: FastifyRequest, reply: FastifyReply): Problem | undefined {
  const allowed = METHODS.filter((method) => server.findRoute({ method, url })).join(', ');
  if (!allowed) return undefined;
  reply.header('allow', `${allowed}, OPTIONS`);
  return new Problem('method-not-allowed', `This route takes only: ${allowed}.`);
}

export function guardRoutes(fastify: FastifyInstance, gate: Gate, settings: Settings): void {
  fastify.decorateRequest('call', null).decorateRequest('unavailableBecause');
  fastify.addHook('onRoute', ({ method, url, config }) => {
    if (url.startsWith('/v1/') && !config?.access)
      throw new Error(`${String(method)} ${url} does not say who may call it`);
  });
  fastify.addHook('onRequest', (request, reply, done) => {
    // A socket that closes meanwhile knows its address only if it has been asked before.
    void request.socket.remoteAddress;
    inStep(done);
  });
  fastify.addHook('onRequest', (request, reply, done) => {
    setCommonHeaders(request, reply, settings);
    const { headers } = request.raw;
    if (headers['x-forwarded-for'])
      headers['x-forwarded-for'] = withoutPorts(String(headers['x-forwarded-for']));
    inTurn(reply.raw, done);
  });
  fastify.register(cors, { ...CORS, origin: settings.corsOrigins });
  fastify.addHook('onRequest', (request, reply, done) => {
    const { access } = request.routeOptions.config;
    if (access) gate.admit(request, reply, access).then(() => done(), done);
    else done(request.is404 ? wrongMethod(request, reply) : undefined);
  });
}

/** A line names the route's pattern and never the URL, which may hold a ticket, an external id or a misplaced token. */
export function observeRequests(fastify: FastifyInstance, metrics: Metrics, log: Log): void {
  // A counter that appears with its first use shows no rise for that use.
  fastify.addHook('onRoute', ({ method, url: route, config }) => {
    if (!config?.access || method === 'HEAD') return;
    for (const status of [config.access.status ?? 200, 500, 503])
      metrics.requests.inc({ method: String(method), route, status }, 0);
  });
  fastify.addHook('onResponse', (request, { statusCode: status, elapsedTime }, done) => {
    const { method } = request;
    const { url: route = 'unknown', config } = request.routeOptions;
    metrics.requests.inc({ method, route, status });
    metrics.latency.observe({ method, route }, elapsedTime / 1000);
    if (!config.access?.probe || status >= 500) {
      const { id = '' } = request.params as { id?: string };
      const line = {
        requestId: request.id,
        method,
        route,
        id: isUuid(id) ? id : undefined,
        caller: request.call?.caller?.id,
        key: actingKeyOf(request.call?.caller)?.id,
        status,
        ms: Math.round(elapsedTime * 10) / 10,
        because: request.unavailableBecause,
      };
      log[status >= 500 ? 'warn' : 'info'](line, 'request');
    }
    done();
  });
}
