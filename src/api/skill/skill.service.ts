import { Injectable } from '@nestjs/common';
import { sumOver } from '../../core/analysis/sum-over.js';
import type { RoundRecord } from '../../core/engine/record.js';
import type { SideBetType } from '../../core/engine/side-bets.js';
import type { Caller } from '../../core/identity/caller.js';
import { invalidRequest } from '../../core/problems/problem.js';
import type { Party } from '../../store/database/turns.js';
import { Books } from '../../store/writes/books.js';
import type { Page } from '../http/paging.js';
import { partyOf } from '../http/party.js';
import { checkPeriod, type PeriodQuery } from '../http/period.js';
import { Pace } from '../pacing/pace.js';
import { type Asker, askerOf } from '../odds/analyst.js';
import { OddsService } from '../odds/odds.service.js';
import { PlayersService } from '../players/players.service.js';
import { RoundsService } from '../rounds/rounds.service.js';
import { TablesService } from '../tables/tables.service.js';
import { commonMistakes } from './common-mistakes.js';
import { BATCH, type Grade, Grader, MAX_ROUNDS } from './grader.js';
import type { GradedRoundsQuery, SkillDto } from './skill.dto.js';
import { type PlayedRound, SkillStore } from './skill.store.js';

const PAGE_SIZE = 1000;

type Staked = Map<SideBetType | 'bet', number>;

function stakedByTable(grades: Grade[]): Map<string, Staked> {
  const tables = new Map<string, Staked>();
  for (const { tableId, bet, sideBets } of grades) {
    const staked: Staked = tables.get(tableId) ?? new Map<never, number>();
    staked.set('bet', (staked.get('bet') ?? 0) + bet);
    for (const { type, amount } of sideBets) staked.set(type, (staked.get(type) ?? 0) + amount);
    tables.set(tableId, staked);
  }
  return tables;
}

@Injectable()
export class SkillService {
  constructor(
    private readonly store: SkillStore,
    private readonly grader: Grader,
    private readonly pace: Pace,
    private readonly players: PlayersService,
    private readonly rounds: RoundsService,
    private readonly tables: TablesService,
    private readonly odds: OddsService,
    private readonly books: Books,
  ) {}

  async of(caller: Caller, idOrMe: string, period: PeriodQuery, signal: AbortSignal): Promise<SkillDto> {
    checkPeriod(period);
    const party = partyOf(caller);
    const { id: playerId } = await this.pace.step(signal, () => this.players.get(caller, idOrMe), party);
    await this.books.closeIfPast(period.to, signal, party.kind);
    const ids = await this.roundIds(playerId, period, signal, party);
    const byId = await this.grader.grades(ids, { caller, playerId, signal });
    // In a fixed order, so that the sums do not depend on which grades were remembered.
    const grades = ids.flatMap((id) => byId.get(id) ?? []);
    const total = (figure: 'decisions' | 'cost' | 'net'): number => sumOver(grades, (grade) => grade[figure]);
    const mistakes = grades.flatMap((grade) => grade.mistakes);
    return {
      rounds: grades.length,
      decisions: total('decisions'),
      mistakes: mistakes.length,
      cost: total('cost'),
      expectedNet: (await this.netOfBestPlay(grades, askerOf(caller, signal))) - total('cost'),
      net: total('net'),
      commonMistakes: commonMistakes(mistakes),
    };
  }

  /** The rounds that have a mistake, or those that have none. One that the caller may not review is neither. */
  search(caller: Caller, query: GradedRoundsQuery, signal: AbortSignal): Promise<Page<RoundRecord>> {
    return this.rounds.sift(caller, query, signal, {
      batch: BATCH,
      maxExamined: MAX_ROUNDS,
      passing: async (ids, named) => {
        const playerId = named ?? (caller.role === 'player' ? caller.id : undefined);
        const grades = [...(await this.grader.grades(ids, { caller, playerId, signal }))];
        return grades.filter(([, { mistakes }]) => mistakes.length > 0 === query.mistake).map(([id]) => id);
      },
    });
  }

  /** Less those of tournaments, whose chips are not the player's. */
  private async roundIds(
    playerId: string,
    period: PeriodQuery,
    signal: AbortSignal,
    party: Party,
  ): Promise<string[]> {
    const rounds: PlayedRound[] = [];
    for (let isFull = true; isFull;) {
      const page = await this.pace.step(
        signal,
        () => this.store.rounds(playerId, period, rounds.at(-1), PAGE_SIZE),
        party,
      );
      isFull = page.length === PAGE_SIZE;
      if (rounds.push(...page) > MAX_ROUNDS)
        throw invalidRequest({
          pointer: '/from',
          detail: `and to must span at most ${MAX_ROUNDS} of the player's rounds, so ask for a shorter period`,
        });
    }
    return rounds.filter(({ inTournament }) => !inTournament).map(({ id }) => id);
  }

  private async netOfBestPlay(grades: Grade[], asker: Asker): Promise<number> {
    let net = 0;
    for (const [tableId, staked] of stakedByTable(grades)) {
      const { rules } = await this.tables.definition(tableId);
      for (const [type, amount] of staked) {
        const edge =
          type === 'bet' ? this.odds.houseEdge(rules, asker) : this.odds.sideBetEdge(type, rules, asker);
        net -= amount * (await edge);
      }
    }
    return net;
  }
}
