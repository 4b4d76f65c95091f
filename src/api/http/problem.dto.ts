import { ApiSchema } from '@nestjs/swagger';
import { type FieldError, PROBLEM_STATUS, type ProblemCode } from '../../core/problems/problem.js';
import { Chips, Choice, Flag, Fraction, Nested, Text, Time, Whole } from './reply-fields.js';

const required = false;
const OF_TABLE = "With a bet that is `bet-out-of-limits`: the table's.";

@ApiSchema({ name: 'FieldError' })
class FieldErrorDto implements FieldError {
  @Text('A JSON pointer into the body, or a slash and the name of a parameter.') pointer!: string;
  @Text('What is wrong with it.') detail!: string;
}

/** RFC 9457. */
@ApiSchema({ name: 'Problem' })
export class ProblemDto {
  @Text('Always `about:blank`: tell problems apart by `code`.') type!: string;
  @Text('The name of the status.') title!: string;
  @Whole('The HTTP status.') status!: number;
  @Choice('Stable: for programs.', Object.keys(PROBLEM_STATUS), { enumName: 'ProblemCode' })
  code!: ProblemCode;
  @Text('What went wrong and what to do next: for people.') detail!: string;
  @Text("Also in the `X-Request-Id` header and in the service's log.") requestId!: string;
  @Nested('With `invalid-request`.', FieldErrorDto, { isArray: true, required: false }) errors?: FieldError[];
  @Text('With a refused action: those that are open.', { isArray: true, required: false })
  legalActions?: string[];
  @Text('With `forbidden`: the scope that the staff key lacks.', { required }) scope?: string;
  @Text("With `wallet-refused`: the wallet's own words. Show them as text.", { required }) message?: string;
  @Time('With `player-restricted`: when it ends; null if never.', { required, nullable: true }) until?:
    string | null;
  @Text('With `limit-reached` and `limit-left-out`: which, such as `dailyLoss`.', { required })
  limit?: string;
  @Chips('With `limit-reached`: what the limit still allows.', { required }) remaining?: number;
  @Time('With `limit-reached`: when its period or wait ends.', { required }) resetsAt?: string;
  @Whole("With `reality-check-due`: whole minutes since the sitting's first bet.", { required })
  minutes?: number;
  @Chips("With `reality-check-due`: all the sitting's stakes.", { required }) wagered?: number;
  @Chips("With `reality-check-due`: the sitting's payouts less its stakes, so a loss is negative.", {
    required,
  })
  net?: number;
  @Chips('With `insufficient-funds` and `balance-limit`.', { required }) balance?: number;
  @Chips('With `insufficient-funds`: what the request takes.', { required }) needed?: number;
  @Flag("With `insufficient-funds`: true if the balance is a wallet's.", { required }) inWallet?: boolean;
  @Time('With `tournament-not-open`, if it has not begun.', { required }) startsAt?: string;
  @Time('With `tournament-not-open`, if it is over. One that was cancelled has neither time.', { required })
  endedAt?: string;
  @Fraction('With `table-beatable`: the least that a program could win, in chips a round.', { required })
  winPerRound?: number;
  @Chips('With `balance-limit`.', { required }) maxBalance?: number;
  @Chips(OF_TABLE, { required }) minBet?: number;
  @Chips(OF_TABLE, { required }) maxBet?: number;
  @Chips(OF_TABLE, { required }) betStep?: number;
  @Chips(OF_TABLE, { required }) maxSideBet?: number;
  @Chips('With insurance that is `bet-out-of-limits`.', { required }) maxInsurance?: number;
}
