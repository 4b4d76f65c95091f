// Takes a settled round apart into its decisions, and says what each one cost.
import type { Advice } from '../../core/analysis/advice.js';
import { type Situation, situationOf } from '../../core/analysis/situation.js';
import { cardsDrawn } from '../../core/audit/checks.js';
import { parseCard } from '../../core/engine/card.js';
import type { ActionEvent } from '../../core/engine/events.js';
import { type RoundRecord } from '../../core/engine/record.js';
import { betsOf } from '../../core/engine/replay.js';
import { Round } from '../../core/engine/round.js';
import type { Rules } from '../../core/engine/rules.js';
import { StackedCards } from '../../core/engine/shoe.js';
import { seenCards } from '../../core/play/seen-cards.js';
import type { GradedDecisionDto } from './review.dto.js';

export interface PastDecision {
  event: ActionEvent & { sequence: number };
  situation: Situation;
  /** The seat's bet, which is the unit of advice. */
  bet: number;
  /** The share of the advised insurance that was staked; 1 for any other action. */
  share: number;
}

/** Each decision as its player saw it. At one that `funds` lacks, the player could afford anything. */
export function* decisionsOf(
  round: RoundRecord,
  rules: Rules,
  serverSeed: string,
  funds: Map<number, number>,
  isWanted: (sequence: number) => boolean = () => true,
): Generator<PastDecision> {
  const { events, shoe } = round;
  const cards = new StackedCards(cardsDrawn(round).map(parseCard));
  const game = new Round(rules, cards, betsOf(events));
  for (const [index, event] of events.entries()) {
    if (event.type !== 'action') continue;
    const { action, amount } = event;
    if (!isWanted(event.sequence)) {
      game.act(action, { amount });
      continue;
    }
    // What was staked was affordable, whatever the books say now.
    const balance = Math.max(funds.get(event.sequence) ?? Infinity, amount);
    const cardsDealt = shoe.firstCard + cards.drawn;
    const seen = seenCards({ serverSeed, cardsDealt }, { events: events.slice(0, index), shoe }, rules);
    yield {
      event,
      situation: situationOf(game, game.legalActions(balance), balance, seen),
      bet: game.seat.bet,
      share: action === 'insurance' ? amount / Math.min(game.seat.maxInsurance, balance) : 1,
    };
    game.act(action, { amount });
  }
}

export function grade({ event, bet, share }: PastDecision, { best, ev }: Advice): GradedDecisionDto {
  const { sequence, seat, hand, action } = event;
  const taken = share * ev[action]! + (1 - share) * (ev['decline-insurance'] ?? 0);
  return { sequence, seat, hand, action, best, ev, cost: Math.max(ev[best]! - taken, 0) * bet };
}
