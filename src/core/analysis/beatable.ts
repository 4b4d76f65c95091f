import { reachesCutCard, type Rules } from '../engine/rules.js';
import { shoeSize } from '../engine/shoe.js';
import type { SideBetType } from '../engine/side-bets.js';
import { variantOf } from '../engine/variants/index.js';

const FEWEST_CARDS_IN_A_ROUND = 4;
/**
 * What playing by the cards of one more hand gains from one deck, as a share of the bet. Six other hands gain about
 * 0.7% at `single-deck`, and this is a little more. With more decks the gain falls at least in proportion.
 */
const GAIN_FROM_A_HAND = 0.008 / 6;

interface Terms {
  rules: Rules;
  seats: number;
  sideBets: readonly SideBetType[];
}

/** House edges from a fresh shoe. */
export interface Edges {
  main(rules: Rules): Promise<number>;
  side(type: SideBetType, rules: Rules): Promise<number>;
}

const percent = (share: number): string => `${(100 * share).toFixed(2)}%`;

/** How a program could expect to win there, or null. It asks for an edge only where the terms alone do not tell. */
export async function whyBeatable({ rules, seats, sideBets }: Terms, edges: Edges): Promise<string | null> {
  const { penetrationPercent, decks } = rules;
  if (!reachesCutCard(FEWEST_CARDS_IN_A_ROUND, shoeSize(rules), penetrationPercent))
    return `with penetrationPercent ${penetrationPercent} a shoe is dealt past one round, so its cards can be counted`;

  for (const type of sideBets) {
    const edge = await edges.side(type, rules);
    if (edge < 0) return `the side bet ${type} gives the player an edge of ${percent(-edge)}`;
  }

  const edge = await edges.main(rules);
  const gain = (GAIN_FROM_A_HAND * (seats - 1) * variantOf(rules).startingHands) / decks;
  const fewDecks = `with decks ${decks} and ${seats} seats, playing by the other seats' cards gains up to ${percent(gain)}`;
  if (edge < 0)
    return `the main bet gives the player an edge of ${percent(-edge)}${decks === 1 && gain > 0 ? `, and ${fewDecks}` : ''}`;
  return gain > edge ? `${fewDecks}, against a house edge of ${percent(edge)}` : null;
}
