import type { Action } from '../engine/legality.js';
import { playerAt, type RoundRecord } from '../engine/record.js';
import type { Refusal, Round } from '../engine/round.js';
import { Problem, type ProblemCode } from '../problems/problem.js';
import { deal } from './betting.js';
import type { Account } from './circumstances.js';
import { resume } from './live-round.js';
import type { SessionUpdate } from './session-update.js';
import { roundUnderWay, type Session } from './session.js';

export interface Choice {
  action: Action;
  amount?: number;
}

/** Decides in a player's place. It must choose an action that stakes nothing. */
export type Chooser = (game: Round, session: Session) => Action;

const CODE_BY_CAUSE: Record<Refusal['cause'], ProblemCode> = {
  rules: 'illegal-action',
  amount: 'bet-out-of-limits',
  funds: 'insufficient-funds',
};

export function requireOpen({ status }: Session): void {
  if (status === 'closed') throw new Problem('session-closed', 'This session is closed. Open another.');
}

/** The round in which it is the player's turn. */
export function requireTurn(session: Session, playerId: string): RoundRecord {
  const round = roundUnderWay(session);
  if (!round) throw new Problem('no-round', 'No round is under way. Place a bet first.');
  if (!round.turn) throw new Problem('not-your-turn', 'Bets are still being taken. Wait for the deal.');
  if (playerAt(round, round.turn.seat) !== playerId) {
    throw new Problem(
      'not-your-turn',
      `Seat ${round.turn.seat} has the turn. Wait until legalActions lists something.`,
    );
  }
  return round;
}

export function act(update: SessionUpdate, { id, balance }: Account, { action, amount }: Choice): void {
  const round = requireTurn(update.session, id);
  const live = resume(update.session, round, update.circumstances.table.rules);
  const { game } = live;
  update.tookWholeBalance = action === 'insurance' && amount === undefined && balance < game.seat.bet / 2;
  const refusal = game.act(action, { balance, amount });
  if (refusal) {
    const legalActions = game.legalActions(balance);
    const detail = `Cannot take ${action}: ${refusal.reason}. Choose from ${legalActions.join(', ')}.`;
    throw new Problem(CODE_BY_CAUSE[refusal.cause], detail, { legalActions });
  }
  update.recordPlay(round, live);
}

/** Takes the round one step on without its players: deals it, or decides the turn. */
export function actAutomatically(update: SessionUpdate, round: RoundRecord, choose: Chooser): void {
  if (round.phase === 'betting') return deal(update, round);
  const live = resume(update.session, round, update.circumstances.table.rules);
  const refusal = live.game.act(choose(live.game, update.session), { automatic: true, balance: 0 });
  if (refusal) throw new Error(`an automatic decision was refused: ${refusal.reason}`);
  update.recordPlay(round, live);
}

export function playOutAndClose(update: SessionUpdate, choose: Chooser): void {
  for (let round; (round = roundUnderWay(update.session));) actAutomatically(update, round, choose);
  update.close();
}
