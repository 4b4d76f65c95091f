import { Injectable } from '@nestjs/common';
import { Database } from '../../store/database/database.js';
import type { Currency } from '../../store/database/generated/client.js';
import type { CurrencyDto } from './currencies.dto.js';

const present = (row: Currency): CurrencyDto => ({ ...row, createdAt: row.createdAt.toISOString() });

@Injectable()
export class CurrenciesStore {
  constructor(private readonly database: Database) {}

  async find(code: string): Promise<CurrencyDto | null> {
    const row = await this.database.run((prisma) => prisma.currency.findUnique({ where: { code } }));
    return row && present(row);
  }

  async newestFirst(after?: Pick<Currency, 'createdAt' | 'code'>, take?: number): Promise<CurrencyDto[]> {
    const OR = after && [
      { createdAt: { lt: after.createdAt } },
      { createdAt: after.createdAt, code: { gt: after.code } },
    ];
    const rows = await this.database.run((prisma) =>
      prisma.currency.findMany({ where: { OR }, orderBy: [{ createdAt: 'desc' }, { code: 'asc' }], take }),
    );
    return rows.map(present);
  }
}
