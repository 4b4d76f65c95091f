import { bestOf, isClear, meanWin, type Method } from './method.js';
import { shoeReturn } from './shoe-return.js';
import { type Plan, type Watcher, waysToWait, winByWaiting } from './waiting.js';

const ROUNDS = 100_000;
const SHOES_AT_A_TIME = 12;
const MOST_TIMES = 6;

interface BetOn {
  copies: number[];
  worth: number;
}

/** Deals a plan's rounds again, and picks shoes at even steps through all the chips that it staked. */
function shoesBetOn(watcher: Watcher, plan: Plan, allStaked: number): BetOn[] {
  const step = allStaked / (SHOES_AT_A_TIME * MOST_TIMES);
  const shoes: BetOn[] = [];
  let staked = 0;
  winByWaiting(watcher, {
    ...plan,
    onStake(stake, { copies, unseen }) {
      staked += stake;
      while (staked > (shoes.length + 0.5) * step)
        shoes.push({ copies: [...copies], worth: watcher.worthOf(unseen) });
    },
  });
  return shoes;
}

/**
 * Bets by the sum of the effects of removal, and plays each hand at its best for the cards that are left. That sum
 * is only near a shoe's worth, so the true returns of a sample of the shoes correct it.
 */
export function byBetSizing(watcher: Watcher): Method {
  const { terms } = watcher;
  const { plan, staked, ...estimate } = bestOf(
    waysToWait(terms).map((wait) => {
      const plan: Plan = { wait, rounds: ROUNDS, bet: terms.maxBet };
      let staked = 0;
      const win = winByWaiting(watcher, { ...plan, onStake: (stake) => (staked += stake) });
      return { ...win, plan, staked };
    }),
  );
  const shoes = shoesBetOn(watcher, plan, staked);
  const errors: number[] = [];
  let win = estimate;
  for (let time = 0; time < MOST_TIMES && staked > 0 && (time === 0 || !isClear(win)); time++) {
    for (const { copies, worth } of shoes.filter((_, index) => index % MOST_TIMES === time))
      errors.push(((shoeReturn(terms.rules, copies) - worth) * staked) / ROUNDS);
    const correction = meanWin(errors);
    win = {
      winPerRound: estimate.winPerRound + correction.winPerRound,
      standardError: Math.hypot(estimate.standardError, correction.standardError),
    };
  }
  return {
    method: 'bet-sizing',
    ...win,
    strategy: `counting a shoe that is dealt past one round, and betting the most on every free seat when it is good, while it ${plan.wait.text}`,
  };
}
