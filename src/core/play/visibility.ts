import type { Chips } from '../books/chips.js';
import { notFound } from '../problems/problem.js';

export type Viewer = { role: 'player'; id: string; chips: Chips } | { role: 'staff' };

export interface SessionAccess {
  ownerId: string;
  shared: boolean;
  chips: Chips;
}

/** Staff see every session. A player sees its own, and the shared ones of its kind. */
export function canSee(viewer: Viewer, session: SessionAccess): boolean {
  if (viewer.role !== 'player') return true;
  return session.shared ? session.chips === viewer.chips : session.ownerId === viewer.id;
}

export function visibleTo<Seen extends SessionAccess>(viewer: Viewer, session: Seen | null): Seen {
  if (!session || !canSee(viewer, session)) throw notFound('session');
  return session;
}
