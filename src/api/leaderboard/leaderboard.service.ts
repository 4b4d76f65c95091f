import { Injectable } from '@nestjs/common';
import { type Chips, chipsNamed, NO_CURRENCY, PLAY_CHIPS } from '../../core/books/chips.js';
import { invalidRequest } from '../../core/problems/problem.js';
import { CurrenciesService } from '../currencies/currencies.service.js';
import { checkPeriod } from '../http/period.js';
import type { LeaderboardDto, LeaderboardQuery, LeaderboardRowDto } from './leaderboard.dto.js';
import { type Batch, LeaderboardStore, type PlayerFilter } from './leaderboard.store.js';
import { Pace } from '../pacing/pace.js';
import { type Place, Scores } from './scores.js';
import { Tallies } from './tallies.js';

function checkBalanceFilters(query: LeaderboardQuery): void {
  const detail = 'must be left out when by is balance, which is what a player holds now, from all tables';
  const given = (['from', 'to', 'tableId'] as const).filter((name) => query[name] !== undefined);
  if (given.length > 0) throw invalidRequest(...given.map((name) => ({ pointer: `/${name}`, detail })));
}

/** Every query is made in a step of `Pace`, which stands in for the caller's share of the pool. */
@Injectable()
export class LeaderboardService {
  constructor(
    private readonly store: LeaderboardStore,
    private readonly tallies: Tallies,
    private readonly pace: Pace,
    private readonly currencies: CurrenciesService,
  ) {}

  async board(query: LeaderboardQuery, signal: AbortSignal): Promise<LeaderboardDto> {
    checkPeriod(query);
    if (query.by === 'balance') checkBalanceFilters(query);
    const scores = await this.scoresFor(query, signal);
    await this.eachBatch(signal, async (after) => {
      const erased = await this.store.erasedIds(after);
      scores.leaveOut(erased.items);
      return erased;
    });
    return this.pace.step(signal, () => this.rank(scores, query));
  }

  private async scoresFor(query: LeaderboardQuery, signal: AbortSignal): Promise<Scores> {
    const { by, brand, tableId } = query;
    const chips = await this.pace.step(signal, () => this.chipsOf(query));
    if (by === 'balance') return this.balances({ chips, brand }, signal);

    const history = await this.pace.step(signal, () => this.store.history());
    const from = Math.max(query.from?.getTime() ?? -Infinity, history.from);
    const to = Math.min(query.to?.getTime() ?? Infinity, history.to);
    return this.tallies.scoresOf({ by, chips, brand, tableId }, { from, to }, history.to, signal);
  }

  private async chipsOf(query: LeaderboardQuery): Promise<Chips> {
    await this.currencies.check(query);
    const { sandbox, currency, tableId } = query;
    if (sandbox) return PLAY_CHIPS;
    return chipsNamed(currency ?? (tableId && (await this.store.currencyOfTable(tableId))) ?? NO_CURRENCY);
  }

  private async balances(filter: PlayerFilter, signal: AbortSignal): Promise<Scores> {
    const scores = new Scores();
    await this.eachBatch(signal, async (after) => {
      const balances = await this.store.balances(filter, after);
      if (balances.walletId)
        throw invalidRequest({
          pointer: '/by',
          detail: `cannot be balance, since only the wallet ${balances.walletId} knows what some of these players hold; use net, or a brand or currency without them`,
        });
      scores.add(balances.items);
      scores.requireFewEnough();
      return balances;
    });
    return scores;
  }

  private async eachBatch(
    signal: AbortSignal,
    take: (after?: string) => Promise<Batch<unknown>>,
  ): Promise<void> {
    for (let after: string | null | undefined; after !== null;)
      after = (await this.pace.step(signal, () => take(after ?? undefined))).last;
  }

  private async rank(scores: Scores, { limit, playerId }: LeaderboardQuery): Promise<LeaderboardDto> {
    const asked = playerId ? scores.placeOf(playerId) : undefined;
    const top = scores.top(limit);
    const players = await this.store.players(
      [...top, ...(asked ? [asked] : [])].map((place) => place.playerId),
    );
    const playersById = new Map(players.map((player) => [player.id, player]));
    // A player may have been erased just now.
    const rowOf = ({ rank, playerId, value }: Place): LeaderboardRowDto | null => {
      const player = playersById.get(playerId);
      return player ? { rank, playerId, name: player.name, externalId: player.externalId, value } : null;
    };
    const data = top.flatMap((place) => rowOf(place) ?? []);
    return playerId ? { data, player: asked ? rowOf(asked) : null } : { data };
  }
}
