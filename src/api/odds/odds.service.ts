import { Injectable, type OnApplicationShutdown } from '@nestjs/common';
import type { CountAnalysis } from '../../core/analysis/counting/count-analysis.js';
import { type Effects, effectsFrom, shoesForEffects } from '../../core/analysis/counting/effects.js';
import type { Tags } from '../../core/analysis/counting/systems.js';
import type { Exposure } from '../../core/analysis/exposure/exposure.js';
import type { Terms } from '../../core/analysis/exposure/terms.js';
import { type Situation, situationOf } from '../../core/analysis/situation.js';
import { freshCounts } from '../../core/analysis/unseen.js';
import type { Rules } from '../../core/engine/rules.js';
import type { ShoeRules } from '../../core/engine/shoe.js';
import { PAYTABLES, SIDE_BET_TYPES, type SideBetType } from '../../core/engine/side-bets.js';
import { variantOf } from '../../core/engine/variants/index.js';
import type { Caller } from '../../core/identity/caller.js';
import { requireOpen, requireTurn } from '../../core/play/deciding.js';
import { givesAdvice } from '../../core/play/gives-advice.js';
import { resume } from '../../core/play/live-round.js';
import { seenCards } from '../../core/play/seen-cards.js';
import { spendable } from '../../core/play/spending.js';
import { invalidRequest, Problem } from '../../core/problems/problem.js';
import { SessionsService } from '../sessions/sessions.service.js';
import { TablesService } from '../tables/tables.service.js';
import { Analyst, type Asker, askerOf } from './analyst.js';
import { JobThread } from './job-thread.js';
import type { AdviceDto, HandQuestionDto, StrategyDto } from './odds.dto.js';
import { allowedRules, allowedShoe, handQuestionOf } from './questions.js';

@Injectable()
export class OddsService implements OnApplicationShutdown {
  // A thread each, so that a hint never waits behind a house edge, nor that behind a study of many seconds.
  private readonly forStudies = new Analyst(4, new JobThread({ inBackground: true }));
  private readonly forTables = new Analyst(32);
  private readonly forHands = new Analyst(128);

  constructor(
    private readonly tables: TablesService,
    private readonly sessions: SessionsService,
  ) {}

  async onApplicationShutdown(): Promise<void> {
    await Promise.all([this.forStudies.stop(), this.forTables.stop(), this.forHands.stop()]);
  }

  /** Of a fresh shoe, or of the cards that remain. */
  houseEdge(changes: Partial<Rules> | undefined, asker: Asker, remaining?: number[]): Promise<number> {
    // Tables that differ only in penetration share an answer.
    const rules = allowedRules({ ...changes, penetrationPercent: 0 });
    const shoe = remaining ? allowedShoe(rules, remaining) : freshCounts(rules);
    return this.forTables.ask('houseEdge', { rules, remaining: shoe }, asker);
  }

  /** An edge at a time, so that other askers take their turns between. */
  async effects(rules: Rules, asker: Asker): Promise<Effects> {
    const edges: number[] = [];
    for (const shoe of shoesForEffects(rules)) edges.push(await this.houseEdge(rules, asker, shoe));
    return effectsFrom(edges);
  }

  richShoeEdge(rules: Rules, asker: Asker): Promise<number> {
    return this.forTables.ask('richShoeEdge', allowedRules({ ...rules, penetrationPercent: 0 }), asker);
  }

  count(changes: Partial<Rules> | undefined, tags: Tags, asker: Asker): Promise<CountAnalysis> {
    return this.forStudies.ask('count', { rules: allowedRules(changes), tags }, asker);
  }

  exposure(terms: Terms, asker: Asker): Promise<Exposure> {
    return this.forStudies.ask('exposure', terms, asker);
  }

  sideBetEdge(type: SideBetType, { variant, decks }: ShoeRules, asker: Asker): Promise<number> {
    return this.forTables.ask('sideBetEdge', { type, variant, decks }, asker);
  }

  async strategy(caller: Caller | null, tableId: string, asker: Asker): Promise<StrategyDto> {
    const { rules, sideBets } = await this.tables.definitionFor(caller, tableId);
    return this.strategyOf(rules, sideBets, asker);
  }

  draftStrategy(changes: Partial<Rules> | undefined, asker: Asker): Promise<StrategyDto> {
    const rules = allowedRules({ ...changes, penetrationPercent: 0 });
    return this.strategyOf(rules, variantOf(rules).takesSideBets ? SIDE_BET_TYPES : [], asker);
  }

  private async strategyOf(
    rules: Rules,
    sideBets: readonly SideBetType[],
    asker: Asker,
  ): Promise<StrategyDto> {
    const strategy = await this.forTables.ask('strategy', rules, asker);
    const edges = sideBets.map(async (type) => ({
      type,
      houseEdge: await this.sideBetEdge(type, rules, asker),
      pays: PAYTABLES[type],
    }));
    return { ...strategy, sideBets: await Promise.all(edges) };
  }

  async hand(caller: Caller, dto: HandQuestionDto, asker: Asker): Promise<AdviceDto> {
    const table =
      dto.tableId === undefined ? undefined : await this.tables.definitionFor(caller, dto.tableId);
    const answer = await this.forHands.ask('hand', handQuestionOf(dto, table?.rules), asker);
    if ('pointer' in answer) throw invalidRequest(answer);
    return answer;
  }

  async advice(caller: Caller, sessionId: string, signal: AbortSignal): Promise<AdviceDto> {
    const { session, funds } = await this.sessions.find(caller, sessionId);
    const table = await this.tables.definition(session.tableId);
    const { rules } = table;
    if (session.entry) throw new Problem('forbidden', 'A tournament gives no advice.');
    if (!givesAdvice(table, session))
      throw new Problem(
        'forbidden',
        `This table gives no advice. Its chart is at /v1/tables/${session.tableId}/strategy.`,
      );
    requireOpen(session);
    const round = requireTurn(session, caller.id);
    const { game } = resume(session, round, rules);
    const balance = spendable(funds);
    return this.advise(
      situationOf(game, game.legalActions(balance), balance, seenCards(session.shoe, round, rules)),
      askerOf(caller, signal),
    );
  }

  advise(situation: Situation, asker: Asker): Promise<AdviceDto> {
    return this.forHands.ask('advice', situation, asker);
  }
}
