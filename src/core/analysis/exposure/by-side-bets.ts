import { sideBetWorth } from '../side-bet-edge.js';
import { bestOf, type Method } from './method.js';
import { type Watcher, waysToWait, winByWaiting } from './waiting.js';
import type { WatchedShoe } from './watched-shoe.js';

const ROUNDS = 10_000;
/** With fewer, the main bet's worth is too uncertain to count on. */
const FEWEST_CARDS = 20;

/** Stakes the most on each side bet that the cards left favour, beside the least main bet. */
export function bySideBets(watcher: Watcher): Method {
  const { terms } = watcher;
  const worths = terms.sideBets.map(sideBetWorth);
  const sideGain = ({ copies, cardsLeft }: WatchedShoe): number =>
    cardsLeft < FEWEST_CARDS
      ? 0
      : worths.reduce((sum, worthOf) => sum + Math.max(worthOf(copies), 0) * terms.maxSideBet, 0);
  return bestOf(
    waysToWait(terms)
      .filter(({ leaves }) => !leaves)
      .map((wait) => ({
        method: 'side-bet',
        ...winByWaiting(watcher, { wait, rounds: ROUNDS, bet: terms.minBet, sideGain }),
        strategy: `counting a shoe that is dealt past one round, and staking the most on ${terms.sideBets.join(' or ')} when that is good, while it ${wait.text}`,
      })),
  );
}
