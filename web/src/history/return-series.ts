import { type BlackjackClient, dataOf, type TableReturn } from 'blackjack-service/client';
import { ReturnEstimate } from '../../../src/core/analysis/return-estimate.js';
import { getStrategy, unlessMissing } from '../shell/service.js';
import { t } from '../words/language.js';
import type { Filter } from './filter.js';

export const OWN_ROUNDS_CHARTED = 200;

export type Estimate = Pick<TableReturn, 'rounds' | 'actualReturn' | 'standardError'>;
export type ReturnPoint = Estimate & { label: string };

export interface ReturnSeries {
  tableId: string;
  theoreticalReturn: number;
  points: ReturnPoint[];
  total: Estimate;
}

const sum = (amounts: number[]): number => amounts.reduce((total, amount) => total + amount, 0);

/** Half the width of the 95% band. */
export function marginOf({ standardError }: Estimate): number {
  return 1.96 * (standardError ?? 0);
}

/** From the service's report, which is for staff: a point for each day. */
export async function dailyReturns(
  { api }: BlackjackClient,
  { from, to, tableId, playerId, sandbox, currency }: Filter,
  signal: AbortSignal,
): Promise<ReturnSeries[]> {
  const query = { from, to, tableId, playerId, sandbox, currency };
  const { data, totals } = await dataOf(api.GET('/v1/reports/returns', { params: { query }, signal }));
  return totals.map((total) => ({
    ...total,
    total,
    points: data.filter((row) => row.tableId === total.tableId).map((row) => ({ ...row, label: row.day })),
  }));
}

/** From a player's latest rounds, by the report's own estimator: the running return after each. */
export async function runningReturns(
  client: BlackjackClient,
  { from, to, tableId, sessionId }: Filter,
  playerId: string,
): Promise<ReturnSeries[]> {
  const query = { from, to, tableId, sessionId, playerId, limit: OWN_ROUNDS_CHARTED };
  const { data } = await dataOf(client.api.GET('/v1/rounds', { params: { query } }));
  const rounds = data
    .filter(
      ({ settledAt, stacked, tournamentId, damaged }) => settledAt && !stacked && !tournamentId && !damaged,
    )
    .reverse();
  const seriesAt = async (id: string): Promise<ReturnSeries | null> => {
    const total = new ReturnEstimate();
    const points = rounds
      .filter((round) => round.tableId === id)
      .map((round) => {
        const own = round.seats.filter((seat) => seat.playerId === playerId);
        const sideBetNets = own.flatMap(({ sideBets }) =>
          sideBets.map(({ payout, amount }) => (payout ?? 0) - amount),
        );
        const startingHands = round.events.find((event) => event.type === 'bet')?.hands ?? 1;
        total.addRound(
          sum(own.map(({ bet }) => bet)) * startingHands,
          sum(own.map(({ net }) => net ?? 0)) - sum(sideBetNets),
        );
        const { rounds, actualReturn, standardError } = total;
        return { label: t('history.chartRound', { number: rounds }), rounds, actualReturn, standardError };
      });
    const strategy = await getStrategy(client, id).catch(unlessMissing);
    return strategy && { tableId: id, theoreticalReturn: -strategy.houseEdge, points, total };
  };
  const all = await Promise.all([...new Set(rounds.map((round) => round.tableId))].map(seriesAt));
  return all.filter((series) => series !== null);
}
