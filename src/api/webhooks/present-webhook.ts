import type { Webhook } from '../../store/database/generated/client.js';
import { isoOrNull } from '../http/time.js';
import type { WebhookDto } from './webhooks.dto.js';

export function presentWebhook(row: Webhook, journalSize: number): WebhookDto {
  const { id, url, types, failures, lastError } = row;
  const next = Number(row.nextIndex);
  return {
    id,
    url,
    types,
    next,
    lag: Math.max(0, journalSize - next),
    failures,
    failingSince: isoOrNull(row.failingSince),
    lastError,
    lastErrorAt: isoOrNull(row.lastErrorAt),
    lastDeliveredAt: isoOrNull(row.lastDeliveredAt),
    disabledAt: isoOrNull(row.disabledAt),
    createdAt: row.createdAt.toISOString(),
  };
}
