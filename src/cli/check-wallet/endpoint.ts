import { Agent, type Dispatcher, request } from 'undici';
import { MAX_ANSWER_BYTES, whyUnanswered } from '../../api/outbound/courier.js';
import { show } from '../../core/audit/difference.js';
import type { Answer } from './answer.js';
import { Fault, NO_ANSWER, REDIRECT, TOO_BIG, TOO_SLOW } from './findings.js';

/** A late answer is still waited for, this many times the limit, to learn what the call did to the balance. */
const PATIENCE = 3;
/** Short, so that no call is lost to a connection that the wallet is just closing. */
const IDLE_MS = 1000;

function causeOf(error: unknown): string {
  const isPlainHttp = (error as NodeJS.ErrnoException).code === 'ERR_SSL_WRONG_VERSION_NUMBER';
  return isPlainHttp ? 'that port does not speak https' : whyUnanswered(error).trim();
}

async function textOf(to: string, body: Dispatcher.ResponseData['body']): Promise<string> {
  const chunks: Buffer[] = [];
  let bytes = 0;
  for await (const chunk of body as AsyncIterable<Buffer>) {
    if ((bytes += chunk.length) > MAX_ANSWER_BYTES)
      throw new Fault(
        `${to} got an answer of over ${MAX_ANSWER_BYTES / 1024} KB.`,
        'Send only the balance, or a short message.',
        TOO_BIG,
      );
    chunks.push(chunk);
  }
  return new TextDecoder().decode(Buffer.concat(chunks));
}

/** The wallet's URL, called as the service calls it: with no proxy and no redirect, and within its limits. */
export class Endpoint {
  /** Whether a call was left with no answer, and so may still take effect. */
  hasLooseEnd = false;
  private readonly dispatcher: Agent;

  constructor(
    private readonly url: URL,
    private readonly limitMs: number,
  ) {
    this.dispatcher = new Agent({ connect: { timeout: limitMs }, keepAliveTimeout: IDLE_MS });
  }

  async post(to: string, body: string, headers: Record<string, string>): Promise<Answer> {
    const { url, dispatcher, limitMs } = this;
    const signal = AbortSignal.timeout(limitMs * PATIENCE);
    const began = performance.now();
    try {
      const reply = await request(url, { method: 'POST', body, headers, dispatcher, signal });
      const answer = { to, status: reply.statusCode, text: await textOf(to, reply.body) };
      const tookMs = performance.now() - began;
      if (tookMs > limitMs)
        throw this.tooSlow(`${to} was answered after ${Math.ceil(tookMs / 100) / 10} seconds.`);
      if (answer.status < 300 || answer.status >= 400) return answer;
      throw new Fault(
        `${to} got ${answer.status}, to ${show(reply.headers.location)}.`,
        'The service follows no redirect. Give it the final URL, and mind https and a slash at the end.',
        REDIRECT,
      );
    } catch (error) {
      if (error instanceof Fault) throw error;
      if (signal.aborted) {
        this.hasLooseEnd = true;
        throw this.tooSlow(`${to} had no whole answer after ${(limitMs * PATIENCE) / 1000} seconds.`);
      }
      throw new Fault(
        `${to} got no whole answer: ${causeOf(error)}.`,
        "Answer every call. The wallet's own log may say why it did not.",
        NO_ANSWER,
      );
    }
  }

  close(): Promise<void> {
    return this.dispatcher.destroy();
  }

  private tooSlow(seen: string): Fault {
    const fix = `Answer within ${this.limitMs / 1000} seconds. After that the service gives up, and rolls a debit back.`;
    return new Fault(seen, fix, TOO_SLOW);
  }
}
