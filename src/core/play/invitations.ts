import { invalidRequest, Problem } from '../problems/problem.js';
import { requireOpen } from './deciding.js';
import type { Session } from './session.js';

export const MAX_INVITED = 100;

/** Each once, in the order of their invitations. The owner needs none. */
export function guestsOf(ownerId: string, playerIds: string[]): string[] {
  const guests = [...new Set(playerIds)].filter((id) => id !== ownerId);
  if (guests.length <= MAX_INVITED) return guests;
  throw invalidRequest({
    pointer: '/invited',
    detail: `would make ${guests.length} guests, and a session may have ${MAX_INVITED}`,
  });
}

/** Refuses what this player can never do in this session, whatever its state. */
export function requireHost({ ownerId, invited }: Session, playerId: string): void {
  if (!invited)
    throw new Problem('forbidden', 'Only a shared session that was opened with `invited` takes invitations.');
  if (ownerId !== playerId) throw new Problem('forbidden', "Only the session's owner may invite. Ask it to.");
}

/**
 * The session with these guests too, or the same session if it has them all. This is no move of the game, so
 * `changedAt` and `turnVersion` stay: it neither disturbs a turn nor puts off a timer.
 */
export function invite(session: Session, playerIds: string[]): Session {
  requireOpen(session);
  const before = session.invited ?? [];
  const invited = guestsOf(session.ownerId, [...before, ...playerIds]);
  return invited.length === before.length ? session : { ...session, invited, version: session.version + 1 };
}
