import { lastsARound } from '../deals.js';
import { houseEdgeOf } from '../strategy.js';
import { bestOf, meanWin, type Method } from './method.js';
import { type Plan, type Watcher, waysToWait, winByWaiting } from './waiting.js';

const ROUNDS = 100_000;
const SHOES_SOLVED = 12;

/** Deals a plan's rounds again, and picks shoes at even steps through all the chips that it staked. */
function shoesBetOn(watcher: Watcher, plan: Plan, allStaked: number): number[][] {
  const shoes: number[][] = [];
  let staked = 0;
  winByWaiting(watcher, {
    ...plan,
    onStake(stake, { unseen }) {
      staked += stake;
      while (staked > ((shoes.length + 0.5) / SHOES_SOLVED) * allStaked) shoes.push([...unseen]);
    },
  });
  return shoes;
}

/**
 * Bets by the sum of the effects of removal, and plays each hand at its best for the cards that are left. That sum
 * is only near a shoe's worth, so the exact edges of a sample of the shoes correct it.
 */
export function byBetSizing(watcher: Watcher): Method {
  const { terms, worthOf } = watcher;
  const { plan, staked, winPerRound, standardError } = bestOf(
    waysToWait(terms).map((wait) => {
      const plan: Plan = { wait, rounds: ROUNDS, bet: terms.maxBet };
      let staked = 0;
      const win = winByWaiting(watcher, { ...plan, onStake: (stake) => (staked += stake) });
      return { ...win, plan, staked };
    }),
  );
  const errors = shoesBetOn(watcher, plan, staked).map((shoe) =>
    lastsARound(terms.rules, shoe) ? -houseEdgeOf(terms.rules, shoe) - worthOf(shoe) : 0,
  );
  const correction = meanWin(staked > 0 ? errors.map((error) => (error * staked) / ROUNDS) : [0, 0]);
  return {
    method: 'bet-sizing',
    winPerRound: winPerRound + correction.winPerRound,
    standardError: Math.hypot(standardError, correction.standardError),
    strategy: `counting a shoe that is dealt past one round, and betting the most on every free seat when it is good, while it ${plan.wait.text}`,
  };
}
