import type { BlackjackClient, Session, Table } from 'blackjack-service/client';
import type { JSX } from 'preact';
import { Refill, REFILL_BELOW, WHERE_CHIPS_COME_FROM } from '../account/balance.js';
import { chips } from '../words/numbers.js';
import { handsPerSeat } from './wagers.js';

/** Says that the player cannot afford the table's smallest bet, or gives null. */
export function shortageText({ balance }: Session, table: Table): string | null {
  const least = table.minBet * handsPerSeat(table);
  if (balance === null || balance >= least) return null;
  return balance === 0
    ? 'Your chips are gone.'
    : `You have ${chips(balance)} left, and a round here takes ${chips(least)}.`;
}

export function OutOfChips({ client, session }: { client: BlackjackClient; session: Session }): JSX.Element {
  if (!session.sandbox) return <p class="hint">{WHERE_CHIPS_COME_FROM}</p>;
  if ((session.balance ?? 0) < REFILL_BELOW) return <Refill client={client} />;
  return <a href="#/">Choose a table with smaller bets</a>;
}
