import { newId } from '../../store/database/ids.js';
import type { Change } from '../../store/writes/change.js';
import { newCredential } from '../access/credentials.js';
import type { TokenDto } from './tokens.dto.js';

const MAX_LIVE_TOKENS = 20;

/** What to store of a new token, and what to show once. Without `seconds` it never expires. */
export function newToken(
  playerId: string,
  now: number,
  seconds?: number,
): { row: Change['newToken']; shown: TokenDto } {
  const [id, { secret, hash }] = [newId(), newCredential('token')];
  const expiresAt = seconds ? new Date(now + seconds * 1000).toISOString() : null;
  return {
    row: { id, hash, playerId, expiresAt, maxLive: MAX_LIVE_TOKENS },
    shown: { id, token: secret, expiresAt },
  };
}
