import { Injectable } from '@nestjs/common';
import { Database } from '../../store/database/database.js';
import { type Launch, Prisma, type Token } from '../../store/database/generated/client.js';
import type { Giver } from './new-token.js';

export type WorkingToken = Pick<Token, 'id' | 'hash' | 'createdAt' | 'expiresAt'>;

@Injectable()
export class TokensStore {
  constructor(private readonly database: Database) {}

  /** Newest first. It is SQL so that it asks `unexpired`, as the commit does. */
  workingOf(playerId: string): Promise<WorkingToken[]> {
    return this.database.query(Prisma.sql`
      SELECT id, hash, created_at AS "createdAt", expires_at AS "expiresAt" FROM $schema.tokens, $schema.service_time() now
       WHERE player_id = ${playerId}::uuid AND $schema.unexpired(expires_at, now) ORDER BY created_at DESC, id DESC`);
  }

  giver(id: string): Promise<Giver> {
    return this.database.run((prisma) =>
      prisma.staffKey.findUniqueOrThrow({ where: { id }, select: { id: true, expiresAt: true } }),
    );
  }

  findLaunch(hash: string): Promise<Launch | null> {
    return this.database.run((prisma) => prisma.launch.findUnique({ where: { hash } }));
  }
}
