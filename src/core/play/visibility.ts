import { arePlayChips, type Chips, currencyOf } from '../books/chips.js';
import { Problem } from '../problems/problem.js';
import type { Table } from './circumstances.js';

/** What decides where a player belongs. Neither ever changes. */
export interface Belonging {
  chips: Chips;
  brand: string | null;
}

export type Viewer = ({ role: 'player'; id: string } & Belonging) | { role: 'staff' };

/** A session has its owner's chips and brand. */
export interface SessionAccess extends Belonging {
  ownerId: string;
  shared: boolean;
  /** Only if it is by invitation: the guests' ids. The list only grows. */
  invited?: string[];
}

/** Whether the table is for the player's brand and currency. Play chips may try any currency's. */
export function serves(table: Pick<Table, 'currency' | 'brand'>, { chips, brand }: Belonging): boolean {
  if (table.brand !== null && table.brand !== brand) return false;
  return arePlayChips(chips) || table.currency === currencyOf(chips);
}

/** Staff see every session. A player sees its own, and the shared ones of its chips and brand that let it in. */
export function canSee(viewer: Viewer, session: SessionAccess): boolean {
  if (viewer.role !== 'player') return true;
  if (session.ownerId === viewer.id) return true;
  if (!session.shared || session.invited?.includes(viewer.id) === false) return false;
  return session.chips === viewer.chips && session.brand === viewer.brand;
}

export const noSuchSession = (): Problem =>
  new Problem(
    'not-found',
    'There is no such session, or it is not yours to see. Check the id. For `current`, open a session first.',
  );

export function visibleTo<Seen extends SessionAccess>(viewer: Viewer, session: Seen | null): Seen {
  if (!session || !canSee(viewer, session)) throw noSuchSession();
  return session;
}
