import type { RoundPage } from 'blackjack-service/client';
import type { Visitor } from '../account/visitor.js';
import type { Players } from './players.js';

const PLACES_KEPT = 10;

export interface Listed extends RoundPage {
  players: Players;
  /** The round whose replay the visitor left the list for. */
  openedId?: string;
}

// The browser's history holds only a mark, so that it keeps no round after a sign-out.
const places = new Map<number, { token?: string; listed: Listed }>();

/** Keeps the list as it stands, for when Back returns to this entry of the browser's history. */
export function keepPlace({ client: { token } }: Visitor, listed: Listed): void {
  const mark = Date.now();
  history.replaceState(mark, '');
  places.set(mark, { token, listed });
  if (places.size > PLACES_KEPT) places.delete(Math.min(...places.keys()));
}

export function keptPlace({ client }: Visitor): Listed | undefined {
  const place = places.get(history.state as number);
  return place?.token === client.token ? place?.listed : undefined;
}

export function forgetPlace(): void {
  places.delete(history.state as number);
}
