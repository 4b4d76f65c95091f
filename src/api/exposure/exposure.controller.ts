import { Controller, Get, Post } from '@nestjs/common';
import { ApiBody, ApiTags } from '@nestjs/swagger';
import { type Call, CurrentCall } from '../http/call.js';
import { whileClientWaits } from '../http/long-search.js';
import { auditorOrStaffWith, Route } from '../http/route.js';
import { IdParam, ValidBody } from '../http/validation.js';
import { askerOf } from '../odds/analyst.js';
import { TABLE_ID } from '../tables/tables.dto.js';
import { ExposureDto, ExposureQuestionDto } from './exposure.dto.js';
import { ExposureService } from './exposure.service.js';

const ABOUT = 'Within the limits of the table. A first answer can take some seconds, and is remembered.';

@ApiTags('Odds')
@Controller('v1')
export class ExposureController {
  constructor(private readonly exposure: ExposureService) {}

  @Get('tables/:id/exposure')
  @Route({
    ...auditorOrStaffWith('tables'),
    operationId: 'getExposure',
    summary: 'Read what a program could win at a table',
    description: ABOUT,
    id: TABLE_ID,
    gives: ExposureDto,
  })
  ofTable(@CurrentCall() call: Call, @IdParam() id: string): Promise<ExposureDto> {
    return whileClientWaits(call, (signal) => this.exposure.ofTable(id, askerOf(call.caller, signal)));
  }

  @Post('analysis/exposure')
  @Route({
    ...auditorOrStaffWith('tables'),
    operationId: 'analyseExposure',
    summary: 'Compute what a program could win at a table not yet made',
    description: ABOUT,
    gives: ExposureDto,
  })
  @ApiBody({
    type: ExposureQuestionDto,
    required: false,
    examples: { 'Blackjack pays 2:1': { value: { rules: { blackjackPays: '2:1' }, seats: 1 } } },
  })
  ofDraft(@CurrentCall() call: Call, @ValidBody() dto: ExposureQuestionDto): Promise<ExposureDto> {
    return whileClientWaits(call, (signal) => this.exposure.ofDraft(dto, askerOf(call.caller, signal)));
  }
}
