import { Controller, Post } from '@nestjs/common';
import { ApiBody, ApiTags } from '@nestjs/swagger';
import { type Call, CurrentCall } from '../http/call.js';
import { Route, SIGNED_IN } from '../http/route.js';
import { ValidBody } from '../http/validation.js';
import { asking } from './asking.js';
import { CountAnalysisDto, CountQuestionDto } from './count.dto.js';
import { OddsService } from './odds.service.js';
import { allowedTags } from './questions.js';

@ApiTags('Odds')
@Controller('v1/analysis/count')
export class CountController {
  constructor(private readonly odds: OddsService) {}

  @Post()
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
}
