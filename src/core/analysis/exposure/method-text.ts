import type { Method } from './method.js';

const FIGURE = new Intl.NumberFormat('en-US', { maximumSignificantDigits: 3 });

/** A sentence, without its full stop. */
export function beatenText({ winPerRound, strategy }: Method): string {
  return `A program could win about ${FIGURE.format(winPerRound)} chips a round at this table by ${strategy}`;
}
