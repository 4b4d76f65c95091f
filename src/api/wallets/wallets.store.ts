import { Injectable } from '@nestjs/common';
import { Database } from '../../store/database/database.js';
import type { Wallet } from '../../store/database/generated/client.js';

@Injectable()
export class WalletsStore {
  constructor(private readonly database: Database) {}

  count(): Promise<number> {
    return this.database.run((prisma) => prisma.wallet.count());
  }

  find(id: string): Promise<Wallet | null> {
    return this.database.run((prisma) => prisma.wallet.findUnique({ where: { id } }));
  }

  newestFirst(after: Pick<Wallet, 'createdAt' | 'id'> | undefined, take: number): Promise<Wallet[]> {
    const where = after && {
      OR: [{ createdAt: { lt: after.createdAt } }, { createdAt: after.createdAt, id: { gt: after.id } }],
    };
    return this.database.run((prisma) =>
      prisma.wallet.findMany({ where, orderBy: [{ createdAt: 'desc' }, { id: 'asc' }], take }),
    );
  }

  /** How many of a player's transactions are pending. */
  countPending(walletId: string, playerId: string): Promise<number> {
    const where = { walletId, playerId, state: 'pending' };
    return this.database.run((prisma) => prisma.walletTransaction.count({ where }));
  }
}
