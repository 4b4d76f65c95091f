import { ApiSchema } from '@nestjs/swagger';
import { SIGNIFICANCE, type Verdict, VERDICTS } from '../../core/analysis/card-tally.js';
import { type Position, POSITIONS } from '../../core/analysis/first-deal.js';
import { BAND_ERRORS, FEWEST_ROUNDS_TO_MARK } from '../../core/analysis/return-estimate.js';
import { SIDE_BET_TYPES, type SideBetType } from '../../core/engine/side-bets.js';
import { Currency, currencyFilter } from '../currencies/currencies.dto.js';
import { PeriodQuery } from '../http/period.js';
import { playerName } from '../http/player-name.js';
import {
  Chips,
  Choice,
  Flag,
  Fraction,
  Hex256,
  Id,
  Nested,
  Text,
  Time,
  Whole,
} from '../http/reply-fields.js';
import { flag, inQuery, Optional } from '../http/request-fields.js';
import { tableSlug } from '../tables/tables.dto.js';

const nullable = true;
const isArray = true;
const STANDARD_ERROR = 'Of `actualReturn`. Null with fewer than two rounds.';

export class ReportQuery extends PeriodQuery {
  @Optional(inQuery(flag), 'Sandbox chips instead of live ones. The two are never added together.', {
    default: false,
  })
  sandbox: boolean = false;

  @Optional(currencyFilter, 'This currency instead of plain chips, which are `NONE`. No report adds two.')
  currency?: string;
}

export class TableReportQuery extends ReportQuery {
  @Optional(tableSlug, 'Only this table.') tableId?: string;
}

export class ReturnsQuery extends TableReportQuery {
  @Optional(playerName, "Only this player's seats. Send its `currency` or `sandbox` too.") playerId?: string;
}

class ReportDto {
  @Time('Inclusive. Null means from the beginning.', { nullable }) from!: string | null;
  @Time('Exclusive, and never later than when the report was made.') to!: string;
  @Flag('Which chips it covers.') sandbox!: boolean;
  @Currency() currency!: string | null;
}

@ApiSchema({ name: 'SideBetReturn' })
class SideBetReturnDto {
  @Choice('Which side bet.', SIDE_BET_TYPES, { enumName: 'SideBetType' }) type!: SideBetType;
  @Whole('Rounds in which it was staked.') rounds!: number;
  @Chips('Its stakes.') wagered!: bigint;
  @Chips('Its payouts, stakes included.') paid!: bigint;
  @Fraction("The players' net win for each chip staked.") actualReturn!: number;
  @Fraction(STANDARD_ERROR, { nullable }) standardError!: number | null;
  @Fraction('Minus its house edge.') theoreticalReturn!: number;
}

@ApiSchema({ name: 'TableReturn' })
export class TableReturnDto {
  @Text('The table.') tableId!: string;
  @Whole('Settled rounds, less stacked ones.') rounds!: number;
  @Chips('The original bets.') initialBets!: bigint;
  @Chips('Every stake: bets, doubles, splits, insurance and side bets.') wagered!: bigint;
  @Chips('Every payout, stakes included.') paid!: bigint;
  @Fraction(
    "The players' net win, side bets aside, for each chip of initial bet. Negative favours the house.",
  )
  actualReturn!: number;
  @Fraction(STANDARD_ERROR, { nullable }) standardError!: number | null;
  @Fraction('Minus the house edge: what best play would return.') theoreticalReturn!: number;
  @Flag(
    `Whether the two returns are more than ${BAND_ERRORS} standard errors apart. False with less evidence than ${FEWEST_ROUNDS_TO_MARK} rounds of equal bets.`,
  )
  outsideBand!: boolean;
  @Nested('Each side bet on its own.', SideBetReturnDto, { isArray }) sideBets!: SideBetReturnDto[];
}

@ApiSchema({ name: 'DailyReturn' })
class DailyReturnDto extends TableReturnDto {
  @Text('The date of settlement, in UTC.') day!: string;
}

@ApiSchema({ name: 'Returns' })
export class ReturnsDto extends ReportDto {
  @Nested('One row for each day and table, oldest first.', DailyReturnDto, { isArray })
  data!: DailyReturnDto[];
  @Nested('One row for each table, over the whole period.', TableReturnDto, { isArray })
  totals!: TableReturnDto[];
}

