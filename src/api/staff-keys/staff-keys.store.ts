import { Injectable } from '@nestjs/common';
import { Database } from '../../store/database/database.js';
import { Prisma, type StaffKey } from '../../store/database/generated/client.js';
import { isUuid } from '../../store/database/ids.js';
import type { BelongingsDto } from './staff-keys.dto.js';

const { sql } = Prisma;

@Injectable()
export class StaffKeysStore {
  constructor(private readonly database: Database) {}

  async find(id: string): Promise<StaffKey | null> {
    return isUuid(id) ? this.database.run((prisma) => prisma.staffKey.findUnique({ where: { id } })) : null;
  }

  newestFirst(beforeId: string | undefined, take: number): Promise<StaffKey[]> {
    return this.database.run((prisma) =>
      prisma.staffKey.findMany({ where: { id: { lt: beforeId } }, orderBy: { id: 'desc' }, take }),
    );
  }

  /** The key, and those that would end with it. */
  family(id: string): Promise<Pick<StaffKey, 'id' | 'scopes' | 'revokedAt'>[]> {
    return this.database.query(sql`
      SELECT id, scopes, revoked_at AS "revokedAt" FROM $schema.staff_keys
       WHERE id IN (SELECT unnest($schema.key_family(${id}::uuid)))`);
  }

  /** What the commit of a revocation counted, and put into its log entry. */
  async counted(logEntryId: string): Promise<BelongingsDto> {
    const { details } = await this.database.run((prisma) =>
      prisma.operatorLogEntry.findUniqueOrThrow({ where: { id: logEntryId } }),
    );
    const { keys, tokens, launches, webhooks, wallets } = details as unknown as BelongingsDto;
    return { keys, tokens, launches, webhooks, wallets };
  }

  async hasOrphanedTokens(): Promise<boolean> {
    const [{ some }] = await this.database.query<{ some: boolean }>(
      sql`SELECT $schema.orphaned_tokens(1) <> '{}' AS "some"`,
    );
    return some;
  }
}
