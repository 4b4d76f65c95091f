import { Controller, Get } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { type Call, CurrentCall } from '../http/call.js';
import { whileClientWaits } from '../http/long-search.js';
import { Route, STAFF } from '../http/route.js';
import { Slots } from '../http/slots.js';
import { ValidQuery } from '../http/validation.js';
import { jsonWithBigints } from '../reports/json-with-bigints.js';
import { LeaderboardDto, LeaderboardQuery } from './leaderboard.dto.js';
import { LeaderboardService } from './leaderboard.service.js';
import { MAX_PLAYERS } from './scores.js';

@ApiTags('Reports')
@Controller('v1/leaderboard')
export class LeaderboardController {
  private readonly slots = new Slots('leaderboards', 16, 32);

  constructor(private readonly leaderboard: LeaderboardService) {}

  @Get()
  @Route({
    operationId: 'getLeaderboard',
    summary: 'Rank players',
    description: `A round counts as soon as it is settled, and \`from\` and \`to\` mean \`settledAt\`. Stacked and tournament rounds do not count, and erased players are left out. A board ranks at most ${MAX_PLAYERS} players, all with one kind of chips. \`by=balance\` is refused if a wallet holds the money of any.`,
    roles: STAFF,
    pacesItself: true,
    gives: LeaderboardDto,
  })
  async get(@CurrentCall() call: Call, @ValidQuery() query: LeaderboardQuery): Promise<string> {
    this.slots.hold(call);
    const board = await whileClientWaits(call, (signal) => this.leaderboard.board(query, signal));
    call.reply.type('application/json; charset=utf-8');
    return jsonWithBigints(board);
  }
}
