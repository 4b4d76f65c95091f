import { ACE, type Card, TEN } from '../engine/card.js';
import { PlayerHand } from '../engine/hand.js';
import { whyIllegal, whyNotSplit } from '../engine/legality.js';
import type { Rules } from '../engine/rules.js';
import { Seat } from '../engine/seat.js';
import type { Holding } from './holding.js';

/** The actions that leave the player with the one hand. */
export const PLAYS = ['stand', 'hit', 'double', 'surrender'] as const;
export type Play = (typeof PLAYS)[number];
export type PlayValues = Partial<Record<Play, number>>;

const ANY_BET = { seat: 1, amount: 1 };
const ANY_SEAT = new Seat(ANY_BET);

/** The club of that value: an ordered deck starts with them, from the ace to the ten and then the jack. */
const cardWorth = (value: number): Card => value - ACE;
const JACK = cardWorth(TEN) + 1;

function playerHand(cards: Card[], fromSplit: boolean): PlayerHand {
  const hand = new PlayerHand(0, ANY_BET.amount, fromSplit);
  for (const card of cards) hand.add(card);
  return hand;
}

/** The engine's hand for each holding, by the value that it was split from (0 for none) and the holding's id. */
const HANDS = Array.from({ length: TEN + 1 }, (): (PlayerHand | undefined)[] => []);

/** What the engine lets one hand do, were it not to end by itself on 21. */
export class AllowedPlays {
  private readonly hands: (PlayerHand | undefined)[];

  /** `splitFrom` is the value of the pair that the hand was split from. */
  constructor(
    private readonly rules: Rules,
    private readonly splitFrom: number | null = null,
  ) {
    this.hands = HANDS[splitFrom ?? 0];
  }

  has(holding: Holding, play: Play): boolean {
    const hand = (this.hands[holding.id] ??= this.handOf(holding));
    return whyIllegal(this.rules, 'playing', ANY_SEAT, hand, play) === null;
  }

  /** The card that was split comes first, as it does at the table. */
  private handOf({ values }: Holding): PlayerHand {
    const { splitFrom } = this;
    const inOrder = values.toSorted((a, b) => Number(b === splitFrom) - Number(a === splitFrom));
    return playerHand(inOrder.map(cardWorth), splitFrom !== null);
  }
}

/** How often in a row the engine lets a seat that has `hands` hands split these cards, if they keep pairing. */
export function splitsAllowed(
  rules: Rules,
  values: readonly number[],
  hands: number,
  sameRank = true,
): number {
  const cards = values.map(cardWorth);
  if (!sameRank && values[1] === TEN) cards[1] = JACK;
  const seat = new Seat(ANY_BET);
  const resplit = playerHand(cards, true);
  while (seat.hands.length < hands) seat.hands.push(resplit);
  let hand = playerHand(cards, hands > 1);
  while (whyNotSplit(rules, seat, hand) === null) seat.hands.push((hand = resplit));
  return seat.hands.length - hands;
}
