import { ApiSchema, IntersectionType } from '@nestjs/swagger';
import {
  DEBIT_PURPOSES,
  type DebitPurpose,
  TRANSACTION_STATES,
  TRANSACTION_TYPES,
  type TransactionState,
  type TransactionType,
} from '../../core/books/wallet.js';
import { Brand, Currency, CurrencyAndBrandQuery } from '../currencies/currencies.dto.js';
import { FormatQuery } from '../http/exporter.js';
import { PageOf, PageQuery } from '../http/paging.js';
import { PeriodQuery } from '../http/period.js';
import { playerName } from '../http/player-name.js';
import { ReasonDto } from '../http/reason.dto.js';
import { Chips, Choice, Flag, Id, Text, Time, Whole } from '../http/reply-fields.js';
import { choice, Optional } from '../http/request-fields.js';

const nullable = true;

export class TransactionFilter extends IntersectionType(PeriodQuery, CurrencyAndBrandQuery) {
  @Optional(choice(TRANSACTION_STATES), 'Only those that are in this state now.') state?: TransactionState;
  @Optional(choice(TRANSACTION_TYPES), 'Only those of this type.') type?: TransactionType;
  @Optional(playerName, "Only this player's.") playerId?: string;
}

export class TransactionsQuery extends IntersectionType(PageQuery, TransactionFilter) {
  @Optional(
    choice(['json', 'ndjson', 'csv']),
    'A page, or else the export, which ignores `limit` and `cursor`.',
    { default: 'json' },
  )
  format: 'json' | FormatQuery['format'] = 'json';
}

export class TransactionsExportQuery extends IntersectionType(TransactionFilter, FormatQuery) {}

@ApiSchema({ name: 'SettleTransaction' })
export class SettleDto extends ReasonDto {}

@ApiSchema({ name: 'WalletTransaction' })
export class TransactionDto {
  @Id('The `id` of its calls.') id!: string;
  @Choice('Which call.', TRANSACTION_TYPES) type!: TransactionType;
  @Chips('Never negative, and 0 for the credit of a lost round.') amount!: number;
  @Choice(
    'Only a debit can be `refused` or `rolled-back`. One that is `done` was staked.',
    TRANSACTION_STATES,
  )
  state!: TransactionState;
  @Text('The wallet.') walletId!: string;
  @Id('Whose money.') playerId!: string;
  @Text('Your id for the player. Null if it has none, or was erased.', { nullable }) externalId!:
    string | null;
  @Currency() currency!: string | null;
  @Brand() brand!: string | null;
  @Text('`<sessionId>:<number>`, or `tournament:<id>`.') round!: string;
  @Id("Of a credit, and of a debit once it is staked. A tournament's have none.", { nullable }) roundId!:
    string | null;
  @Text('The table.') tableId!: string;
  @Choice('What a debit is for.', DEBIT_PURPOSES, { nullable }) for!: DebitPurpose | null;
  @Id('What a rollback undoes.', { nullable }) debitId!: string | null;
  @Whole('How often sending it was begun.') attempts!: number;
  @Text("Why it last failed, or was refused or rolled back. Show it as text: it can hold a wallet's words.", {
    nullable,
  })
  lastError!: string | null;
  @Flag('Staff marked it settled, and the wallet did not confirm it.') settledByHand!: boolean;
  @Time('When it was stored. `from` and `to` go by this.') createdAt!: string;
  @Time('While it is pending: when a debit is given up, or a credit or rollback is next sent.', { nullable })
  dueAt!: string | null;
  @Time('When it stopped being pending.', { nullable }) endedAt!: string | null;
}

export const TRANSACTION_COLUMNS = [
  'id',
  'type',
  'amount',
  'state',
  'walletId',
  'playerId',
  'externalId',
  'currency',
  'brand',
  'round',
  'roundId',
  'tableId',
  'for',
  'debitId',
  'attempts',
  'lastError',
  'settledByHand',
  'createdAt',
  'dueAt',
  'endedAt',
] as const satisfies (keyof TransactionDto)[];

@ApiSchema({ name: 'WalletTransactionPage' })
export class TransactionPageDto extends PageOf(TransactionDto) {}
