// Takes a settled round apart into its decisions, and says what each one cost.
import type { Advice } from '../analysis/advice.js';
import { type Situation, situationOf } from '../analysis/situation.js';
import { cardsDrawn } from '../audit/checks.js';
import { parseCard } from '../engine/card.js';
import type { ActionEvent } from '../engine/events.js';
import { playerAt, type RoundRecord } from '../engine/record.js';
import { betsOf } from '../engine/replay.js';
import { Round } from '../engine/round.js';
import type { Rules } from '../engine/rules.js';
import { StackedCards } from '../engine/shoe.js';
import type { EntryOfRound } from '../ledger/ledger.store.js';
import { seenCards } from '../play/seen-cards.js';
import type { GradedDecisionDto } from './review.dto.js';

export interface PastDecision {
  event: ActionEvent & { sequence: number };
  situation: Situation;
  /** The seat's bet, which is the unit of advice. */
  bet: number;
  /** The share of the advised insurance that was staked; 1 for any other action. */
  share: number;
}

/** What each player had left once its bets were placed. */
function balancesAtDeal(entries: EntryOfRound[]): Map<string, number> {
  const bets = entries.filter(({ type }) => type === 'bet' || type === 'side-bet');
  return new Map(bets.map(({ playerId, balanceAfter }) => [playerId, balanceAfter]));
}

/** Each decision as its player saw it. A player with no ledger entry among `entries` can afford anything. */
export function* decisionsOf(
  round: RoundRecord,
  rules: Rules,
  serverSeed: string,
  entries: EntryOfRound[],
): Generator<PastDecision> {
  const { events, shoe } = round;
  const cards = new StackedCards(cardsDrawn(round).map(parseCard));
  const game = new Round(rules, cards, betsOf(events));
  const balances = balancesAtDeal(entries);
  for (const [index, event] of events.entries()) {
    if (event.type !== 'action') continue;
    const { action, amount } = event;
    const playerId = playerAt(round, event.seat);
    // Chips may have come in since the deal.
    const balance = Math.max(balances.get(playerId) ?? Infinity, amount);
    const cardsDealt = shoe.firstCard + cards.drawn;
    const seen = seenCards({ serverSeed, cardsDealt }, { events: events.slice(0, index), shoe }, rules);
    yield {
      event,
      situation: situationOf(game, game.legalActions(balance), balance, seen),
      bet: game.seat.bet,
      share: action === 'insurance' ? amount / Math.min(game.seat.maxInsurance, balance) : 1,
    };
    game.act(action, { amount });
    balances.set(playerId, balance - amount);
  }
}

export function grade({ event, bet, share }: PastDecision, { best, ev }: Advice): GradedDecisionDto {
  const { sequence, seat, hand, action } = event;
  const taken = share * ev[action]! + (1 - share) * (ev['decline-insurance'] ?? 0);
  return { sequence, seat, hand, action, best, ev, cost: Math.max(ev[best]! - taken, 0) * bet };
}
