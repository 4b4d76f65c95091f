import { type Answer, MAX_ANSWER_BYTES } from '../outbound/courier.js';
import type { WalletCall } from './wallet-call.js';

const MAX_MESSAGE_LENGTH = 200;
const UTF_8 = new TextDecoder();

export type WalletAnswer =
  | { result: 'done'; balance: number }
  | { result: 'too-little'; balance: number }
  | { result: 'refused'; message: string }
  /** The call may have taken effect. `why` may be shown to a player, and `cause`, which can name a host, to staff. */
  | { result: 'failed'; why: string; cause: string };

export const failure = (why: string, cause = why): WalletAnswer => ({ result: 'failed', why, cause });

function fieldsIn(body: Buffer): Record<string, unknown> | null {
  try {
    return Object(JSON.parse(UTF_8.decode(body))) as Record<string, unknown>;
  } catch {
    return null;
  }
}

/** One line, which PostgreSQL can store and no terminal obeys. */
function plainText(message: string): string {
  const line = message.replace(/[\p{Cc}\p{Cs}\p{Bidi_Control}]+/gu, ' ').trim();
  return [...line].slice(0, MAX_MESSAGE_LENGTH).join('');
}

/** A wallet's answer is input: only what the protocol allows for the call is believed. */
export function readAnswer(type: WalletCall['type'], { status, body }: Answer): WalletAnswer {
  const answered = `answered ${status}`;
  if (status >= 300 && status < 400) return failure(`${answered}, a redirect, which is never followed`);
  if (status !== 200 && !(type === 'debit' && (status === 402 || status === 403))) return failure(answered);
  if (!body) return failure(`${answered} with a body that was cut off or over ${MAX_ANSWER_BYTES} bytes`);
  const fields = fieldsIn(body);
  if (!fields) return failure(`${answered} with a body that is not JSON`);

  const { balance, message } = fields;
  if (status === 403)
    return typeof message === 'string'
      ? { result: 'refused', message: plainText(message) }
      : failure(`${answered} with no "message" that is text`);
  if (typeof balance !== 'number' || !Number.isSafeInteger(balance) || balance < 0)
    return failure(`${answered} with no "balance" that is a whole number of 0 or more`);
  return { result: status === 200 ? 'done' : 'too-little', balance };
}