@ApiSchema({ name: 'CardCount' })
class CardCountDto {
  @Choice('The player is the lowest seat with a bet. `dealer-second` is the hole card.', POSITIONS)
  position!: Position;
  @Text('The card, such as `AS`.') card!: string;
  @Whole('How often it came there.') observed!: number;
  @Fraction('How often fair shoes would put it there, on average.') expected!: number;
}

@ApiSchema({ name: 'CardsReport' })
export class CardsReportDto extends ReportDto {
  @Id('The oldest round of the period that is still under way. If there is one, `to` is when it began.', {
    nullable,
  })
  waitingForRoundId!: string | null;
  @Whole('First rounds left out because their deal cannot be read. A reconciliation names them.')
  damagedRounds!: number;
  @Choice(`\`looks-biased\` when \`pValue\` is below ${SIGNIFICANCE}.`, VERDICTS) verdict!: Verdict;
  @Whole('Shoes whose first round was counted.') shoes!: number;
  @Fraction('Chi-square, corrected for drawing without replacement. Null with too few cards.', { nullable })
  statistic!: number | null;
  @Whole('Of `statistic`. Null with too few cards.', { nullable }) degreesOfFreedom!: number | null;
  @Fraction('The chance that fair shoes give so large a statistic. Null with too few cards.', { nullable })
  pValue!: number | null;
  @Nested('One row for each position and card.', CardCountDto, { isArray }) counts!: CardCountDto[];
}

@ApiSchema({ name: 'Fault' })
export class FaultDto {
  @Id('The player whose books are off.', { nullable }) playerId!: string | null;
  @Id('The round that is off.', { nullable }) roundId!: string | null;
  @Text('What was expected and what was found.') detail!: string;
}

@ApiSchema({ name: 'Reconciliation' })
export class ReconciliationDto extends ReportDto {
  @Flag('Whether the books balance and there is no fault.') ok!: boolean;
  @Flag(
    'Whether opening + grants + deposits − withdrawals + adjustments + walletDebits − walletCredits − stakes + payouts − entryFees + prizes + refunds = closing.',
  )
  balanced!: boolean;
  @Chips("The players' balances at `from`, by their `balanceAfter`.") openingBalances!: bigint;
  @Chips('Chips that nobody paid for: promotions, sign-ups and refills.') grants!: bigint;
  @Chips('Paid in by the operator.') deposits!: bigint;
  @Chips('Taken out by the operator.') withdrawals!: bigint;
  @Chips('Corrections by the operator. Negative if they took more than they gave.') adjustments!: bigint;
  @Chips('Taken from wallets, and staked or paid as a fee at once.') walletDebits!: bigint;
  @Chips('Payouts, prizes and refunds that went on to wallets, whether or not those have confirmed them.')
  walletCredits!: bigint;
  @Chips('Bets, side bets, insurance, doubles and splits.') stakes!: bigint;
  @Chips('Payouts, stakes included.') payouts!: bigint;
  @Chips('Paid to enter tournaments.') entryFees!: bigint;
  @Chips('Won in tournaments.') prizes!: bigint;
  @Chips('The fees of cancelled tournaments, given back.') refunds!: bigint;
  @Chips("The players' balances at `to`, by their `balanceAfter`.") closingBalances!: bigint;
  @Chips('Staked in rounds that were not yet settled at `from`.') openStakesAtStart!: bigint;
  @Chips('Staked in rounds that were not yet settled at `to`.') openStakesAtEnd!: bigint;
  @Chips('The credits and rollbacks that were pending at `to`, whenever they began.') owedToWallets!: bigint;
  @Whole('Ledger entries in the period.') entries!: number;
  @Whole("Rounds settled in the period, less tournaments'.") rounds!: number;
  @Whole(
    'Those of them whose seed is still secret, so that their cards cannot be verified yet. It falls as shoes are retired.',
  )
  secretSeeds!: number;
  @Whole('How many players, rounds and tournaments are off.') faultCount!: number;
  @Nested('The first fault of each, for up to 10,000 of them.', FaultDto, { isArray }) faults!: FaultDto[];
  @Hex256(
    "Of the period's entries and round hashes. The same `from`, `to`, `sandbox` and `currency` always give the same digest.",
  )
  digest!: string;
}
