import type { Round, Turn } from 'blackjack-service/client';
import { parseCard } from '../../../src/core/engine/card.js';
import { type RoundEvent, type Scene, sceneAfter } from '../felt/scene.js';
import { t } from '../words/language.js';
import { Money } from '../words/money.js';
import { narrate } from '../words/narration.js';

export interface Step {
  event: RoundEvent;
  /** The felt after the event. Null for a record too damaged to draw, which is just when Verify is needed. */
  scene: Scene | null;
  /** The hand that the event is about, if its seat has several. */
  turn?: Turn;
  text: string;
}

/** These are for the seat as a whole, though their event names its first hand. */
const SEAT_ACTIONS = /insurance|switch|even-money/;

function drawableScene(events: RoundEvent[]): Scene | null {
  try {
    for (const event of events) if ('card' in event) parseCard(event.card);
    return sceneAfter(events);
  } catch {
    return null;
  }
}

function stepAfter(events: RoundEvent[], money: Money): Step {
  const event = events[events.length - 1];
  const scene = drawableScene(events);
  const step = { event, scene, text: narrate(event, money, scene) };
  if (!('hand' in event) || event.hand === null || ('action' in event && SEAT_ACTIONS.test(event.action)))
    return step;
  const { seat, hand } = event;
  const hands = step.scene?.seats.get(seat)?.hands ?? [];
  if (hands.length < 2) return step;
  const place = hands.findIndex(({ id }) => id === hand) + 1;
  const text = t('history.ofHand', { event: step.text.replace(/\.$/, ''), hand: place });
  return { ...step, turn: { seat, hand }, text };
}

export function stepsOf(round: Round): Step[] {
  const { events } = round;
  return events.map((_, index) => stepAfter(events.slice(0, index + 1), new Money(round)));
}
