import { newId } from '../../store/database/ids.js';
import type { Write } from '../../store/writes/write.js';
import { newCredential } from '../access/credentials.js';
import type { TokenDto } from './tokens.dto.js';

const MAX_LIVE_TOKENS = 20;

/** How to store a new token, and what to show once. Without `seconds` it never expires. */
export function newToken(
  playerId: string,
  madeBy: string | null,
  now: number,
  seconds?: number,
): { write: Write; shown: TokenDto } {
  const [id, { secret, hash }] = [newId(), newCredential('token')];
  const expiresAt = seconds ? new Date(now + seconds * 1000).toISOString() : null;
  return {
    write: { kind: 'create-token', id, hash, playerId, expiresAt, madeBy, maxLive: MAX_LIVE_TOKENS },
    shown: { id, token: secret, expiresAt },
  };
}
