import { AdvantageTally } from '../../core/analysis/counting/advantage.js';
import type { Wager } from '../../core/analysis/counting/shoe-watch.js';
import type { ChipsFields } from '../../core/books/chips.js';
import { invalidRequest } from '../../core/problems/problem.js';
import { type AdvantageReportDto, MAX_PLAYERS, MAX_ROWS, type PlayerAdvantageDto } from './advantage.dto.js';

type NamelessReport = Omit<AdvantageReportDto, 'data'> & { data: Omit<PlayerAdvantageDto, 'name'>[] };

/** What a report has gathered so far. It grows with the players, and not with their rounds. */
export class Findings {
  private readonly players = new Map<string, ChipsFields & { tally: AdvantageTally }>();
  private damagedRounds = 0;

  /** One round's bets, or null for a round that cannot be read. */
  add(tableId: string, { sandbox, currency }: ChipsFields, wagers: Wager[] | null): void {
    if (!wagers) this.damagedRounds++;
    for (const wager of wagers ?? []) {
      const player = this.players.get(wager.playerId) ?? { sandbox, currency, tally: new AdvantageTally() };
      this.players.set(wager.playerId, player);
      player.tally.add(tableId, wager);
    }
    if (this.players.size > MAX_PLAYERS)
      throw invalidRequest({
        pointer: '/from',
        detail: `must leave at most ${MAX_PLAYERS} players; shorten the period, or send a tableId, a currency or sandbox=false`,
      });
  }

  report(): NamelessReport {
    const judged = [...this.players].map(([playerId, player]) => {
      const verdict = player.tally.verdict();
      return { playerId, player, verdict, score: Math.max(verdict.betScore, verdict.shoeScore) };
    });
    judged.sort((a, b) => Number(b.verdict.flagged) - Number(a.verdict.flagged) || b.score - a.score);
    const data = judged.slice(0, MAX_ROWS).map(({ playerId, player: { tally, ...chips }, verdict }) => ({
      playerId,
      ...chips,
      ...verdict,
      byWorth: tally.byWorth(),
      byTrueCount: tally.byTrueCount(),
    }));
    return { data, players: judged.length, damagedRounds: this.damagedRounds };
  }
}
