import {
  ConnectionError,
  isProblem,
  type Problem,
  type ProblemCode,
  ProblemError,
} from 'blackjack-service/client';
import { chips, localTime } from './numbers.js';

/** Where the service's own `detail` speaks to a programmer. */
const PLAIN_WORDS: Partial<Record<ProblemCode, string>> = {
  unauthorized: 'The service does not accept this token or key. Check it, or sign in again.',
  'not-found': 'There is nothing at this link, or it belongs to someone else.',
  'stale-version': 'The table moved on before your move arrived. Look again.',
  'not-your-turn': 'It is not your turn.',
  'no-round': 'The round ended before your move arrived.',
  'session-closed': 'This game has ended. Choose a table to play on.',
  'table-paused': 'This table is paused. Try again later, or choose another.',
  'table-not-offered': 'This table is for play chips only. Choose another.',
  'no-refill': 'A refill is for when your play chips are gone. Finish any hand that you have under way.',
  'rate-limited': 'That was too fast for the service. Wait a moment and try again.',
  unavailable: 'The service is unavailable just now. Try again in a moment.',
  'wallet-unavailable':
    'Your money cannot be reached just now, so nothing was staked. Try again in a moment.',
  'internal-error': 'Something went wrong in the service. Try again.',
};

const LIMIT_WORDS: Record<string, string> = {
  maxStake: 'stake limit',
  dailyLoss: 'daily loss limit',
  weeklyLoss: 'weekly loss limit',
  monthlyLoss: 'monthly loss limit',
};

function limitText({ limit = '', remaining = 0, resetsAt }: Problem): string {
  if (limit === 'maxOpenRounds') return 'Finish one of your other rounds first.';
  const until = resetsAt ? ` until ${localTime(resetsAt)}` : '';
  if (limit === 'minRoundSeconds') return `Your next round must wait${until}.`;
  return `Your ${LIMIT_WORDS[limit]} leaves ${chips(remaining)} to bet${until}.`;
}

/** The service writes 50000. Digits that are part of an id, a time or a fraction are left alone. */
function withSeparators(detail: string): string {
  return detail.replace(/(?<=^|\s)[1-9]\d{3,14}(?=[.,:;]?(\s|$))/g, (digits) => chips(Number(digits)));
}

export function errorText(error: unknown): string {
  if (error instanceof ConnectionError)
    return 'The service cannot be reached. Check your connection and try again.';
  if (error instanceof ProblemError && error.code === 'limit-reached') return limitText(error.problem);
  if (error instanceof ProblemError && error.code === 'player-restricted') {
    const { until } = error.problem;
    return `Your account is closed to play${until ? ` until ${localTime(until)}` : ''}.`;
  }
  if (error instanceof ProblemError && error.code === 'wallet-refused')
    return `Your wallet refused the stake. ${error.problem.message ?? ''}`;
  // The detail ends with when it starts or ended, and then advice for a program.
  if (error instanceof ProblemError && error.code === 'tournament-not-open')
    return error.message.replace(/(\d\S+Z)\..*/, (_, time: string) => `${localTime(time)}.`);
  if (isProblem(error)) return PLAIN_WORDS[error.code] ?? withSeparators(error.message);
  return error instanceof Error ? error.message : 'Something went wrong. Try again.';
}
