// What the session of a tournament's entry writes, besides what any session does.
import { finalChips } from '../../core/books/tournament.js';
import type { Entry } from '../../core/play/entry.js';
import type { Step } from '../../core/play/session-update.js';
import type { Session } from '../../core/play/session.js';
import type { Change } from '../../store/writes/change.js';
import type { EntryRow } from '../../store/writes/write.js';

export function entryRowOf({ id, ownerId, entry }: Session): EntryRow {
  const { tournamentId, chips, roundsLeft, minBet } = entry as Entry;
  const score = { chips, roundsLeft };
  return { tournamentId, playerId: ownerId, sessionId: id, ...score, finalChips: finalChips(score, minBet) };
}

/** Adds them to a step's change. */
export function addEntryWrites({ conditions, writes }: Change, { session, events }: Step): void {
  const { entry, round } = session;
  if (!entry || !round || events.length === 0) return;
  if (round.number === 1 && events[0].type === 'bet') {
    conditions.push({ kind: 'tournament-uncancelled', id: entry.tournamentId });
    writes.push({ kind: 'note-tournament-bet', id: entry.tournamentId });
  }
  if (round.phase === 'settled') writes.push({ kind: 'score-entry', ...entryRowOf(session) });
}
