import { freshCounts } from '../analysis/unseen.js';
import { ACE, valueOf } from '../engine/card.js';
import { type Shoe, shoeAt } from '../engine/shoe.js';
import { cardsShownIn, seenEarlier } from './seen-cards.js';
import type { Session } from './session.js';

type Dealing = Pick<Session, 'decks' | 'variant' | 'round' | 'shoeInHand'> & {
  shoe: { cardsDealt: number; serverSeed: string | null };
};

/** So that all the watchers of one state of a session share the work. */
const dealtAgain = new WeakMap<Dealing['shoe'], Shoe>();

/** How many cards of the shoe in use its settled rounds drew. */
export function drawnEarlier({ shoe, round }: Dealing): number {
  return round && round.phase !== 'settled' ? round.shoe.firstCard : shoe.cardsDealt;
}

/**
 * The cards not yet shown, by value and ace first, as advice counts them. Of the round under way it reads only the
 * events, so it cannot tell of the hole card. Undefined if it needs the seed and has none.
 */
export function unseenCounts(session: Dealing): number[] | undefined {
  const { shoe, round } = session;
  const counts = freshCounts(session);
  if (!round) return counts;
  const earlier = seenEarlier(drawnEarlier(session), shoe.cardsDealt, session);
  if (earlier > 0) {
    if (!shoe.serverSeed) return undefined;
    const known = session.shoeInHand ?? dealtAgain.get(shoe);
    const dealt = known ?? shoeAt(session, shoe.serverSeed, round.shoe.clientSeed, earlier);
    if (!known) dealtAgain.set(shoe, dealt);
    const { drawn } = dealt;
    for (let place = 0; place < earlier; place++) counts[valueOf(drawn[place]) - ACE]--;
  }
  if (round.phase === 'settled') return counts;
  for (const card of cardsShownIn(round)) {
    const index = valueOf(card) - ACE;
    // Stacked cards come from outside the shoe, and can show more of a value than it has.
    if (counts[index] > 0) counts[index]--;
  }
  return counts;
}
