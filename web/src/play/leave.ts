import type { BlackjackClient, Session } from 'blackjack-service/client';
import { leaveNote } from '../lobby/parting-note.js';
import { goTo } from '../shell/route.js';
import { t } from '../words/language.js';
import { failureText, tallyText } from './fair-play.js';
import { isIn, ownSeats } from './seats.js';
import type { FairPlay } from './use-fair-play.js';

/** Closing a session shows its shoe's seed, so the rounds that waited for it are checked on the way out. */
export async function leaveTable(
  client: BlackjackClient,
  session: Session,
  playerId: string,
  fairPlay: FairPlay,
): Promise<void> {
  const { id, round, shared } = session;
  if (round?.phase !== 'settled' && isIn(round, playerId)) throw new Error(t('table.cannotLeave'));
  let left = shared ? session : await client.closeSession(id);
  for (const seat of ownSeats(session, playerId)) left = await client.leaveSeat(id, seat);

  const findings = await fairPlay.check(left);
  if (findings.firstFailure) leaveNote(failureText(findings.firstFailure));
  else if (findings.verified + findings.pending > 0) leaveNote(`${t('table.left')} ${tallyText(findings)}`);
  goTo('#/');
}
