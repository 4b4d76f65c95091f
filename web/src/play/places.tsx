import type { Place } from '../felt/felt.js';
import { t } from '../words/language.js';
import { BettingSpots } from './betting-spots.js';
import { nameAt, ownSeats, seatNumbers } from './seats.js';
import type { Play } from './use-play.js';

/** Who is at each seat, and what the player can do there. */
export function placesAt(play: Play): Place[] {
  const { table, session, playerId, slip, seating, mayBet, restriction, moves } = play;
  const own = ownSeats(session, playerId);
  const isOpen = session.shared && session.status === 'open';
  const maySit = isOpen && playerId && !restriction && own.length < (session.seatsPerPlayer ?? Infinity);
  const staked = play.dealing.caughtUp && play.isPaid ? [] : (session.round?.seats ?? []);

  return seatNumbers(table).map((seat) => {
    const place: Place = {
      seat,
      caption: nameAt(session, seat) ?? t('table.seat', { seat }),
      mine: own.includes(seat),
    };
    const enabled = !moves.busy && seat !== seating.justTaken;
    const spots = mayBet && slip.openSeats.includes(seat) && (
      <BettingSpots seat={seat} table={table} slip={slip} shared={session.shared} enabled={enabled} />
    );
    const isSpare = isOpen && place.mine && own.length > 1 && !staked.some((bet) => bet.seat === seat);
    if (isSpare) {
      place.spot = (
        <div class="spots">
          {spots || <div class="circle" />}
          <button
            class="give-up"
            aria-label={t('table.leaveSeat', { seat })}
            aria-disabled={!enabled}
            onClick={() => enabled && seating.giveUp(seat)}
          >
            {t('table.leaveSeatShort')}
          </button>
        </div>
      );
    } else if (spots) place.spot = spots;
    else if (maySit && !session.seats?.some((taken) => taken.seat === seat)) {
      place.spot = (
        <button
          class="circle free"
          aria-label={t('table.sitAt', { seat })}
          onClick={() => seating.take(seat)}
        >
          {t('table.sit')}
        </button>
      );
    }
    return place;
  });
}
