import type { StaffKey } from '../../store/database/generated/client.js';
import type { StaffKeyDto } from './staff-keys.dto.js';

const iso = (time: Date | null): string | null => time?.toISOString() ?? null;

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
    expiresAt: iso(expiresAt),
    revokedAt: iso(revokedAt),
    lastUsedAt: iso(lastUsedAt),
  };
}
