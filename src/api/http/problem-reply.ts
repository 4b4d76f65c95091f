import { randomUUID } from 'node:crypto';
import { STATUS_CODES } from 'node:http';
import type { Socket } from 'node:net';
import { type ArgumentsHost, Catch, type ExceptionFilter, HttpException } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { WrongCredential } from '../../core/identity/wrong-credential.js';
import { invalidRequest, PASSING_PROBLEMS, Problem, SlowDown } from '../../core/problems/problem.js';
import { UnavailableError } from '../../core/problems/unavailable-error.js';
import { describeError, type Log } from '../../runtime/log.js';
import { MAX_BODY_BYTES } from './json-body.js';
import type { ProblemDto } from './problem.dto.js';
import { lookAgain, needsSecondLook } from './second-look.js';

export const PROBLEM_TYPE = 'application/problem+json';
export const RETRY_AFTER_SECONDS = 1;

/** The framework's own refusals, told by their status. */
function frameworkProblem(status: number | undefined): Problem | undefined {
  switch (status) {
    case 400:
      return invalidRequest({ pointer: '', detail: 'or the URL is not well formed' });
    case 403:
    case 404:
    case 414:
      return new Problem('not-found', 'There is no such route. They are listed at /docs.');
    case 413:
      return new Problem('too-large', `Send a body of at most ${MAX_BODY_BYTES} bytes.`);
    case 415:
      return new Problem('unsupported-media-type', 'Send the body with Content-Type: application/json.');
    default:
      return status && status < 500
        ? invalidRequest({ pointer: '', detail: 'or a header cannot be used' })
        : undefined;
  }
}

function toProblem(error: unknown, { request }: FastifyReply, log: Log): Problem {
  if (error instanceof Problem) return error;
  if (error instanceof UnavailableError) {
    request.unavailableBecause = error.message;
    return new Problem(
      'unavailable',
      'The service is busy or its database is away. Retry with the same Idempotency-Key.',
    );
  }
  const status =
    error instanceof HttpException ? error.getStatus() : (error as { statusCode?: number }).statusCode;
  const known = frameworkProblem(status);
  if (known) return known;
  log.error({ requestId: request.id, error: describeError(error) }, 'request failed');
  return new Problem('internal-error', 'The service failed. Give its operator the requestId.');
}

function problemBody({ code, status, message, extras }: Problem, requestId: string): string {
  const title = STATUS_CODES[status] ?? 'Error';
  const body: ProblemDto = {
    type: 'about:blank',
    title,
    status,
    code,
    detail: message,
    ...extras,
    requestId,
  };
  return JSON.stringify(body);
}

export function sendProblem(reply: FastifyReply, error: unknown, log: Log): void {
  const problem = toProblem(error, reply, log);
  if (!needsSecondLook(reply.request, problem)) return send(reply, problem);
  lookAgain(reply, problem).then(
    (stands) => stands && send(reply, problem),
    (failure: unknown) => send(reply, toProblem(failure, reply, log)),
  );
}

function send(reply: FastifyReply, problem: Problem): void {
  if (reply.raw.headersSent) return void reply.raw.destroy();
  if (problem.status === 401)
    reply.header(
      'www-authenticate',
      problem instanceof WrongCredential ? 'Bearer error="invalid_token"' : 'Bearer',
    );
  if (PASSING_PROBLEMS.includes(problem.code) && !reply.hasHeader('retry-after'))
    reply.header(
      'retry-after',
      problem instanceof SlowDown ? problem.retryAfterSeconds : RETRY_AFTER_SECONDS,
    );
  reply.removeHeader('content-disposition');
  void reply.status(problem.status).type(PROBLEM_TYPE).send(problemBody(problem, reply.request.id));
}

/** Answers a request that never became one: it was too slow, too large or not HTTP. */
export function answerBrokenRequest(error: NodeJS.ErrnoException, socket: Socket): void {
  let problem = invalidRequest({ pointer: '', detail: 'or the headers are not valid HTTP' });
  if (error.code === 'ERR_HTTP_REQUEST_TIMEOUT')
    problem = new Problem('request-timeout', 'Send the request faster.');
  if (error.code === 'HPE_HEADER_OVERFLOW')
    problem = new Problem('too-large', 'Send at most 16 KiB of URL and headers.');
  if (socket.writable) {
    const body = problemBody(problem, randomUUID());
    const head = [
      `HTTP/1.1 ${problem.status} ${STATUS_CODES[problem.status]}`,
      `content-type: ${PROBLEM_TYPE}`,
      `content-length: ${Buffer.byteLength(body)}`,
      'connection: close',
    ];
    socket.write(`${head.join('\r\n')}\r\n\r\n${body}`);
  }
  socket.destroy();
}

@Catch()
export class ProblemFilter implements ExceptionFilter {
  constructor(private readonly log: Log) {}

  catch(error: unknown, host: ArgumentsHost): void {
    sendProblem(host.switchToHttp().getResponse<FastifyReply>(), error, this.log);
  }
}
