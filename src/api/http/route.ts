import { applyDecorators, HttpCode, type Type } from '@nestjs/common';
import { RouteConfig } from '@nestjs/platform-fastify';
import {
  ApiExtension,
  ApiExtraModels,
  ApiHeader,
  ApiOperation,
  ApiParam,
  ApiResponse,
  getSchemaPath,
} from '@nestjs/swagger';
import type { Scope } from '../../core/identity/scopes.js';
import { PASSING_PROBLEMS, PROBLEM_STATUS, type ProblemCode } from '../../core/problems/problem.js';
import { MAX_KEY_LENGTH } from './idempotency-header.js';
import { MAX_PLAYER_NAME_LENGTH } from './player-name.js';
import { PROBLEM_TYPE } from './problem-reply.js';
import { ProblemDto } from './problem.dto.js';

/** `auditor` stands for staff with the scope `read`, and `operator` alone for staff with the route's scope, if it has one. */
export type Role = 'anyone' | 'player' | 'auditor' | 'operator';

export const ANYONE: Role[] = ['anyone', 'player', 'auditor', 'operator'];
export const SIGNED_IN: Role[] = ['player', 'auditor', 'operator'];
export const STAFF: Role[] = ['auditor', 'operator'];

/** What the gate needs to know about a route. */
export interface Access {
  roles: Role[];
  /** What staff need. On a route for auditors, it does in place of `read`. */
  scope?: Scope;
  /** What they need besides. */
  alsoScope?: Scope;
  /** All that it does is to run its `@CurrentCommand()`, which takes an idempotency key. */
  command?: boolean;
  /** For the document: its service refuses a request that has no key. */
  needsKey?: boolean;
  acceptsTicket?: boolean;
  /** Its body holds the credential. So `Authorization` alone is ignored, and the route counts the request. */
  credentialInBody?: boolean;
  /** A probe: it ignores credentials and is not rate-limited. */
  probe?: boolean;
  /** A read that keeps all its callers together within one share of the pool, and so is charged to none. */
  pacesItself?: boolean;
  /** Of a success; 200 by default. */
  status?: number;
  /** Anyone may call it for a token, which a key that acts for a player must not get. */
  givesToken?: boolean;
  /** What the path's `id` is. If it names a player, `external:…` may stand for it. */
  id?: { description: string; example?: string; namesPlayer?: boolean };
}

export const takesActAs = ({ roles, givesToken, probe }: Access): boolean =>
  roles.includes('player') && !givesToken && !probe;

export const staffWith = (scope: Scope): Access => ({ roles: ['operator'], scope });
export const auditorOrStaffWith = (scope: Scope): Access => ({ roles: STAFF, scope });
export const ANY_STAFF: Access = { roles: ['operator'] };
export const playerOrStaffWith = (scope: Scope): Access => ({ roles: ['player', 'operator'], scope });

/** Undefined where staff need none, or may not call at all. */
export function scopeOf({ roles, scope }: Access): Scope | undefined {
  if (roles.includes('anyone')) return undefined;
  return roles.includes('auditor') ? 'read' : scope;
}

declare module 'fastify' {
  interface FastifyContextConfig {
    access?: Access;
  }
}

interface RouteSpec extends Access {
  operationId: string;
  summary: string;
  description?: string;
  /** A DTO, or a schema for each media type. */
  gives: Type | Record<string, object>;
  /** The refusals that are the route's own. */
  refusals?: ProblemCode[];
}

const RETRY_AFTER = {
  'Retry-After': { description: 'Seconds to wait.', schema: { type: 'integer' } },
} as const;
export const REPLAYED = {
  'Idempotent-Replayed': { description: '`true` on a stored reply.', schema: { type: 'string' } },
} as const;

function refusalsOf(spec: RouteSpec): Set<ProblemCode> {
  const { id, command, probe, refusals = [] } = spec;
  const codes = new Set<ProblemCode>(['invalid-request', ...refusals, 'unavailable']);
  if (!probe) codes.add('unauthorized').add('rate-limited').add('forbidden');
  if (id || takesActAs(spec)) codes.add('not-found');
  if (command) codes.add('idempotency-key-reused');
  return codes;
}

