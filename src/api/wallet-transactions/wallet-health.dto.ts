import { ApiSchema } from '@nestjs/swagger';
import { Currency } from '../currencies/currencies.dto.js';
import { Chips, Nested, Text, Time, Whole } from '../http/reply-fields.js';

const nullable = true;
export const RECENT_TRANSACTIONS = 1000;

@ApiSchema({ name: 'WalletDebts' })
export class WalletDebtsDto {
  @Currency() currency!: string | null;
  @Whole('Pending credits and rollbacks.') transactions!: number;
  @Whole('How many of them have failed at least once.') failing!: number;
  @Chips('Their sum.') amount!: number;
  @Time('When the oldest was stored.') since!: string;
}

@ApiSchema({ name: 'WalletHealth' })
export class WalletHealthDto {
  @Nested('What it is owed, in order of currency.', WalletDebtsDto, { isArray: true })
  owed!: WalletDebtsDto[];
  @Text('Why the newest of the failing ones last failed.', { nullable }) lastError!: string | null;
  @Time(`When it last confirmed one of its newest ${RECENT_TRANSACTIONS} transactions.`, { nullable })
  lastConfirmedAt!: string | null;
}
