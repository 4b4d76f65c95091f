import type { Problem, ProblemCode } from './schema.generated.js';

/** The service refused a request, or failed. Tell the cases apart by `code`; `message` is for people. */
export class ProblemError extends Error {
  override readonly name = 'ProblemError';
  readonly code: ProblemCode;
  readonly status: number;

  constructor(readonly problem: Problem) {
    super(problem.detail);
    this.code = problem.code;
    this.status = problem.status;
  }
}

/**
 * No reply came, so a write may or may not have taken effect. If its retry was then turned away unread, that
 * response is the `cause`.
 */
export class ConnectionError extends Error {
  override readonly name = 'ConnectionError';

  constructor(cause: unknown) {
    super('The service cannot be reached.', { cause });
  }
}

export function isProblem(error: unknown, ...codes: ProblemCode[]): error is ProblemError {
  return error instanceof ProblemError && (codes.length === 0 || codes.includes(error.code));
}

/** A proxy in front of the service answers in its own format, so a problem is made up for that. */
function problemOf(body: unknown, { status, statusText }: Response): Problem {
  if (typeof body === 'object' && body !== null && 'code' in body && 'detail' in body) return body as Problem;
  return {
    type: 'about:blank',
    title: statusText,
    status,
    code: status >= 502 && status <= 504 ? 'unavailable' : 'internal-error',
    detail: `The reply was HTTP ${status}, and did not come from the blackjack service.`,
    requestId: '',
  };
}

/** The body of a successful reply. Any other reply throws a `ProblemError`. */
export async function dataOf<Data>(
  call: Promise<{ data?: Data; error?: unknown; response: Response }>,
): Promise<NonNullable<Data>> {
  const { data, error, response } = await call;
  if (!response.ok) throw new ProblemError(problemOf(error, response));
  return data as NonNullable<Data>;
}
