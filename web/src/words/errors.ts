import { ConnectionError, isProblem, type ProblemCode } from 'blackjack-service/client';

/** Where the service's own `detail` speaks to a programmer. */
const PLAIN_WORDS: Partial<Record<ProblemCode, string>> = {
  unauthorized: 'The service does not accept this token or key. Check it, or sign in again.',
  'not-found': 'There is nothing at this link, or it belongs to someone else.',
  'stale-version': 'The table moved on before your move arrived. Look again.',
  'not-your-turn': 'It is not your turn.',
  'no-round': 'The round ended before your move arrived.',
  'session-closed': 'This game has ended. Choose a table to play on.',
  'rate-limited': 'That was too fast for the service. Wait a moment and try again.',
  unavailable: 'The service is unavailable just now. Try again in a moment.',
  'internal-error': 'Something went wrong in the service. Try again.',
};

export function errorText(error: unknown): string {
  if (error instanceof ConnectionError)
    return 'The service cannot be reached. Check your connection and try again.';
  if (isProblem(error)) return PLAIN_WORDS[error.code] ?? error.message;
  return error instanceof Error ? error.message : 'Something went wrong. Try again.';
}
