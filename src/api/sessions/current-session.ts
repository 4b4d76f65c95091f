import { CURRENT } from '../../core/play/current.js';
import type { Move } from '../../core/play/moves.js';
import type { Decision } from '../../store/writes/command-runner.js';
import type { Snapshot } from '../../store/writes/loader.js';

/**
 * Adds to a player's move what keeps `current` right. A move that was sent to `current` rests on that being this
 * session, and a bet or an action that was sent to an id makes it so. Taking a seat does that by joining.
 */
export function keepingCurrent<Reply>(
  decision: Decision<Reply>,
  named: string,
  { type }: Move,
  { player, session }: Snapshot,
): Decision<Reply> {
  const { change, provisional } = decision;
  if (!change || !player || !session) return decision;
  const ids = { playerId: player.id, sessionId: session.id };
  if (named === CURRENT) change.conditions.unshift({ kind: 'session-current', ...ids });
  else if (!provisional && (type === 'bet' || type === 'act'))
    change.writes.push({ kind: 'make-current', ...ids });
  return decision;
}
