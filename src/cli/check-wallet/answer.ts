import { clip } from '../../core/audit/difference.js';
import { Fault } from './findings.js';

export interface Answer {
  /** The call, in words that can begin a sentence. */
  to: string;
  status: number;
  text: string;
}

const SHAPE = 'shape of an answer';
const MAX_QUOTED = 160;

function fieldOf({ text }: Answer, name: string): unknown {
  try {
    return (JSON.parse(text) as Record<string, unknown>)[name];
  } catch {
    return undefined;
  }
}

export const quote = ({ status, text }: Answer): string =>
  `${status} ${clip(text.replace(/\s+/g, ' ').trim(), MAX_QUOTED) || 'with no body'}`;

/** Whether the service would take it for a yes. */
export const isAccepted = (answer: Answer): boolean =>
  answer.status === 200 && typeof fieldOf(answer, 'balance') === 'number';

/** A balance below zero passes here, so that the check that caused it can name the cause. */
export function balanceIn(answer: Answer): number {
  const balance = fieldOf(answer, 'balance');
  if (Number.isSafeInteger(balance)) return balance as number;
  throw new Fault(
    `${answer.to} got ${quote(answer)}.`,
    'With 200 and 402, send JSON such as {"balance": 1250}: a whole number of the smallest unit, from 0 to 2^53-1, in no quotes.',
    SHAPE,
  );
}

/** Requires one of these statuses, with the body that belongs to it. */
export function expectStatus(answer: Answer, statuses: number[], when = ''): void {
  const { to, status } = answer;
  if (!statuses.includes(status)) {
    const seen = `${to}${when && ` ${when}`} got ${quote(answer)}, not ${statuses.join(' or ')}.`;
    throw status > 200 && status < 300
      ? new Fault(seen, 'Answer a success with exactly 200. No other status counts.', SHAPE)
      : new Fault(seen);
  }
  if (status !== 403) balanceIn(answer);
  else if (typeof fieldOf(answer, 'message') !== 'string')
    throw new Fault(
      `${to} got ${quote(answer)}.`,
      'With 403, send JSON such as {"message": "Why not"}.',
      SHAPE,
    );
}
