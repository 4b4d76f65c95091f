import { hash } from 'node:crypto';
import { DAY_MS } from '../../core/books/durations.js';
import { type Caller, OPERATOR_ID } from '../../core/identity/caller.js';

export const KEY_LIFETIME_MS = DAY_MS;

/** Who asks for a command, and what tells a repeat of it. */
export interface CommandRequest<Who extends Caller = Caller> {
  caller: Who;
  key?: string;
  /** The method, the route and the values in its path. */
  route: string;
  requestId?: string;
}

/** What a key keeps of its command's outcome. */
export interface KeptReply {
  fingerprint: string;
  balance: number | null;
  allowance: number | null;
  sequence: number | null;
  reply: string | null;
}

const hash128 = (text: string): string => hash('sha256', text).slice(0, 32);

export function keyIdOf(callerId: string, key: string): string {
  return hash128(`${callerId} ${key}`);
}

/** Undefined if the request has no key. */
export function keyIdIn({ caller, key }: CommandRequest, keySpace?: string): string | undefined {
  if (key === undefined) return undefined;
  return keyIdOf(keySpace ?? (caller.role === 'player' ? caller.id : OPERATOR_ID), key);
}

/** A DTO lists its fields in a fixed order and spelling, so bodies that mean the same give the same fingerprint. */
export function fingerprintOf(
  { route, caller }: CommandRequest,
  dto: object | undefined,
  forCallerAlone = false,
): string {
  // A retry that words its reason otherwise is still a retry, and must not be told to send a new key.
  const asked = dto && 'reason' in dto ? { ...dto, reason: undefined } : dto;
  return hash128(`${route} ${JSON.stringify(asked)}${forCallerAlone ? caller.id : ''}`);
}
