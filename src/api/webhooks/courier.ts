import { createHmac, randomBytes } from 'node:crypto';
import http from 'node:http';
import https from 'node:https';
import type { LookupFunction } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable, type OnApplicationShutdown } from '@nestjs/common';
import { Settings } from '../../runtime/settings.js';
import { faultOfUrl, guardedLookup, NOT_PUBLIC, NotPublicError } from './address-guard.js';

export const ANSWER_SECONDS = 15;
const LOOKUP_MS = 3000;
/** Below the five seconds after which many servers close an idle connection. */
const IDLE_MS = 2000;
const MAX_ANSWER_BYTES = 64 * 1024;
const SECRET_PREFIX = 'whsec_';

export const newSecret = (): string => SECRET_PREFIX + randomBytes(32).toString('base64');

export interface Message {
  id: string;
  body: string;
  secrets: string[];
}

export interface Answer {
  status: number;
  retryAfter?: string;
}

/** As Standard Webhooks specifies. */
function headersOf({ id, body, secrets }: Message): http.OutgoingHttpHeaders {
  const timestamp = Math.floor(Date.now() / 1000);
  const signatures = secrets.map((secret) => {
    const key = Buffer.from(secret.slice(SECRET_PREFIX.length), 'base64');
    return `v1,${createHmac('sha256', key).update(`${id}.${timestamp}.${body}`).digest('base64')}`;
  });
  return {
    'content-type': 'application/json',
    'user-agent': 'blackjack-service',
    'webhook-id': id,
    'webhook-timestamp': timestamp,
    'webhook-signature': signatures.join(' '),
  };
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

  /** A name that has no address yet passes, since every connection is checked again. */
  async faultOf(url: URL): Promise<string | null> {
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

  /** Gives the answer once it has ended, so a webhook holds one socket. It follows no redirect. */
  post(url: URL, message: Message, signal: AbortSignal): Promise<Answer> {
    return new Promise((resolve, reject) => {
      const fault = faultOfUrl(url, this.settings.webhookAllowedHosts);
      if (fault) return reject(new Error(`the URL ${fault}`));
      const options = {
        method: 'POST',
        agent: this.agents[url.protocol],
        headers: headersOf(message),
        signal,
      };
      let heard: Answer | undefined;
      const request = (url.protocol === 'https:' ? https : http).request(url, options, (answer) => {
        heard = { status: answer.statusCode as number, retryAfter: answer.headers['retry-after'] };
        let bytes = 0;
        answer.on('error', () => {});
        answer.on('data', ({ length }: Buffer) => (bytes += length) > MAX_ANSWER_BYTES && answer.destroy());
      });
      const late = new Error(`no answer in ${ANSWER_SECONDS} seconds`);
      const timer = setTimeout(() => request.destroy(late), ANSWER_SECONDS * 1000);
      const end = (error = new Error('the connection closed without an answer')): void => {
        clearTimeout(timer);
        return heard ? resolve(heard) : reject(error);
      };
      request.on('error', end).on('close', () => end());
      request.end(message.body);
    });
  }
}
