import type { Round } from 'blackjack-service/client';
import {
  CARDS_IN_A_TRUE_COUNT,
  cardsIn,
  runningCountOf,
  type Tags,
  trueCountOf,
} from '../../../src/core/analysis/counting/systems.js';
import { ACE, parseCard, valueOf } from '../../../src/core/engine/card.js';

/** What the trainer asks about, at one moment between rounds. */
export interface Count {
  running: number;
  cardsLeft: number;
  /** As the player is told it. */
  decksLeft: number;
  trueCount: number;
}

export interface Answer {
  running: number;
  trueCount?: number;
}

export function countOf(unseen: number[], tags: Tags): Count {
  const cardsLeft = cardsIn(unseen);
  return {
    running: runningCountOf(unseen, tags),
    cardsLeft,
    decksLeft: Number((cardsLeft / CARDS_IN_A_TRUE_COUNT).toFixed(2)),
    trueCount: Math.floor(trueCountOf(unseen, tags)),
  };
}

/** Whether each figure that was asked for is right. Dividing by the rounded decks is, even where that tips it. */
export function marksOf(answer: Answer, { running, decksLeft, trueCount }: Count): boolean[] {
  const marks = [answer.running === running];
  if (answer.trueCount === undefined) return marks;
  return [...marks, [trueCount, Math.floor(running / decksLeft)].includes(answer.trueCount)];
}

export const tagOf = (card: string, tags: Tags): number => tags[valueOf(parseCard(card)) - ACE];

export const cardsOf = ({ events }: Round): string[] =>
  events.flatMap((event) => ('card' in event ? event.card : []));
