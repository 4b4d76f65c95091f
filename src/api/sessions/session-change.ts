import { movementsOf } from '../../core/engine/movements.js';
import { playerAt, type RoundRecord } from '../../core/engine/record.js';
import { rowsOf } from '../../core/history/round-row.js';
import { effectiveLimits } from '../../core/play/binding-limits.js';
import type { Player, Patience } from '../../core/play/circumstances.js';
import { dueAt } from '../../core/play/deadlines.js';
import { stateOf } from '../../core/play/session-state.js';
import type { Step } from '../../core/play/session-update.js';
import type { Session } from '../../core/play/session.js';
import type { PlayerLimits } from '../../core/play/standing.js';
import type { Settings } from '../../runtime/settings.js';
import type { Change, EntryRow, SessionRow } from '../../store/writes/change.js';

export function rowOf(session: Session, patience: Patience, follows?: number): SessionRow {
  const { id, version, status, round, seats } = session;
  const due = dueAt(session, patience);
  return {
    id,
    version,
    follows,
    status,
    roundId: round?.id,
    dueAt: due === null ? null : new Date(due).toISOString(),
    seated: `{${seats.map(({ playerId }) => playerId).join()}}`,
  };
}

function entriesOf({ events }: Step, round: RoundRecord): EntryRow[] {
  return movementsOf(events).map(({ seat, type, amount }) => ({
    playerId: playerAt(round, seat),
    type,
    amount,
    roundId: round.id,
  }));
}

/** Whether the step holds all the bets that the player has in the round. */
function isFirstStake({ events }: Step, round: RoundRecord, playerId: string): boolean {
  const bets = events.filter(({ type }) => type === 'bet').length;
  return bets > 0 && bets === round.seats.filter((seat) => seat.playerId === playerId).length;
}

/** What a step of play writes, and what it rested on. `player` made it; staff and timers have none. */
export function changeOf(step: Step, player: Player | null, settings: Settings): Change {
  const { session, at, events, revealed } = step;
  const { round } = session;
  const change: Change = {
    at,
    walletId: player?.id,
    session: rowOf(session, settings, step.follows),
    state: stateOf(session, settings.seedKeys),
    seed: revealed,
  };
  if (step.seatedPlayerId) change.seatedPlayerId = step.seatedPlayerId;
  if (step.seatedPlayerId || events[0]?.type === 'bet') change.openTableId = session.tableId;
  if (round && events.length > 0) addPlay(change, step, round, player);
  if (player?.standing) addLimits(change, effectiveLimits(player.standing, Date.parse(at)));
  return change;
}

/** The commit holds the change to these again, against what the player has used of them by then. */
function addLimits(change: Change, limits: PlayerLimits): void {
  const { dailyLoss, weeklyLoss, monthlyLoss, minRoundSeconds, maxOpenRounds } = limits;
  change.limits = {
    dailyLoss,
    weeklyLoss,
    monthlyLoss,
    minRoundSeconds: (change.opensRound && minRoundSeconds) || undefined,
  };
  if (change.opensRound && maxOpenRounds) change.mostOpenRounds = maxOpenRounds - 1;
}

function addPlay(change: Change, step: Step, round: RoundRecord, player: Player | null): void {
  change.entries = entriesOf(step, round);
  // Only the player who moves can stake, and a payout in the same step does not cover that.
  const staked = change.entries.reduce((total, { amount }) => total + Math.max(0, -amount), 0);
  if (staked > 0) change.leastFunds = staked;
  if (step.tookAllFunds) change.mostFunds = staked;
  if (round.phase === 'settled') change.round = rowsOf(round, step.session.formatVersion);
  if (player && isFirstStake(step, round, player.id)) change.opensRound = true;
}
