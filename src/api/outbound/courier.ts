import http from 'node:http';
import https from 'node:https';
import type { LookupFunction } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable, type OnApplicationShutdown } from '@nestjs/common';
import { invalidRequest, type Problem } from '../../core/problems/problem.js';
import { Settings } from '../../runtime/settings.js';
import { faultOfUrl, guardedLookup, NOT_PUBLIC, NotPublicError } from './address-guard.js';
import { type Message, signedHeaders } from './signature.js';

const LOOKUP_MS = 3000;
/** Below the five seconds after which many servers close an idle connection. */
const IDLE_MS = 2000;
export const MAX_ANSWER_BYTES = 64 * 1024;
const MAX_ERROR_LENGTH = 200;

export interface Answer {
  status: number;
  retryAfter?: string;
  /** Null if it was cut off, or longer than `MAX_ANSWER_BYTES`. */
  body: Buffer | null;
}

export class NoAnswerError extends Error {}

/** Why a request got no answer, in few words. */
export function whyUnanswered(error: unknown): string {
  const { message, code } = error as NodeJS.ErrnoException;
  return (message || String(code)).slice(0, MAX_ERROR_LENGTH);
}

/** The only way out of the service to an address that a caller chose. */
@Injectable()
export class Courier implements OnApplicationShutdown {
  private readonly lookup: LookupFunction;
  private readonly agents: Record<string, http.Agent>;

  constructor(private readonly settings: Settings) {
    this.lookup = guardedLookup(settings.webhookAllowedHosts);
    const options = { keepAlive: true, timeout: IDLE_MS, lookup: this.lookup };
    this.agents = { 'http:': new http.Agent(options), 'https:': new https.Agent(options) };
  }

  onApplicationShutdown(): void {
    for (const agent of Object.values(this.agents)) agent.destroy();
  }

  /** The caller throws it only in its decision: a repeat gets its first reply, whatever the name leads to by then. */
  async refusalOf(url: string): Promise<Problem | null> {
    const fault = await this.faultOf(new URL(url));
    return fault ? invalidRequest({ pointer: '/url', detail: fault }) : null;
  }

  /** A name that has no address yet passes, since every connection is checked again. */
  private async faultOf(url: URL): Promise<string | null> {
    const lookUp = (): Promise<string | null> =>
      new Promise((resolve) =>
        this.lookup(url.hostname, {}, (error) =>
          resolve(error instanceof NotPublicError ? NOT_PUBLIC : null),
        ),
      );
    return (
      faultOfUrl(url, this.settings.webhookAllowedHosts) ??
      Promise.race([lookUp(), sleep(LOOKUP_MS, null, { ref: false })])
    );
  }

  /** Gives the answer once it has ended, so a call holds one socket. It follows no redirect. */
  post(url: URL, message: Message, waitMs: number, signal?: AbortSignal): Promise<Answer> {
    return new Promise((resolve, reject) => {
      const fault = faultOfUrl(url, this.settings.webhookAllowedHosts);
      if (fault) return reject(new Error(`the URL ${fault}`));
      const options = {
        method: 'POST',
        agent: this.agents[url.protocol],
        headers: signedHeaders(message),
        signal,
      };
      let heard: Answer | undefined;
      const request = (url.protocol === 'https:' ? https : http).request(url, options, (answer) => {
        const { statusCode, headers } = answer;
        const head: Answer = { status: statusCode as number, retryAfter: headers['retry-after'], body: null };
        const chunks: Buffer[] = [];
        let bytes = 0;
        heard = head;
        answer.on('error', () => {});
        answer.on('data', (chunk: Buffer) =>
          (bytes += chunk.length) > MAX_ANSWER_BYTES ? answer.destroy() : chunks.push(chunk),
        );
        answer.on('end', () => (head.body = bytes > MAX_ANSWER_BYTES ? null : Buffer.concat(chunks)));
      });
      const late = (): Error => new NoAnswerError(`no answer in ${waitMs / 1000} seconds`);
      const timer = setTimeout(() => request.destroy(late()), waitMs);
      const end = (error?: Error): void => {
        clearTimeout(timer);
        return heard ? resolve(heard) : reject(error ?? new Error('the connection closed without an answer'));
      };
      request.on('error', end).on('close', () => end());
      request.end(message.body);
    });
  }
}
