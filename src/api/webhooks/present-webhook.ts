import type { Webhook } from '../../store/database/generated/client.js';
import type { WebhookDto } from './webhooks.dto.js';

const iso = (time: Date | null): string | null => time?.toISOString() ?? null;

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
    failingSince: iso(row.failingSince),
    lastError,
    lastErrorAt: iso(row.lastErrorAt),
    lastDeliveredAt: iso(row.lastDeliveredAt),
    disabledAt: iso(row.disabledAt),
    createdAt: row.createdAt.toISOString(),
  };
}
