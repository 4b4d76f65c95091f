import type { Round } from 'blackjack-service/client';
import type { Step } from './steps.js';

/** Scrolls a replay just far enough to show the hand, the seat or the dealer that a step is about. */
export function showInPlay(replay: HTMLElement, { seats }: Round, { event }: Step): void {
  const place = 'seat' in event ? seats.findIndex(({ seat }) => seat === event.seat) : -1;
  const seat = replay.querySelectorAll('.seat')[place] as Element | undefined;
  const inPlay = seat
    ? ['.hand[aria-current=true]', '.seat-hands', '.place']
        .map((part) => seat.querySelector(part))
        .find(Boolean)
    : replay.querySelector('.dealer');
  // The stepper lies over the foot of the page, and its height goes by its text.
  replay.style.setProperty('--stepper-height', `${replay.querySelector('.stepper')?.clientHeight}px`);
  inPlay?.scrollIntoView({ block: 'nearest', inline: 'nearest' });
}
