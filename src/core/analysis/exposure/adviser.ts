import type { Card } from '../../engine/card.js';
import type { Round } from '../../engine/round.js';
import { type Advice, advise } from '../advice.js';
import { situationOf } from '../situation.js';

/** Exact advice to a player who can afford anything. It remembers, for where the same decisions keep coming up. */
export class Adviser {
  private readonly known = new Map<string, Advice>();

  adviceOn(round: Round, seen: Card[]): Advice {
    const situation = situationOf(round, round.legalActions(), Infinity, seen);
    const { legalActions, cards, otherCards, dealerCards, unseen, stake, hands } = situation;
    const held = otherCards ? [cards, otherCards] : cards.toSorted();
    const key = JSON.stringify([legalActions, held, dealerCards, unseen, stake, hands]);
    if (!this.known.has(key)) this.known.set(key, advise(situation));
    return this.known.get(key)!;
  }
}
