import type { Session, Table } from 'blackjack-service/client';
import type { Place } from '../felt/felt.js';
import { BettingSpots } from './betting-spots.js';
import { type BetSlip, seatNumbers } from './use-bet-slip.js';

interface Seating {
  table: Table;
  session: Session;
  playerId: string | undefined;
  /** Null while no bet can be placed. */
  slip: BetSlip | null;
  onSit: (seat: number) => void;
}

/** Who is at each seat, and what the player can do there. */
export function placesAt({ table, session, playerId, slip, onSit }: Seating): Place[] {
  const maySit = session.shared && session.status === 'open' && playerId !== undefined;
  return seatNumbers(table).map((seat) => {
    const holder = session.seats?.find((taken) => taken.seat === seat);
    const place: Place = {
      seat,
      caption: holder?.name ?? `Seat ${seat}`,
      mine: holder && holder.playerId === playerId,
    };
    if (slip?.openSeats.includes(seat)) place.spot = <BettingSpots seat={seat} table={table} slip={slip} />;
    else if (maySit && !holder) {
      place.spot = (
        <button class="circle free" aria-label={`Sit at seat ${seat}`} onClick={() => onSit(seat)}>
          Sit
        </button>
      );
    }
    return place;
  });
}
