import { type BlackjackClient, dataOf, type Routes } from 'blackjack-service/client';
import type { FetchOptions } from 'openapi-fetch';
import { Money } from '../../words/money.js';

type Method = 'post' | 'patch' | 'delete';
type Values = Record<string, unknown>;

/** A request as plain data, so that it can be stored and sent again. */
export interface Write {
  method: Method;
  path: keyof Routes;
  params?: { path?: Record<string, string>; query?: Values };
  body?: Values;
  /** What its amounts count. It is not sent, but lets them be shown after a reload. */
  currency?: string;
}

export interface Answer {
  key: string;
  write: Write;
  reply: unknown;
  /** The service had the key already, and gave its first reply. */
  replayed: boolean;
}

/** Holds the request against its route's types. */
export function write<Verb extends Method, Path extends keyof Routes>(
  method: Verb,
  path: Path,
  request: Pick<FetchOptions<Routes[Path][Verb]>, 'params' | 'body'>,
  money?: Money,
): Write {
  return { method, path, ...request, currency: money?.currency ?? undefined } as Write;
}

export const moneyOf = (write: Write): Money => new Money(write);

export async function send({ api }: BlackjackClient, key: string, write: Write): Promise<Answer> {
  const { method, path, params, body } = write;
  const request = api.request as (
    method: Method,
    path: string,
    init: object,
  ) => Promise<{ data?: unknown; response: Response }>;
  const call = request(method, path, { params, body, headers: { 'Idempotency-Key': key } });
  const reply = await dataOf(call);
  return { key, write, reply, replayed: (await call).response.headers.has('idempotent-replayed') };
}

/** What was asked, wherever the route carries it. */
export const valuesOf = ({ params, body }: Write): Values => ({ ...params?.query, ...body });

export const subjectOf = ({ params }: Write): string => params?.path?.id ?? '';

export const isTransfer = ({ path }: Write): boolean => path === '/v1/players/{id}/transfers';

const isEqual = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b);

export const isIdentical = (a: Write, b: Write): boolean => isEqual(a, b);

export const haveOneTarget = (a: Write, b: Write): boolean =>
  a.method === b.method && a.path === b.path && isEqual(a.params?.path, b.params?.path);

/** Whether somebody who sends both means one thing. A retry may word its reason otherwise, or leave out its reference. */
export function meanTheSame(a: Write, b: Write): boolean {
  const [one, other] = [valuesOf(a), valuesOf(b)];
  const aside = { reason: undefined, ...(!(one.reference && other.reference) && { reference: undefined }) };
  return haveOneTarget(a, b) && isEqual({ ...one, ...aside }, { ...other, ...aside });
}
