import { ConnectionError, isProblem, type Problem, type ProblemCode } from 'blackjack-service/client';
import { fieldLabel, withLabels } from './field-labels.js';
import { isTextKey, t } from './language.js';
import { Money } from './money.js';
import { localTime, numberText } from './numbers.js';

let readerIsStaff = false;

/** Staff read the service's own `detail`. A player never does, since it is in English and speaks to a programmer. */
export function wordErrorsFor(reader: 'staff' | 'player'): void {
  readerIsStaff = reader === 'staff';
}

/** Whose `detail` tells staff no more than the player's words do. */
const SAME_FOR_STAFF: ProblemCode[] = [
  'unauthorized',
  'not-found',
  'session-closed',
  'stale-version',
  'rate-limited',
  'unavailable',
  'internal-error',
];

// Browsers give these no class of their own, so the wording of each is all there is to go by.
const MISSING_CODE = /dynamically imported module|importing a module script|unable to preload/i;
const BROKEN_CONNECTION = /failed to fetch|network ?error|load failed|input stream/i;
const NOT_FOR_PEOPLE = [TypeError, RangeError, SyntaxError, ReferenceError, DOMException];

/** Whether a part of the pages that is fetched on demand did not come. */
export const isMissingCode = (error: unknown): boolean =>
  error instanceof Error && !isProblem(error) && MISSING_CODE.test(error.message);

export const restrictionText = (until?: string | null): string =>
  until ? t('errors.restrictedUntil', { time: localTime(until) }) : t('errors.player-restricted');

function limitText({ limit, remaining = 0, resetsAt }: Problem, money: Money): string {
  const values = { limit, remaining: money.text(remaining), time: resetsAt && localTime(resetsAt) };
  if (limit === 'maxOpenRounds') return t('errors.tooManyRounds');
  if (limit === 'minRoundSeconds') return t('errors.roundMustWait', values);
  return t(limit === 'maxStake' ? 'errors.stakeLimit' : 'errors.limit-reached', values);
}

function betText(problem: Problem, money: Money): string {
  const { minBet = 0, maxBet = 0, betStep = 0, maxSideBet, maxInsurance } = problem;
  if (maxInsurance !== undefined) return t('errors.insuranceLimit', { most: money.text(maxInsurance) });
  const limits = { minBet: money.text(minBet), maxBet: money.text(maxBet), betStep: money.text(betStep) };
  const sideBet = maxSideBet ? ` ${t('errors.sideBetLimit', { most: money.text(maxSideBet) })}` : '';
  return t('errors.bet-out-of-limits', limits) + sideBet;
}

function playerText(problem: Problem, money: Money): string {
  const { code, startsAt, endedAt, minutes = 0, wagered = 0, net = 0, needed = 0, balance = 0 } = problem;
  const key = `errors.${code}`;
  switch (code) {
    case 'invalid-request':
      return t('errors.invalid-request', { field: problem.errors?.[0]?.pointer.split('/')[1] ?? '' });
    case 'player-restricted':
      return restrictionText(problem.until);
    case 'wallet-refused':
      return t('errors.wallet-refused', { message: problem.message ?? '' }).trim();
    case 'limit-reached':
      return limitText(problem, money);
    case 'bet-out-of-limits':
      return betText(problem, money);
    case 'insufficient-funds': {
      const amounts = { needed: money.text(needed), balance: money.text(balance) };
      return t(problem.inWallet ? 'errors.tooLittleInWallet' : 'errors.insufficient-funds', amounts);
    }
    case 'reality-check-due':
      return t('errors.reality-check-due', { minutes, wagered: money.text(wagered), net: money.signed(net) });
    case 'tournament-not-open':
      if (startsAt) return t('errors.tournamentStarts', { time: localTime(startsAt) });
      if (endedAt) return t('errors.tournamentEnded', { time: localTime(endedAt) });
  }
  // The codes with no text are those that only staff, or a program of one's own, can meet.
  return t(isTextKey(key) ? key : 'errors.unknown');
}

/** The service writes 50000. Digits that are part of an id, a time or a fraction are left alone. */
function withSeparators(detail: string): string {
  return detail.replace(/(?<=^|\s)[1-9]\d{3,14}(?=[.,:;]?(\s|$))/g, (digits) => numberText(Number(digits)));
}

function staffText({ errors, detail }: Problem): string {
  const faults = errors?.map((fault) => `${fieldLabel(fault.pointer)} ${fault.detail}.`);
  return withSeparators(withLabels(faults?.join(' ') ?? detail));
}

/** `money` is what the refused request was about. */
export function errorText(error: unknown, money = new Money()): string {
  if (isProblem(error)) {
    const showsDetail = readerIsStaff && !SAME_FOR_STAFF.includes(error.code);
    return showsDetail ? staffText(error.problem) : playerText(error.problem, money);
  }
  if (error instanceof ConnectionError) return t('errors.unreachable');
  if (isMissingCode(error)) return t('errors.missingCode');
  if (!(error instanceof Error)) return t('errors.unknown');
  if (!NOT_FOR_PEOPLE.some((kind) => error instanceof kind)) return error.message;
  return t(BROKEN_CONNECTION.test(error.message) ? 'errors.unreachable' : 'errors.unknown');
}
