import { Injectable } from '@nestjs/common';
import type { RoundRecord } from '../../core/engine/record.js';
import type { Caller } from '../../core/identity/caller.js';
import type { Entry } from '../../core/play/entry.js';
import { givesAdvice } from '../../core/play/gives-advice.js';
import { Problem } from '../../core/problems/problem.js';
import { ServiceTime } from '../../store/database/service-time.js';
import { RoundsService } from '../rounds/rounds.service.js';
import { SessionsService } from '../sessions/sessions.service.js';
import { TablesService } from '../tables/tables.service.js';
import { askerOf } from './analyst.js';
import { OddsService } from './odds.service.js';
import { ReviewFunds } from './review-funds.js';
import type { GradedDecisionDto, ReviewDto } from './review.dto.js';
import { decisionsOf, grade } from './review.js';

@Injectable()
export class ReviewService {
  constructor(
    private readonly rounds: RoundsService,
    private readonly sessions: SessionsService,
    private readonly tables: TablesService,
    private readonly odds: OddsService,
    private readonly funds: ReviewFunds,
    private readonly time: ServiceTime,
  ) {}

  async review(caller: Caller, id: string, signal: AbortSignal): Promise<ReviewDto> {
    const round = await this.rounds.get(caller, id);
    if (round.phase !== 'settled')
      throw new Problem('round-in-progress', 'Ask for the review when this round is settled.');
    if (round.tournamentId) await this.requireEnded(caller, round);
    const { rules } = await this.tables.definition(round.tableId);
    const serverSeed = round.shoe.serverSeed ?? (await this.seedInUse(caller, round));
    // Which actions another player could afford would tell of its balance and its limits.
    const funds = await this.funds.of(round, caller.role === 'player' ? caller.id : undefined);
    const decisions: GradedDecisionDto[] = [];
    // One at a time, so that a long round takes turns with other callers' hints.
    for (const decision of decisionsOf(round, rules, serverSeed, funds)) {
      decisions.push(grade(decision, await this.odds.advise(decision.situation, askerOf(caller, signal))));
    }
    return { decisions, cost: decisions.reduce((sum, { cost }) => sum + cost, 0) };
  }

  private async requireEnded(caller: Caller, { sessionId }: RoundRecord): Promise<void> {
    const { endsAt } = (await this.sessions.find(caller, sessionId)).session.entry as Entry;
    if ((await this.time.now()) < endsAt)
      throw new Problem(
        'forbidden',
        `A tournament gives no review before its end. Ask again at ${new Date(endsAt).toISOString()}.`,
      );
  }

  /** Refuses a player for whom a review would count the cards of a live shoe. */
  private async seedInUse(caller: Caller, round: RoundRecord): Promise<string> {
    const { session } = await this.sessions.find(caller, round.sessionId);
    // The shoe was retired after the round was read.
    if (session.shoe.number !== round.shoe.number)
      return (await this.rounds.get(caller, round.id)).shoe.serverSeed as string;
    if (caller.role === 'player' && !givesAdvice(await this.tables.definition(round.tableId), session))
      throw new Problem('forbidden', 'This table gives no advice. Ask again when this shoe is retired.');
    return session.shoe.serverSeed;
  }
}
