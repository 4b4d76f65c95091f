import { Controller, Get, Post } from '@nestjs/common';
import { ApiBody, ApiTags } from '@nestjs/swagger';
import type { Caller } from '../../core/identity/caller.js';
import { type Call, CurrentCall } from '../http/call.js';
import { whileClientWaits } from '../http/long-search.js';
import { ANYONE, Route, SIGNED_IN } from '../http/route.js';
import { IdParam, ValidBody } from '../http/validation.js';
import { ON_SESSION } from '../sessions/session-routes.js';
import { TABLE_ID } from '../tables/tables.dto.js';
import { type Asker, askerOf } from './analyst.js';
import { CountAnalysisDto, CountQuestionDto } from './count.dto.js';
import {
  AdviceDto,
  EdgeQuestionDto,
  HandQuestionDto,
  HouseEdgeDto,
  RulesQuestionDto,
  StrategyDto,
} from './odds.dto.js';
import { OddsService } from './odds.service.js';
import { allowedTags } from './questions.js';
import { ReviewDto } from './review.dto.js';
import { ReviewService } from './review.service.js';

function asking<Answer>(call: Call<Caller | null>, ask: (asker: Asker) => Promise<Answer>): Promise<Answer> {
  return whileClientWaits(call, (signal) => ask(askerOf(call.caller, signal)));
}

@ApiTags('Odds')
@Controller('v1')
export class OddsController {
  constructor(
    private readonly odds: OddsService,
    private readonly reviews: ReviewService,
  ) {}

  @Get('sessions/:id/advice')
  @Route({
    ...ON_SESSION,
    operationId: 'getAdvice',
    summary: 'Ask what to do on your turn',
    description:
      "Exact values from the cards that you have seen. Forbidden where the table's `advice` is off, except to a sandbox player in a private session.",
    roles: ['player'],
    gives: AdviceDto,
    refusals: ['session-closed', 'no-round', 'not-your-turn'],
  })
  advice(@CurrentCall() call: Call, @IdParam() id: string): Promise<AdviceDto> {
    return whileClientWaits(call, (signal) => this.odds.advice(call.caller, id, signal));
  }

  @Get('rounds/:id/review')
  @Route({
    operationId: 'reviewRound',
    summary: "Grade a settled round's decisions",
    description:
      'From the cards that had been seen at each one. A player who may not ask for advice in the session gets it once the shoe is retired.',
    roles: SIGNED_IN,
    id: { description: "A round's id." },
    gives: ReviewDto,
    refusals: ['round-in-progress', 'round-damaged'],
  })
  review(@CurrentCall() call: Call, @IdParam() id: string): Promise<ReviewDto> {
    return whileClientWaits(call, (signal) => this.reviews.review(call.caller, id, signal));
  }

  @Get('tables/:id/strategy')
  @Route({
    operationId: 'getStrategy',
    summary: "Read a table's house edge and chart",
    roles: ANYONE,
    id: TABLE_ID,
    gives: StrategyDto,
  })
  strategy(@CurrentCall() call: Call<Caller | null>, @IdParam() id: string): Promise<StrategyDto> {
    return asking(call, (asker) => this.odds.strategy(call.caller, id, asker));
  }

  @Post('analysis/house-edge')
  @Route({
    operationId: 'analyseHouseEdge',
    summary: 'Compute the house edge of any rules',
    roles: SIGNED_IN,
    gives: HouseEdgeDto,
  })
  @ApiBody({
    type: EdgeQuestionDto,
    required: false,
    examples: { '6:5': { value: { rules: { blackjackPays: '6:5' } } } },
  })
  async houseEdge(@CurrentCall() call: Call, @ValidBody() dto: EdgeQuestionDto): Promise<HouseEdgeDto> {
    return { houseEdge: await asking(call, (asker) => this.odds.houseEdge(dto.rules, asker, dto.remaining)) };
  }

  @Post('analysis/strategy')
  @Route({
    operationId: 'analyseStrategy',
    summary: 'Compute the house edge and chart of any rules',
    description: '`sideBets` has every side bet that a table with these rules could offer.',
    roles: SIGNED_IN,
    gives: StrategyDto,
  })
  @ApiBody({
    type: RulesQuestionDto,
    required: false,
    examples: { 'Dealer hits soft 17': { value: { rules: { dealerHitsSoft17: true } } } },
  })
  draftStrategy(@CurrentCall() call: Call, @ValidBody() dto: RulesQuestionDto): Promise<StrategyDto> {
    return asking(call, (asker) => this.odds.draftStrategy(dto.rules, asker));
  }

  @Post('analysis/count')
  @Route({
    operationId: 'analyseCount',
    summary: "Compute a counting system's indices under any rules",
    description: 'A first answer takes some seconds, and is remembered.',
    roles: SIGNED_IN,
    gives: CountAnalysisDto,
  })
  @ApiBody({
    type: CountQuestionDto,
    required: false,
    examples: { 'Hi-Lo': { value: { rules: { surrender: 'none' }, system: 'hi-lo' } } },
  })
  count(@CurrentCall() call: Call, @ValidBody() dto: CountQuestionDto): Promise<CountAnalysisDto> {
    return asking(call, (asker) => this.odds.count(dto.rules, allowedTags(dto.system), asker));
  }

  @Post('analysis/hand')
  @Route({
    operationId: 'analyseHand',
    summary: 'Compute the value of each action for a hand',
    description:
      'Where the dealer peeks, the values of the playing phase assume that the peek found no blackjack.',
    roles: SIGNED_IN,
    refusals: ['not-found'],
    gives: AdviceDto,
  })
  @ApiBody({
    type: HandQuestionDto,
    examples: { '16 against a ten': { value: { cards: ['TS', '6H'], upcard: 'KD' } } },
  })
  hand(@CurrentCall() call: Call, @ValidBody() dto: HandQuestionDto): Promise<AdviceDto> {
    return asking(call, (asker) => this.odds.hand(call.caller, dto, asker));
  }
}
