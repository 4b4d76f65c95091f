import type { BetEvent, GameEvent, Listener } from './events.js';
import { Round } from './round.js';
import type { Rules } from './rules.js';
import type { CardSource } from './shoe.js';
import type { Paytables } from './side-bets.js';

/** The bets of a history, in seat order. */
export function betsOf(history: readonly GameEvent[]): BetEvent[] {
  return history.filter((event) => event.type === 'bet').sort((a, b) => a.seat - b.seat);
}

/** Deals a history's bets and repeats its decisions. The listener hears everything after the bets. */
export function replay(
  rules: Rules,
  source: CardSource,
  history: readonly GameEvent[],
  listener: Listener,
  paytables: Paytables,
): Round {
  const round = new Round(rules, source, betsOf(history), listener, paytables);
  for (const event of history) {
    if (event.type !== 'action') continue;
    const refusal = round.act(event.action, { amount: event.amount, automatic: event.automatic });
    if (refusal) throw new RangeError(`seat ${event.seat} could not ${event.action}: ${refusal.reason}`);
  }
  return round;
}
