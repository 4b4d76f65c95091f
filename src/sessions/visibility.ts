import type { Caller } from '../http/caller.js';

export interface SessionAccess {
  ownerId: string;
  shared: boolean;
  sandbox: boolean;
}

/** Staff see every session. A player sees its own, and the shared ones of its kind. */
export function canSee(caller: Caller, session: SessionAccess): boolean {
  if (caller.role !== 'player') return true;
  return session.shared ? session.sandbox === caller.sandbox : session.ownerId === caller.id;
}
