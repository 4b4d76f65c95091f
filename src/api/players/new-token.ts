import { newId } from '../../store/database/ids.js';
import type { Write } from '../../store/writes/write.js';
import { newCredential } from '../access/credentials.js';
import type { TokenDto } from './tokens.dto.js';

const MAX_LIVE_TOKENS = 20;

/** The named key that gives a token or a launch code. */
export interface Giver {
  id: string;
  expiresAt: Date | null;
}

/** Nothing outlives its giver, or whoever held a key for a day could act as any player for good. */
export const endOfLife = (giver: Giver | null, asked: number): number =>
  Math.min(asked, giver?.expiresAt?.getTime() ?? Infinity);

/** How to store a new token, and what to show once. */
export function newToken(
  playerId: string,
  giver: Giver | null,
  now: number,
  seconds = Infinity,
): { write: Write; shown: TokenDto } {
  const [id, { secret, hash }] = [newId(), newCredential('token')];
  const end = endOfLife(giver, now + seconds * 1000);
  const expiresAt = end === Infinity ? null : new Date(end).toISOString();
  const madeBy = giver?.id ?? null;
  return {
    write: { kind: 'create-token', id, hash, playerId, expiresAt, madeBy, maxLive: MAX_LIVE_TOKENS },
    shown: { id, token: secret, expiresAt },
  };
}
