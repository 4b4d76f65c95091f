import { Injectable } from '@nestjs/common';
import { Database } from '../../store/database/database.js';
import type { Webhook } from '../../store/database/generated/client.js';
import { isUuid } from '../../store/database/ids.js';

@Injectable()
export class WebhooksStore {
  constructor(private readonly database: Database) {}

  count(): Promise<number> {
    return this.database.run((prisma) => prisma.webhook.count());
  }

  async find(id: string): Promise<Webhook | null> {
    return isUuid(id) ? this.database.run((prisma) => prisma.webhook.findUnique({ where: { id } })) : null;
  }

  newestFirst(beforeId: string | undefined, take: number): Promise<Webhook[]> {
    return this.database.run((prisma) =>
      prisma.webhook.findMany({ where: { id: { lt: beforeId } }, orderBy: { id: 'desc' }, take }),
    );
  }
}
