import type { StaffKey } from '../../store/database/generated/client.js';
import { isoOrNull } from '../http/time.js';
import type { StaffKeyDto } from './staff-keys.dto.js';

export function presentKey({
  id,
  name,
  scopes,
  createdAt,
  expiresAt,
  revokedAt,
  lastUsedAt,
}: StaffKey): StaffKeyDto {
  return {
    id,
    name,
    scopes,
    createdAt: createdAt.toISOString(),
    expiresAt: isoOrNull(expiresAt),
    revokedAt: isoOrNull(revokedAt),
    lastUsedAt: isoOrNull(lastUsedAt),
  };
}
