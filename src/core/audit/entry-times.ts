// No hash covers the time of a stake's ledger entry, and limits are judged by it. So it is held to the receipt.
import { movementsOf } from '../engine/movements.js';
import type { RoundRecord } from '../engine/record.js';
import { showId } from './difference.js';
import { type RoundEntry, stakesAndPayouts } from './wallet-entries.js';

export interface TimedEntry extends RoundEntry {
  createdAt?: string;
  /** It has the time of its account's entry before. An account's times never go back, so its event may be earlier. */
  tied?: boolean;
}

/** `due` has a round's stakes in the order of their events, and then its payouts. */
export function withTimes(due: RoundEntry[], { events, settledAt }: RoundRecord): TimedEntry[] {
  const times: string[] = [];
  for (const event of events)
    if (event.type === 'bet' || event.type === 'action')
      movementsOf([event]).forEach(() => times.push(event.at));
  return due.map(({ playerId, type, amount }, place) => ({
    playerId,
    type,
    amount,
    createdAt: times[place] ?? settledAt,
  }));
}

/** For entries whose types and amounts are known to match. */
export function checkTimes(due: TimedEntry[], found: TimedEntry[]): string | null {
  const left = stakesAndPayouts(found);
  for (const { playerId, type, createdAt: happened } of due) {
    const place = left.findIndex((entry) => entry.playerId === playerId);
    const [{ createdAt = '' }] = left.splice(place, 1);
    if (happened === undefined || createdAt === happened) continue;
    const first = found.find((entry) => entry.playerId === playerId && entry.createdAt === createdAt);
    if (createdAt < happened || !first?.tied)
      return `the ${showId(type)} of player ${showId(playerId)} is dated ${showId(createdAt)}, and was made at ${showId(happened)}`;
  }
  return null;
}
