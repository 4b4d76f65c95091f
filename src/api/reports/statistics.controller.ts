import { Controller, Get } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { type Call, CurrentCall } from '../http/call.js';
import { whileClientWaits } from '../http/long-search.js';
import { PeriodQuery } from '../http/period.js';
import { Route, SIGNED_IN } from '../http/route.js';
import { Slots } from '../http/slots.js';
import { IdParam, ValidQuery } from '../http/validation.js';
import { PLAYER_ID } from '../players/players.dto.js';
import { StatisticsDto } from './statistics.dto.js';
import { StatisticsService } from './statistics.service.js';

@ApiTags('Players')
@Controller('v1/players/:id/statistics')
export class StatisticsController {
  private readonly slots = new Slots('statistics', 16, 32);

  constructor(private readonly statistics: StatisticsService) {}

  @Get()
  @Route({
    operationId: 'getStatistics',
    summary: "Add up a player's settled rounds",
    description: '`from` and `to` mean `settledAt`.',
    roles: SIGNED_IN,
    id: PLAYER_ID,
    gives: StatisticsDto,
  })
  get(
    @CurrentCall() call: Call,
    @IdParam() id: string,
    @ValidQuery() period: PeriodQuery,
  ): Promise<StatisticsDto> {
    this.slots.hold(call);
    return whileClientWaits(call, (signal) => this.statistics.of(call.caller, id, period, signal));
  }
}