function documentRefusals(spec: RouteSpec): MethodDecorator[] {
  const codes = [...refusalsOf(spec)];
  const content = { [PROBLEM_TYPE]: { schema: { $ref: getSchemaPath(ProblemDto) } } };
  const byStatus = [...new Set(codes.map((code) => PROBLEM_STATUS[code]))].map((status) => {
    const own = codes.filter((code) => PROBLEM_STATUS[code] === status);
    const headers = own.some((code) => PASSING_PROBLEMS.includes(code)) ? RETRY_AFTER : undefined;
    return ApiResponse({
      status,
      description: own.map((code) => `\`${code}\``).join(', '),
      content,
      headers,
    });
  });
  const others = '`too-large`, `unsupported-media-type`, `request-timeout` or `internal-error`';
  return [...byStatus, ApiResponse({ status: 'default', description: others, content })];
}

function documentReply({ gives, status = 200, command }: RouteSpec): MethodDecorator {
  const common = {
    status,
    description: status === 201 ? 'Created.' : 'Done.',
    headers: command ? REPLAYED : undefined,
  };
  if (typeof gives === 'function') return ApiResponse({ ...common, type: gives });
  const content = Object.fromEntries(Object.entries(gives).map(([type, schema]) => [type, { schema }]));
  return ApiResponse({ ...common, content });
}

function securityOf({ roles, probe, acceptsTicket }: Access): Record<string, string[]>[] {
  if (probe) return [];
  if (roles.includes('anyone')) return [{}, { bearer: [] }];
  return acceptsTicket ? [{ bearer: [] }, { ticket: [] }] : [{ bearer: [] }];
}

export const KeyHeader = (description: string, required = false): MethodDecorator =>
  ApiHeader({
    name: 'Idempotency-Key',
    description,
    required,
    schema: { type: 'string', minLength: 1, maxLength: MAX_KEY_LENGTH },
  });

const ACT_AS_HEADER = ApiHeader({
  name: 'Act-As',
  description:
    "With a staff key that has the scope `play`, makes this a player's own request: its id, or `external:` and its percent-encoded `externalId`.",
  required: false,
  schema: { type: 'string' },
});

function documentId({ namesPlayer, ...id }: NonNullable<Access['id']>): MethodDecorator {
  const schema = { type: 'string', maxLength: namesPlayer ? MAX_PLAYER_NAME_LENGTH : 64 };
  return ApiParam({ name: 'id', ...id, schema });
}

/** Declares who may call a route, and documents it. The server refuses to start with a route that lacks it. */
export function Route(spec: RouteSpec): MethodDecorator {
  const { operationId, summary, roles, id } = spec;
  const scope = scopeOf(spec);
  const players = roles.includes('player') ? ['a player'] : [];
  const scopes = [...new Set([scope, spec.scope ?? scope])].join('` or `');
  const staff = roles.includes('operator')
    ? [
        scope
          ? `staff with the scope \`${scopes}\`${spec.alsoScope ? ` and \`${spec.alsoScope}\`` : ''}`
          : 'any staff',
      ]
    : [];
  const callers = `Callers: ${roles.includes('anyone') ? 'anyone' : [...players, ...staff].join(', or ')}.`;
  const description = spec.description ? `${spec.description}\n\n${callers}` : callers;
  const decorators = [
    RouteConfig({ access: spec }),
    HttpCode(spec.status ?? 200),
    ApiOperation({ operationId, summary, description, security: securityOf(spec) }),
    ApiExtension('x-roles', roles),
    ApiExtraModels(ProblemDto),
    documentReply(spec),
    ...documentRefusals(spec),
  ];
  if (id) decorators.push(documentId(id));
  if (scope) decorators.push(ApiExtension('x-scope', scope));
  if (spec.command) {
    decorators.push(
      KeyHeader(
        'Any unique text. The same request with the same key takes effect once, and gives the first reply.',
        spec.needsKey,
      ),
    );
  }
  if (takesActAs(spec)) decorators.push(ACT_AS_HEADER);
  return applyDecorators(...decorators);
}
