import type { Action } from '../engine/legality.js';
import { type AutomaticCause, playerAt, type RoundRecord } from '../engine/record.js';
import { Problem } from '../problems/problem.js';
import { bestFreeAction } from './best-free-action.js';
import { deal } from './betting.js';
import type { Player } from './circumstances.js';
import { type LiveRound, resume } from './live-round.js';
import type { Scene, SessionUpdate } from './session-update.js';
import { type ClosingCause, roundUnderWay, type Session } from './session.js';
import { fundsOf, spendable, whyUnaffordable } from './spending.js';

export interface Choice {
  action: Action;
  amount?: number;
}

export function requireOpen({ status, entry }: Session): void {
  if (status === 'open') return;
  const next = entry ? "See the tournament's standings." : 'Open another.';
  throw new Problem('session-closed', `This session is closed. ${next}`);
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

interface JudgedChoice {
  round: RoundRecord;
  live: LiveRound;
  stake: number;
  /** It would have staked more with more to spend. */
  tookAllFunds: boolean;
}

/** Says what a choice stakes, or throws its refusal. It deals no further card. */
export function judgeChoice(scene: Scene, player: Player, { action, amount }: Choice): JudgedChoice {
  const round = requireTurn(scene.session, player.id);
  const { table, now } = scene.circumstances;
  const live = resume(scene.session, round, table.rules);
  const { game } = live;
  const funds = spendable(fundsOf(player, now));
  const { maxInsurance } = game.seat;
  const stake = game.stakeOf(action, funds, amount);
  if (typeof stake === 'number')
    return {
      round,
      live,
      stake,
      tookAllFunds: action === 'insurance' && amount === undefined && funds < maxInsurance,
    };

  const legalActions = game.legalActions(funds);
  const detail = `Cannot take ${action}: ${stake.reason}. Choose from ${legalActions.join(', ')}.`;
  if (stake.cause === 'rules') throw new Problem('illegal-action', detail, { legalActions });
  if (stake.cause === 'amount')
    throw new Problem('bet-out-of-limits', detail, { legalActions, maxInsurance });
  const needed = action === 'insurance' ? (amount ?? 1) : game.cost(action);
  const less = action === 'insurance' && funds > 0 ? `Insure for at most ${funds}, or choose` : 'Choose';
  const others = legalActions.filter((other) => other !== action);
  const problem = whyUnaffordable(player, needed, now, () => `${less} from ${others.join(', ')}.`) as Problem;
  problem.extras.legalActions = legalActions;
  throw problem;
}

export function act(update: SessionUpdate, player: Player, choice: Choice): void {
  const { round, live, stake, tookAllFunds } = judgeChoice(update, player, choice);
  update.tookAllFunds = tookAllFunds;
  live.game.act(choice.action, { amount: stake });
  update.recordPlay(round, live);
}

/** Takes the round one step on without its players: deals it, or decides the turn. */
export function actAutomatically(update: SessionUpdate, round: RoundRecord, because: AutomaticCause): void {
  if (round.phase === 'betting') return deal(update, round);
  const live = resume(update.session, round, update.circumstances.table.rules);
  const refusal = live.game.act(bestFreeAction(live.game, update.session), { automatic: true, balance: 0 });
  if (refusal) throw new Error(`an automatic decision was refused: ${refusal.reason}`);
  update.recordPlay(round, live, because);
}

export function playOutAndClose(update: SessionUpdate, because: ClosingCause & AutomaticCause): void {
  for (let round; (round = roundUnderWay(update.session));) actAutomatically(update, round, because);
  // An entry's last round has closed it already.
  if (update.session.status === 'open') update.close(because);
}
