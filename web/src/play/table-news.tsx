import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { locale, t } from '../words/language.js';
import { actionName, causeName } from '../words/names.js';
import { comingRound, isIn, nameAt, ownSeats, ownStakes } from './seats.js';
import type { Play } from './use-play.js';

const seatList = (seats: number[]): string => new Intl.ListFormat(locale()).format(seats.map(String));

/** The last decision that was made for somebody in the round on the felt, the player's own before others'. */
function timerText({ session, dealing, events, playerId }: Play): string | null {
  const timed = events.flatMap((event) => (event.type === 'action' && event.automatic ? event : []));
  const own = timed.findLast(({ seat }) =>
    ownStakes(dealing.round, playerId).some((bet) => bet.seat === seat),
  );
  const event = own ?? timed.at(-1);
  if (!event) return null;
  const { seat, action, automaticBecause } = event;
  const name = nameAt(session, seat);
  const values = { who: own ? 'you' : name ? 'name' : 'seat', name, seat, action: actionName(action) };
  // A round of an older format does not say why.
  return automaticBecause
    ? t('table.choseBecause', { ...values, cause: causeName(automaticBecause) })
    : t('table.chose', values);
}

/** Why a shared round was dealt without a seat of the player's. */
function useMissedText({ session, dealing: { round }, playerId, mayBet, slip, isPaid }: Play): string | null {
  const [unsentByRound] = useState(() => new Map<number, number[]>());
  if (!session.shared) return null;
  if (mayBet)
    unsentByRound.set(
      comingRound(session),
      slip.wagers.map(({ seat }) => seat),
    );
  if (!round || round.phase === 'betting') return null;
  unsentByRound.delete(round.number - 1);

  const idle = ownSeats(session, playerId).filter((seat) => !round.seats.some((bet) => bet.seat === seat));
  const missed = idle.filter((seat) => unsentByRound.get(round.number)?.includes(seat));
  const playing = isIn(round, playerId);
  if (missed.length > 0)
    return playing
      ? t('table.seatsMissed', { count: missed.length, seats: seatList(missed) })
      : t('table.missed');
  return !playing && !isPaid && ownSeats(session, playerId).length > 0 ? t('table.sittingOut') : null;
}

/** What has happened to the player without its asking. */
export function TableNews({ play }: { play: Play }): JSX.Element {
  const { lost } = play.seating;
  const news = [
    useMissedText(play),
    timerText(play),
    // A request that is under way may be the player's own to leave.
    lost.length > 0 &&
      !play.moves.busy &&
      t('table.lostSeats', { count: lost.length, seats: seatList(lost) }),
    play.moves.isSlow && t('table.slow'),
  ];
  return (
    <p class="hint news" aria-live="polite">
      {news.filter(Boolean).join(' ')}
    </p>
  );
}
