import { ApiSchema, IntersectionType } from '@nestjs/swagger';
import { TOURNAMENT_ENTRY_TYPES } from '../../core/books/tournament.js';
import { WALLET_ENTRY_TYPES } from '../../core/books/wallet.js';
import { STAKE_TYPES } from '../../core/engine/movements.js';
import { Brand, Currency, CurrencyAndBrandQuery } from '../currencies/currencies.dto.js';
import { FormatQuery } from '../http/exporter.js';
import { PageOf, PageQuery } from '../http/paging.js';
import { PeriodQuery } from '../http/period.js';
import { ABOUT_REASON, reasonText } from '../http/reason.dto.js';
import { Chips, Choice, Flag, Id, Text, Time, Whole } from '../http/reply-fields.js';
import {
  choice,
  flag,
  inQuery,
  type Kind,
  Needed,
  Optional,
  text,
  uuid,
  whole,
} from '../http/request-fields.js';
import { playerIdOrMe } from '../players/players.dto.js';

const MAX_TRANSFER = 1_000_000_000_000;
export const TRANSFER_TYPES = ['grant', 'deposit', 'withdrawal', 'adjustment'] as const;
const ENTRY_TYPES = [
  ...TRANSFER_TYPES,
  ...STAKE_TYPES,
  'payout',
  ...WALLET_ENTRY_TYPES,
  ...TOURNAMENT_ENTRY_TYPES,
] as const;
export type EntryType = (typeof ENTRY_TYPES)[number];

const signed = whole(-MAX_TRANSFER, MAX_TRANSFER);
export const transferAmount: Kind = {
  ...signed,
  expected: `a whole number from 1 to ${MAX_TRANSFER}, which only an adjustment may make negative`,
  accepts: (value) => value !== 0 && signed.accepts(value),
};

@ApiSchema({ name: 'Transfer' })
export class TransferDto {
  @Needed(
    choice(TRANSFER_TYPES),
    'A grant is a promotion: chips that nobody paid for. An adjustment is a correction, such as a settled dispute.',
  )
  type!: (typeof TRANSFER_TYPES)[number];
  @Optional(
    transferAmount,
    'Chips, never zero. Negative only for an adjustment that takes chips away. Required, unless `all` is true.',
  )
  amount?: number;
  @Optional(text(255), "Your own note, such as a payment's id. It can never be erased.") reference?: string;
  @Optional(flag, 'With a withdrawal: the whole balance. Refused while a stake is open.') all?: boolean;
  @Optional(reasonText, ABOUT_REASON) reason?: string;
}

class EntryQuery extends PeriodQuery {
  @Optional(choice(ENTRY_TYPES), 'Only entries of this type.') type?: EntryType;
  @Optional(text(255), 'Only entries with exactly this reference.') reference?: string;
  @Optional(uuid, "Only this round's entries.") roundId?: string;
}

export class LedgerQuery extends IntersectionType(PageQuery, EntryQuery) {}

export class LedgerExportQuery extends IntersectionType(EntryQuery, CurrencyAndBrandQuery, FormatQuery) {
  @Optional(playerIdOrMe, "Only this player's entries.") playerId?: string;
  @Optional(inQuery(flag), 'Only sandbox players, or only live ones, of any currency.')
  sandbox?: boolean;
}

@ApiSchema({ name: 'LedgerEntry' })
export class LedgerEntryDto {
  @Id('Whose chips moved.') playerId!: string;
  @Whole("Counts the player's entries from 1, without gaps.") sequence!: number;
  @Choice('Why they moved.', ENTRY_TYPES) type!: EntryType;
  @Chips('Signed, and never zero.') amount!: number;
  @Chips('The balance after this entry.') balanceAfter!: number;
  @Id("Null for a transfer, and for a tournament's entries.", { nullable: true }) roundId!: string | null;
  @Text("A transfer's note, the id of a wallet's transaction, or `tournament:<id>`.", { nullable: true })
  reference!: string | null;
  @Time('When.') createdAt!: string;
  @Currency() currency!: string | null;
  @Brand() brand!: string | null;
  @Flag(
    "Only in one player's export, and only if the entry's round was not settled by the export's end. A lost round has only stakes too.",
    { required: false },
  )
  roundUnderWay?: boolean;
}

export const LEDGER_COLUMNS = [
  'playerId',
  'sequence',
  'type',
  'amount',
  'balanceAfter',
  'roundId',
  'reference',
  'createdAt',
  'sandbox',
  'currency',
  'brand',
  'externalId',
] as const;

@ApiSchema({ name: 'LedgerPage' })
export class LedgerPageDto extends PageOf(LedgerEntryDto) {}
