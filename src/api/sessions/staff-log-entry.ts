import type { Move } from '../../core/play/moves.js';
import type { Step } from '../../core/play/session-update.js';
import type { Session } from '../../core/play/session.js';
import { logEntry, type LogWrite } from '../../store/writes/operator-log.js';

/** Staff either free a seat or close the session. */
export function staffLogEntry(session: Session, move: Move, step: Step): LogWrite {
  if (move.type === 'leave-seat') {
    const { seat } = move;
    const playerId = session.seats.find((taken) => taken.seat === seat)?.playerId;
    const [before, after] = [
      { seat, playerId },
      { seat, playerId: null },
    ];
    return logEntry('player-unseated', session.id, { details: before, before, after });
  }
  const details = step.events.length > 0 ? { finishedRoundId: step.session.round?.id } : {};
  return logEntry('session-closed', session.id, {
    details,
    before: { status: 'open' },
    after: { status: 'closed' },
  });
}
