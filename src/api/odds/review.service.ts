import { Injectable } from '@nestjs/common';
import { sumOver } from '../../core/analysis/sum-over.js';
import type { Caller } from '../../core/identity/caller.js';
import { Problem } from '../../core/problems/problem.js';
import { RoundsService } from '../rounds/rounds.service.js';
import { TablesService } from '../tables/tables.service.js';
import { askerOf } from './analyst.js';
import { OddsService } from './odds.service.js';
import { ReviewAccess } from './review-access.js';
import { ReviewFunds } from './review-funds.js';
import type { GradedDecisionDto, ReviewDto } from './review.dto.js';
import { decisionsOf, grade } from './review.js';

@Injectable()
export class ReviewService {
  constructor(
    private readonly rounds: RoundsService,
    private readonly access: ReviewAccess,
    private readonly tables: TablesService,
    private readonly odds: OddsService,
    private readonly funds: ReviewFunds,
  ) {}

  async review(caller: Caller, id: string, signal: AbortSignal): Promise<ReviewDto> {
    const round = await this.rounds.get(caller, id);
    if (round.phase !== 'settled')
      throw new Problem('round-in-progress', 'Ask for the review when this round is settled.');
    const [access] = await this.access.to([round]);
    if (!access)
      throw new Problem(
        'round-damaged',
        'The stored round is damaged, so it cannot be graded. Its verification says how.',
      );
    const { serverSeed, withheldUntil, isForStaffOnly } = access;
    if (withheldUntil)
      throw new Problem(
        'forbidden',
        `A tournament gives no review before its end. Ask again at ${new Date(withheldUntil).toISOString()}.`,
      );
    if (isForStaffOnly && caller.role === 'player')
      throw new Problem('forbidden', 'This table gives no advice. Ask again when this shoe is retired.');
    const { rules } = await this.tables.definition(round.tableId);
    // Which actions another player could afford would tell of its balance and its limits.
    const [funds] = await this.funds.of([round], caller.role === 'player' ? caller.id : undefined);
    const decisions: GradedDecisionDto[] = [];
    // One at a time, so that a long round takes turns with other callers' hints.
    for (const decision of decisionsOf(round, rules, serverSeed, funds)) {
      decisions.push(grade(decision, await this.odds.advise(decision.situation, askerOf(caller, signal))));
    }
    return { decisions, cost: sumOver(decisions, ({ cost }) => cost) };
  }
}
