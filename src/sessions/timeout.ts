import { PASSIVE_ACTION } from '../engine/legality.js';
import { deal } from './betting.js';
import { resume } from './live-round.js';
import type { SessionUpdate } from './session-update.js';
import { roundUnderWay } from './session.js';

/** What the timer does to a session whose time has run out. */
export function timeOut(update: SessionUpdate): void {
  const { session, table } = update;
  const round = roundUnderWay(session);
  if (!round) return update.close();
  if (round.phase === 'betting') return deal(update, round);

  // At a shared table only this decision is late. A private session has been abandoned.
  const live = resume(session, round, table.rules);
  const { game } = live;
  while (game.phase !== 'settled') {
    game.act(PASSIVE_ACTION[game.phase], { automatic: true });
    if (session.shared) break;
  }
  update.follow(round, live);
  if (!session.shared) update.close();
}
