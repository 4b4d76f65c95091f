import { arePlayChips } from '../books/chips.js';
import type { DebitPurpose } from '../books/wallet.js';
import { costOfBets } from '../engine/movements.js';
import { Problem } from '../problems/problem.js';
import { type Bets, judgeBets, placeBets } from './betting.js';
import type { Player, Circumstances } from './circumstances.js';
import { act, type Choice, judgeChoice, playOutAndClose, requireOpen } from './deciding.js';
import { requireOpenHours, stakerIn } from './entry.js';
import { leaveSeat, takeSeat } from './seating.js';
import { SessionUpdate, type Step } from './session-update.js';
import { type ClosingCause, roundUnderWay, type Session } from './session.js';

export type Move = { expectedVersion?: number } & (
  | ({ type: 'bet' } & Bets)
  | ({ type: 'act' } & Choice)
  | { type: 'take-seat'; seat?: number }
  | { type: 'leave-seat'; seat: number }
  | { type: 'close' }
  | { type: 'finish'; because: 'staff' | 'recovery' | 'tournament-end' }
);

/** Refuses what can never be done in this session, whatever its state. */
export function requirePermitted({ shared, chips, entry }: Session, move: Move, byPlayer: boolean): void {
  const forbid = (why: string): never => {
    throw new Problem('forbidden', why);
  };
  if (entry && move.type === 'bet' && move.stackedCards?.length)
    forbid('A tournament takes no stackedCards.');
  // Staff who could close one could pick the winners.
  if (entry && (move.type === 'close' || move.type === 'finish'))
    forbid(
      "Nobody closes a tournament's session. It closes after its last round, or when the tournament ends.",
    );
  if (move.type === 'bet' && move.stackedCards?.length && (shared || !arePlayChips(chips)))
    forbid('stackedCards is only for a sandbox player in a private session.');
  if ((move.type === 'take-seat' || move.type === 'leave-seat') && !shared)
    forbid('Only shared sessions have seats to take. In a private one, just bet on any seat.');
  if (move.type === 'finish' && byPlayer) forbid('Only staff may have a round played out. Play it yourself.');
  if (move.type === 'close' && shared && byPlayer)
    forbid('Only the operator closes a shared session. Leave your seats instead.');
}

function requireVersion({ version, turnVersion }: Session, expected = version): void {
  if (expected < turnVersion || expected > version) {
    throw new Problem(
      'stale-version',
      `The session is at version ${version}, not ${expected}. Read it again before acting.`,
    );
  }
}

function close(update: SessionUpdate, because: ClosingCause): void {
  if (roundUnderWay(update.session))
    throw new Problem('round-in-progress', 'Close the session when this round is settled.');
  update.close(because);
}

/** What a move takes from its player. */
export interface Stake {
  amount: number;
  purpose: DebitPurpose;
  roundNumber: number;
  /** It is the player's first in the round. */
  opensRound: boolean;
  /** It would have been more with more to spend. */
  tookAllFunds: boolean;
}

/**
 * Judges a bet or an action as `play` does, but deals no card: not even the time that it takes may tell a player
 * what is coming before the stake is paid. Null for a move that stakes nothing.
 */
export function stakeOf(
  session: Session,
  move: Move,
  player: Player,
  circumstances: Circumstances,
): Stake | null {
  requireVersion(session, move.expectedVersion);
  requireOpen(session);
  if (move.type === 'act') {
    const { round, stake, tookAllFunds } = judgeChoice({ session, circumstances }, player, move);
    const purpose = move.action as DebitPurpose;
    return stake > 0
      ? { amount: stake, purpose, roundNumber: round.number, opensRound: false, tookAllFunds }
      : null;
  }
  if (move.type !== 'bet') return null;
  const underWay = roundUnderWay(session);
  return {
    amount: costOfBets(circumstances.table.rules, judgeBets({ session, circumstances }, player, move)),
    purpose: 'bet',
    roundNumber: underWay?.number ?? (session.round?.number ?? 0) + 1,
    opensRound: !underWay?.seats.some(({ playerId }) => playerId === player.id),
    tookAllFunds: false,
  };
}

/** Gives the step that a move makes, or throws its refusal. `mover` is null for staff. It changes nothing. */
export function play(session: Session, move: Move, mover: Player | null, circumstances: Circumstances): Step {
  const player = mover && stakerIn(session, mover);
  if (player) requireOpenHours(session, circumstances.now);
  requireVersion(session, move.expectedVersion);
  requireOpen(session);
  const update = new SessionUpdate(session, circumstances);
  if (move.type === 'close') close(update, player ? 'player' : 'staff');
  else if (move.type === 'finish') playOutAndClose(update, move.because);
  else if (move.type === 'leave-seat') leaveSeat(update, player, move.seat);
  else if (!player) throw new Error(`only a player can ${move.type}`);
  else if (move.type === 'bet') placeBets(update, player, move);
  else if (move.type === 'act') act(update, player, move);
  else takeSeat(update, player, move.seat);
  return update;
}
