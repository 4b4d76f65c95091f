import { Controller, Get } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { type Call, CurrentCall } from '../http/call.js';
import { whileClientWaits } from '../http/long-search.js';
import { Route, STAFF } from '../http/route.js';
import { Slots } from '../http/slots.js';
import { ValidQuery } from '../http/validation.js';
import { AdvantageQuery, AdvantageReportDto, MAX_PLAYERS } from './advantage.dto.js';
import { AdvantageService } from './advantage.service.js';

@ApiTags('Reports')
@Controller('v1/reports')
export class AdvantageController {
  private readonly slots = new Slots('advantage reports', 4, 4);

  constructor(private readonly advantage: AdvantageService) {}

  @Get('advantage')
  @Route({
    operationId: 'getAdvantageReport',
    summary: 'Find who bets with the count',
    description: `Covers the tables that are dealt past one round. A shoe's worth is the expected net win of a bet, as a share of it, from the effects of removal of all cards shown since the shuffle, each less the mean effect of a card. A player's bet is the sum of its main bets on all seats. A round counts as soon as it is settled, and \`from\` and \`to\` mean \`startedAt\`. Stacked and tournament rounds do not count. A report judges at most ${MAX_PLAYERS} players.`,
    roles: STAFF,
    pacesItself: true,
    refusals: ['not-found'],
    gives: AdvantageReportDto,
  })
  get(@CurrentCall() call: Call, @ValidQuery() query: AdvantageQuery): Promise<AdvantageReportDto> {
    this.slots.hold(call);
    return whileClientWaits(call, (signal) => this.advantage.report(query, signal));
  }
}
