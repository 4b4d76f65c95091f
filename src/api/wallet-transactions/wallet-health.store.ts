import { Injectable } from '@nestjs/common';
import { type Chips, currencyOf } from '../../core/books/chips.js';
import { Database } from '../../store/database/database.js';
import { Prisma } from '../../store/database/generated/client.js';
import { leadsWith } from '../../store/database/index-order.js';
import { isoOrNull } from '../http/time.js';
import { RECENT_TRANSACTIONS, type WalletHealthDto } from './wallet-health.dto.js';

const { sql } = Prisma;
const IS_OWED = sql`state = 'pending' AND type <> 'debit'`;
const NEWEST_FIRST = sql`ORDER BY wallet_id DESC, created_at DESC, id DESC`;

interface Owed {
  chips: Chips;
  transactions: number;
  failing: number;
  amount: bigint;
  since: Date;
}

@Injectable()
export class WalletHealthStore {
  constructor(private readonly database: Database) {}

  async of(walletId: string): Promise<WalletHealthDto> {
    const itsRows = sql`$schema.wallet_transactions t WHERE ${leadsWith(sql`t.wallet_id`, sql`${walletId}`)}`;
    const owed = await this.database.query<Owed>(sql`
      SELECT (SELECT chips FROM $schema.accounts a WHERE a.id = t.player_id), count(*)::int AS transactions,
             count(last_error)::int AS failing, sum(amount)::bigint AS amount, min(created_at) AS since
        FROM ${itsRows} AND ${IS_OWED} GROUP BY 1 ORDER BY 1`);
    const [latest] = await this.database.query<{ error: string | null; confirmedAt: Date | null }>(sql`
      SELECT (SELECT last_error FROM ${itsRows} AND ${IS_OWED} AND last_error IS NOT NULL ${NEWEST_FIRST} LIMIT 1) AS error,
             (SELECT max(ended_at) FROM (SELECT * FROM ${itsRows} ${NEWEST_FIRST} LIMIT ${RECENT_TRANSACTIONS}) recent
               WHERE state = 'done' AND NOT by_hand) AS "confirmedAt"`);
    return {
      owed: owed.map(({ chips, amount, since, ...counts }) => ({
        currency: currencyOf(chips),
        ...counts,
        amount: Number(amount),
        since: since.toISOString(),
      })),
      lastError: latest.error,
      lastConfirmedAt: isoOrNull(latest.confirmedAt),
    };
  }
}
