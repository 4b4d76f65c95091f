export const PROBLEM_STATUS = {
  'invalid-request': 400,
  unauthorized: 401,
  forbidden: 403,
  'player-restricted': 403,
  'table-not-offered': 403,
  'wallet-refused': 403,
  'not-found': 404,
  'method-not-allowed': 405,
  'request-timeout': 408,
  'illegal-action': 409,
  'not-your-turn': 409,
  'no-round': 409,
  'round-in-progress': 409,
  'session-closed': 409,
  'table-retired': 409,
  'table-paused': 409,
  'seat-taken': 409,
  'too-many-seats': 409,
  'stale-version': 409,
  'already-exists': 409,
  'too-many-sessions': 409,
  'too-many-restrictions': 409,
  'limit-left-out': 409,
  'reality-check-due': 409,
  'player-erased': 409,
  'not-erasable': 409,
  'no-refill': 409,
  'too-many-webhooks': 409,
  'too-many-wallets': 409,
  'has-wallet': 409,
  'not-owed': 409,
  'tournament-not-open': 409,
  'tournament-full': 409,
  'tournament-under-way': 409,
  'not-sealed': 409,
  'round-damaged': 409,
  'journal-forked': 409,
  'too-large': 413,
  'unsupported-media-type': 415,
  'insufficient-funds': 422,
  'bet-out-of-limits': 422,
  'balance-limit': 422,
  'limit-reached': 422,
  'table-beatable': 422,
  'idempotency-key-reused': 422,
  'rate-limited': 429,
  'internal-error': 500,
  unavailable: 503,
  'wallet-unavailable': 503,
} as const;

export type ProblemCode = keyof typeof PROBLEM_STATUS;

/** The same request will soon succeed. */
export const PASSING_PROBLEMS: ProblemCode[] = [
  'rate-limited',
  'unavailable',
  'wallet-unavailable',
  'not-sealed',
];

export interface FieldError {
  pointer: string;
  detail: string;
}

interface ProblemExtras {
  errors?: FieldError[];
  legalActions?: string[];
  scope?: string;
  message?: string;
  until?: string | null;
  limit?: string;
  remaining?: number;
  resetsAt?: string;
  minutes?: number;
  wagered?: number;
  net?: number;
  balance?: number;
  winPerRound?: number;
  needed?: number;
  inWallet?: boolean;
  startsAt?: string;
  endedAt?: string;
  maxBalance?: number;
  minBet?: number;
  maxBet?: number;
  betStep?: number;
  maxSideBet?: number;
  maxInsurance?: number;
}

const MAX_ERRORS_SHOWN = 20;

/** An expected refusal. Any other error that reaches a client is a bug or an outage. */
export class Problem extends Error {
  constructor(
    readonly code: ProblemCode,
    detail: string,
    readonly extras: ProblemExtras = {},
  ) {
    super(detail);
  }

  get status(): number {
    return PROBLEM_STATUS[this.code];
  }
}

/** Of a rate so low that the usual second would be too soon. */
export class SlowDown extends Problem {
  constructor(
    detail: string,
    readonly retryAfterSeconds: number,
  ) {
    super('rate-limited', detail);
  }
}

export function invalidRequest(...all: FieldError[]): Problem {
  const errors = all.slice(0, MAX_ERRORS_SHOWN);
  const list = errors.map(({ pointer, detail }) => `${pointer || 'the body'} ${detail}`).join('; ');
  return new Problem('invalid-request', `Correct the request: ${list}.`, { errors });
}

export function unlessMissing(error: unknown): null {
  if (error instanceof Problem && error.code === 'not-found') return null;
  throw error;
}

export function notFound(noun: string): Problem {
  return new Problem('not-found', `There is no such ${noun}, or it is not yours to see. Check the id.`);
}
