import type { Card } from '../engine/card.js';
import { type Action, type DecisionPhase, PASSIVE_ACTION } from '../engine/legality.js';
import { Round } from '../engine/round.js';
import type { Rules } from '../engine/rules.js';
import { StackedCards } from '../engine/shoe.js';
import { variantOf } from '../engine/variants/index.js';
import { dealerMustHaveBlackjack, handsBySwitch, hasEnoughCards, type Position } from './decision.js';
import { ANY_BET, HandTerms, ONE_BET, ONE_FREE_BET, type Stake } from './hand-terms.js';
import { Holding } from './holding.js';
import { AMPLE_FUNDS } from './situation.js';
import { cardOf } from './suits.js';
import { CARD_VALUES, freshCounts } from './unseen.js';

/** One hand, or two before a switch. Cards are values, 1 to 10. */
export interface HandQuestion {
  rules: Rules;
  /** `playing` by default, or `switch` where there are `otherCards`. */
  phase?: DecisionPhase;
  cards: number[];
  upcard: number;
  /** Unseen cards by value, ace first, hole card included. By default, a fresh shoe less the cards shown. */
  remaining?: number[];
  /** Whether two ten-value cards are of one rank. True by default. */
  sameRank?: boolean;
  /** The hand's cards and the dealer's, as far as their suits are known. */
  suited?: { held: Card[]; dealer: Card[] };
  dealerSecondCard?: number;
  /** How many of the last cards came from doubling. */
  doubles?: number;
  /** Whether a split made this hand, from its first card. */
  afterSplit?: boolean;
  /** Whether a free split made this hand, from its first card. */
  freeHand?: boolean;
  /** The seat's second hand, until the switch is decided. */
  otherCards?: number[];
  switched?: boolean;
}

type Field = Exclude<keyof HandQuestion, 'rules' | 'sameRank' | 'suited'>;

export class ImpossibleHandError extends Error {
  override readonly name = 'ImpossibleHandError';

  constructor(
    readonly field: Field,
    message: string,
    readonly fault: 'impossible' | 'required' = 'impossible',
  ) {
    super(message);
  }
}

function demand(holds: unknown, field: Field, message: string): void {
  if (!holds) throw new ImpossibleHandError(field, message);
}

function demandGiven(question: HandQuestion, field: Field, reason: string): void {
  if (!question[field]) throw new ImpossibleHandError(field, reason, 'required');
}

function cardsNamed(value: number): string {
  return value === 1 ? 'aces' : value === 10 ? 'ten-value cards' : `${value}s`;
}

function checkCards({ rules: { charlieCards }, cards, upcard }: HandQuestion): void {
  demand(CARD_VALUES.includes(upcard), 'upcard', 'the upcard must have a value from 1 to 10');
  const areValues = cards.every((value) => CARD_VALUES.includes(value));
  demand(cards.length >= 2 && areValues, 'cards', 'a hand needs two or more cards, with values from 1 to 10');
  demand(
    Holding.of(cards) !== Holding.BUST,
    'cards',
    'the hand is over 21, so there is nothing left to decide',
  );
  demand(!charlieCards || cards.length <= charlieCards, 'cards', `a hand ends at ${charlieCards} cards`);
}

function checkVariantFields(question: HandQuestion): void {
  const { rules, cards, upcard, dealerSecondCard, doubles, freeHand, otherCards, switched } = question;
  const { name, dealerShowsBoth, playsOnAfterDouble, isFree, offersSwitch } = variantOf(rules);
  if (dealerShowsBoth) {
    demandGiven(question, 'dealerSecondCard', `${name} shows both dealer cards`);
    const dealer = Holding.of([upcard, dealerSecondCard!]);
    demand(!dealer.isTwoCard21, 'dealerSecondCard', 'a dealer blackjack ends the round at once');
  } else demand(!dealerSecondCard, 'dealerSecondCard', `${name} deals that card face down`);
  demand(!doubles || playsOnAfterDouble, 'doubles', `a double ends the hand in ${name}`);
  demand(!freeHand || isFree, 'freeHand', `${name} has no free bets`);
  demand(!switched || offersSwitch, 'switched', `${name} has no switch`);
  if (!otherCards) return;
  demand(offersSwitch, 'otherCards', `${name} has no switch`);
  demand(
    cards.length === 2 && !switched,
    'otherCards',
    'a switch is decided once, with two cards in each hand',
  );
}

export function phaseOf({ phase, otherCards }: HandQuestion): DecisionPhase {
  return phase ?? (otherCards ? 'switch' : 'playing');
}

function checkPhase(question: HandQuestion): void {
  const { rules, cards, otherCards, afterSplit, freeHand, doubles, switched } = question;
  const phase = phaseOf(question);
  if (phase === 'playing') return demand(!otherCards, 'otherCards', 'each hand is played alone');
  const asDealt = cards.length === 2 && !afterSplit && !freeHand && !doubles && !switched;
  demand(asDealt, 'phase', `the ${phase} phase is for two cards as they were dealt`);
  if (variantOf(rules).offersSwitch)
    demandGiven(question, 'otherCards', `the ${phase} phase is for both hands`);
}

