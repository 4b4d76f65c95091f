import type { Account } from '../commands/loader.js';
import { playerAt, type RoundRecord } from '../engine/record.js';
import type { Refusal } from '../engine/round.js';
import { Problem, type ProblemCode } from '../problems/problem.js';
import { resume } from './live-round.js';
import type { SessionUpdate } from './session-update.js';
import { roundUnderWay, type Session } from './session.js';
import type { ActDto } from './sessions.dto.js';

const CODE_BY_CAUSE: Record<Refusal['cause'], ProblemCode> = {
  rules: 'illegal-action',
  amount: 'bet-out-of-limits',
  funds: 'insufficient-funds',
};

export function requireOpen({ status }: Session): void {
  if (status === 'closed') throw new Problem('session-closed', 'This session is closed. Open another.');
}

/** The round in which it is the player's turn. */
export function requireTurn(session: Session, player: Account): RoundRecord {
  const round = roundUnderWay(session);
  if (!round) throw new Problem('no-round', 'No round is under way. Place a bet first.');
  if (!round.turn) throw new Problem('not-your-turn', 'Bets are still being taken. Wait for the deal.');
  if (playerAt(round, round.turn.seat) !== player.id) {
    throw new Problem(
      'not-your-turn',
      `Seat ${round.turn.seat} has the turn. Wait until legalActions lists something.`,
    );
  }
  return round;
}

export function act(update: SessionUpdate, player: Account, { action, amount }: ActDto): void {
  const round = requireTurn(update.session, player);
  const live = resume(update.session, round, update.table.rules);
  const refusal = live.game.act(action, { balance: player.balance, amount });
  if (refusal) {
    const legalActions = live.game.legalActions(player.balance);
    const detail = `Cannot take ${action}: ${refusal.reason}. Choose from ${legalActions.join(', ')}.`;
    throw new Problem(CODE_BY_CAUSE[refusal.cause], detail, { legalActions });
  }
  update.follow(round, live);
}
