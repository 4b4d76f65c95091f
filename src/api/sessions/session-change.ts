import { fieldsOf, PLAY_CHIPS } from '../../core/books/chips.js';
import { movementsOf } from '../../core/engine/movements.js';
import { playerAt, type RoundRecord } from '../../core/engine/record.js';
import { rowsOf } from '../../core/history/round-row.js';
import { effectiveLimits, lossLimitsOf } from '../../core/play/binding-limits.js';
import type { Player } from '../../core/play/circumstances.js';
import { dueAt } from '../../core/play/deadlines.js';
import type { Stake } from '../../core/play/moves.js';
import { minutesToCheck } from '../../core/play/reality-check.js';
import { stateOf } from '../../core/play/session-state.js';
import type { Step } from '../../core/play/session-update.js';
import type { Session } from '../../core/play/session.js';
import type { Settings } from '../../runtime/settings.js';
import type { Change } from '../../store/writes/change.js';
import type { Condition } from '../../store/writes/condition.js';
import type { SessionRow, Write, WriteOf } from '../../store/writes/write.js';
import type { ConfirmedDebit } from '../wallets/debits.js';
import { addDebit, owingOf } from '../wallets/pass-through.js';
import { creditsOf } from './credits.js';
import { addEntryWrites } from './entry-writes.js';

export const MAX_OPEN_SESSIONS = 100;

function rowOf(session: Session, settings: Settings): SessionRow {
  const { id, version, status, round, seats } = session;
  const due = dueAt(session, settings);
  return {
    id,
    version,
    status,
    roundId: round?.id,
    dueAt: due === null ? null : new Date(due).toISOString(),
    seated: `{${seats.map(({ playerId }) => playerId).join()}}`,
    state: stateOf(session, settings.seedKeys),
  };
}

function viewersOf({ ownerId, invited }: Session): string | undefined {
  return invited && `{${[ownerId, ...invited].join()}}`;
}

export function creationOf(session: Session, settings: Settings): Write[] {
  const { id, tableId, ownerId, shared, chips, brand, entry } = session;
  const terms = { tableId, ownerId, shared, brand, ...fieldsOf(chips), tournamentId: entry?.tournamentId };
  return [
    { kind: 'create-session', ...terms, viewers: viewersOf(session), ...rowOf(session, settings) },
    { kind: 'join-session', sessionId: id, playerId: ownerId },
  ];
}

/** A tournament's table need not be live, any more than one for play chips. */
const tableOpen = ({ tableId, chips, entry }: Session, forBet: boolean): Condition => ({
  kind: 'table-open',
  id: tableId,
  chips: entry ? PLAY_CHIPS : chips,
  forBet,
});

export function openingOf(session: Session, settings: Settings): Change {
  return {
    conditions: [
      tableOpen(session, false),
      { kind: 'open-sessions', playerId: session.ownerId, most: MAX_OPEN_SESSIONS - 1 },
    ],
    writes: creationOf(session, settings),
  };
}

/** A seat stakes from its player's main account, which has the player's id. */
const accountAt = playerAt;

/** Whether the step holds all the bets that the player has in the round. */
function isFirstStake({ events }: Step, round: RoundRecord, playerId: string): boolean {
  const bets = events.filter(({ type }) => type === 'bet').length;
  return bets > 0 && bets === round.seats.filter((seat) => seat.playerId === playerId).length;
}

function entriesOf(step: Step, round: RoundRecord, opensRound: boolean): WriteOf<'move-chips'>[] {
  return movementsOf(step.events).map(({ seat, type, amount }, place) => ({
    kind: 'move-chips',
    accountId: accountAt(round, seat),
    type,
    amount,
    roundId: round.id,
    opensRound: (opensRound && place === 0) || undefined,
  }));
}

/** The commit holds a stake to the limits again, against what the player has used of them by then. */
export function conditionsOfStake(
  {
    amount: staked,
    opensRound,
    tookAllFunds,
  }: Pick<Stake, 'amount' | 'opensRound'> & Pick<Step, 'tookAllFunds'>,
  player: Player,
  at: string,
): Condition[] {
  if (staked === 0) return [];
  const { id: playerId, account, standing } = player;
  const conditions: Condition[] = [
    {
      kind: 'funds',
      accountId: account.id,
      least: staked,
      most: tookAllFunds ? staked : undefined,
      lossLimits: lossLimitsOf(standing, at),
    },
  ];
  if (!standing || !opensRound) return conditions;
  const { minRoundSeconds, maxOpenRounds } = effectiveLimits(standing, Date.parse(at));
  if (minRoundSeconds)
    conditions.push({ kind: 'rounds-apart', accountId: account.id, seconds: minRoundSeconds });
  const minutes = minutesToCheck(standing, Date.parse(at));
  if (minutes) conditions.push({ kind: 'sitting-shorter', accountId: account.id, minutes });
  if (maxOpenRounds) conditions.push({ kind: 'open-rounds', playerId, most: maxOpenRounds - 1 });
  return conditions;
}

export const unchanged = (id: string, version: number, changedAt: number): Condition => ({
  kind: 'session-unchanged',
  id,
  version,
  changedAt,
});

export function invitingOf(session: Session, settings: Settings): Change {
  const { id, version, changedAt } = session;
  const state = stateOf(session, settings.seedKeys);
  return {
    conditions: [unchanged(id, version - 1, changedAt)],
    writes: [{ kind: 'invite-players', id, version, state, viewers: viewersOf(session) as string }],
  };
}

/**
 * What a step of play writes, and what it rested on. `player` made it; staff and timers have none.
 * `debit` pays its stake, if the player has a wallet.
 */
export function changeOf(
  step: Step,
  player: Player | null,
  settings: Settings,
  debit?: ConfirmedDebit,
): Change {
  const { session, at, events, revealed, seatedPlayerId, follows, tookAllFunds } = step;
  const { id: sessionId, round, version, entry } = session;
  const conditions = [unchanged(sessionId, version - 1, follows)];
  const writes: Write[] = [{ kind: 'update-session', ...rowOf(session, settings) }];
  const change = { at, conditions, writes };

  const forBet = events[0]?.type === 'bet';
  if (forBet || seatedPlayerId) conditions.push(tableOpen(session, forBet));
  if (seatedPlayerId) writes.push({ kind: 'join-session', sessionId, playerId: seatedPlayerId });
  if (round && events.length > 0) {
    const opensRound = player !== null && isFirstStake(step, round, player.id);
    // A tournament's chips are in no ledger.
    const entries = entry ? [] : entriesOf(step, round, opensRound);
    // Only the player who moves can stake, and a payout in the same step does not cover that.
    const amount = entries.reduce((total, { amount }) => total + Math.max(0, -amount), 0);
    if (player) conditions.push(...conditionsOfStake({ amount, opensRound, tookAllFunds }, player, at));
    if (debit) addDebit(change, debit, round.id);
    writes.push(...entries, ...creditsOf(step).flatMap((credit) => owingOf(credit, at, player?.id)));
    if (round.phase === 'settled') writes.push({ kind: 'settle-round', round: rowsOf(round) });
    else if (opensRound)
      writes.push({ kind: 'open-stake', sessionId, roundId: round.id, playerId: player.id });
  }
  if (revealed) writes.push({ kind: 'reveal-seed', sessionId, ...revealed });
  addEntryWrites(change, step);
  return change;
}