/** Deals the cards on the engine, and declines all that it offers until the question's phase. */
export function actionsBeforePlay(question: HandQuestion): Action[] {
  const { rules, cards, otherCards = [], upcard } = question;
  const phase = phaseOf(question);
  const pass = (index: number): number[] => [cards[index], ...otherCards.slice(index, index + 1)];
  const dealt = [...pass(0), upcard, ...pass(1)].map((value) => cardOf(value, 0));
  // A nine in the hole makes no blackjack.
  const round = new Round(rules, new StackedCards(dealt, { draw: () => cardOf(9, 0) }), [ANY_BET]);
  while (round.phase !== phase && round.phase !== 'settled') round.act(PASSIVE_ACTION[round.phase]);
  demand(round.phase === phase, 'phase', `under these rules, these cards have no ${phase} phase`);
  return round.legalActions();
}

/** What rides on the hand, if the engine would have let it come about. */
function stakeOf({ rules, cards, doubles = 0, freeHand, afterSplit }: HandQuestion): Stake {
  let terms = new HandTerms(rules, { stake: freeHand ? ONE_FREE_BET : ONE_BET });
  if (afterSplit || freeHand) {
    const pair = Holding.of([cards[0], cards[0]]);
    const splits = terms.splitsOpen(pair, 1) > 0;
    const splitsFree = splits && terms.cost('split', pair) === 0;
    demand(splitsFree || !freeHand, 'freeHand', `this table has no free split of ${cardsNamed(cards[0])}`);
    demand(splits, 'afterSplit', 'this table allows no split');
    terms = terms.afterSplit(pair);
    const mayDraw = terms.allows(Holding.of(cards.slice(0, 2)), 'hit');
    demand(mayDraw || cards.length === 2, 'cards', 'a split ace gets one card only');
  }
  for (let held = cards.length - doubles; held < cards.length; held++) {
    const holding = Holding.of(cards.slice(0, held));
    const mayDouble = held >= 2 && !terms.endsOn(holding) && terms.allows(holding, 'double');
    demand(mayDouble, 'doubles', `this table would not have let these cards be doubled so often`);
    terms = terms.afterDouble(holding);
  }
  return terms.stake;
}

const isSplit = ({ afterSplit, freeHand }: HandQuestion): boolean => Boolean(afterSplit || freeHand);

function unseenOf(question: HandQuestion): number[] {
  const { rules, remaining } = question;
  const areCounts =
    remaining?.length === 10 && remaining.every((count) => Number.isInteger(count) && count >= 0);
  demand(
    !remaining || areCounts,
    'remaining',
    'remaining must be ten whole counts, ace first, none negative',
  );
  return freshCounts(rules).map((inShoe, index) => {
    const value = index + 1;
    const limit = `a ${rules.decks}-deck shoe has only ${inShoe} ${cardsNamed(value)}`;
    let left = inShoe;
    for (const field of ['cards', 'otherCards', 'upcard', 'dealerSecondCard'] as const) {
      left -= [question[field]].flat().filter((card) => card === value).length;
      const shown = field === 'cards' ? `the hand holds ${inShoe - left}` : `this makes ${inShoe - left}`;
      demand(left >= 0, field, `${limit}, and ${shown}`);
    }
    const inOtherHand = Number(isSplit(question) && value === question.cards[0]);
    demand(left >= inOtherHand, 'cards', `${limit}, and the split's other hand holds one`);
    const count = remaining?.[index] ?? left - inOtherHand;
    demand(count <= left, 'remaining', `${limit}, so at most ${left} can remain, not ${count}`);
    return count;
  });
}

/** Throws `ImpossibleHandError` unless a table could be in this position and could finish the round. */
export function positionOf(question: HandQuestion): Position {
  checkCards(question);
  checkVariantFields(question);
  checkPhase(question);
  const { rules, cards, upcard, dealerSecondCard, otherCards, remaining, suited } = question;
  const position: Position = {
    rules,
    cards,
    sameRank: question.sameRank ?? true,
    suits: { held: suited?.held ?? [], seen: remaining ? null : Object.values(suited ?? {}).flat() },
    stake: stakeOf(question),
    otherCards,
    switched: question.switched ?? false,
    dealerCards: dealerSecondCard ? [upcard, dealerSecondCard] : [upcard],
    unseen: unseenOf(question),
    hands: isSplit(question) ? 2 : 1,
    firstHand: !question.freeHand,
    funds: AMPLE_FUNDS,
  };
  const hands = otherCards ? Object.values(handsBySwitch(position)).flat() : [position];
  demand(hands.every(hasEnoughCards), 'remaining', 'too few cards remain to be sure of finishing the round');
  const peeked = rules.holeCard === 'peek' && ['switch', 'playing'].includes(phaseOf(question));
  demand(
    !peeked || !dealerMustHaveBlackjack(position),
    'remaining',
    'every remaining card gives the dealer a blackjack, so the peek would have ended the round',
  );
  return position;
}
