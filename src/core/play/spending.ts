// What a player's balance and limits let it stake.
import { Problem } from '../problems/problem.js';
import { effectiveLimits } from './binding-limits.js';
import type { Account, Player } from './circumstances.js';
import { LOSS_LIMITS, type LossLimit, type Standing } from './standing.js';

/** A player's chips. `allowance` is what its loss limits leave, or null if it has none. Staff have neither. */
export interface Funds {
  balance: number | null;
  allowance: number | null;
  /** The balance is then only shown, and the wallet judges each stake. */
  inWallet?: boolean;
}

export const NO_FUNDS: Funds = { balance: null, allowance: null };

function lossesLeft(standing: Standing, now: number): { limit: LossLimit; left: number }[] {
  const limits = effectiveLimits(standing, now);
  return LOSS_LIMITS.filter((limit) => limits[limit] !== undefined).map((limit) => ({
    limit,
    left: (limits[limit] as number) - standing.usage[limit],
  }));
}

export type Spender = Pick<Player, 'standing'> & { account: Pick<Account, 'balance'> & { wallet?: unknown } };

export function fundsOf({ account: { balance, wallet }, standing }: Spender, now: number): Funds {
  const least = standing ? Math.min(...lossesLeft(standing, now).map(({ left }) => left)) : Infinity;
  return { balance, allowance: least === Infinity ? null : least, inWallet: Boolean(wallet) };
}

/** For funds that a commit or an idempotency key gave. */
export const heldBy = (player: Spender | null, { balance, allowance }: Funds): Funds => ({
  balance,
  allowance,
  inWallet: Boolean(player?.account.wallet),
});

/** A limit that was lowered below the loss so far leaves nothing, and still allows what is free. */
export function spendable({ balance, allowance, inWallet }: Funds): number {
  return Math.max(0, Math.min(inWallet ? Number.MAX_SAFE_INTEGER : (balance ?? 0), allowance ?? Infinity));
}

function endOfPeriod(limit: LossLimit, now: number): number {
  const today = new Date(now);
  const [year, month, day] = [today.getUTCFullYear(), today.getUTCMonth(), today.getUTCDate()];
  if (limit === 'monthlyLoss') return Date.UTC(year, month + 1);
  return Date.UTC(year, month, day + (limit === 'dailyLoss' ? 1 : 8 - (today.getUTCDay() || 7)));
}

export interface LimitLeft {
  remaining: number;
  resetsAt: string;
}

const leftUntilReset = (limit: LossLimit, left: number, now: number): LimitLeft => ({
  remaining: Math.max(0, left),
  resetsAt: new Date(endOfPeriod(limit, now)).toISOString(),
});

export function limitsLeft(standing: Standing | null, now: number): Partial<Record<LossLimit, LimitLeft>> {
  const all = standing ? lossesLeft(standing, now) : [];
  return Object.fromEntries(all.map(({ limit, left }) => [limit, leftUntilReset(limit, left, now)]));
}

/**
 * Of several limits that refuse a stake, it names the one that leaves least, and of those the last to reset.
 * `instead` gives the sentence that says what the player can do.
 */
export function whyUnaffordable(
  { account: { balance, wallet }, standing }: Spender,
  needed: number,
  now: number,
  instead: () => string,
): Problem | null {
  if (needed > balance && !wallet) {
    const detail = `That takes ${needed} and the balance is ${balance}. ${instead()}`;
    return new Problem('insufficient-funds', detail, { balance, needed });
  }
  const [tightest] = (standing ? lossesLeft(standing, now) : [])
    .filter(({ left }) => left < needed)
    .sort((a, b) => a.left - b.left || endOfPeriod(b.limit, now) - endOfPeriod(a.limit, now));
  if (!tightest) return null;
  const { limit, left } = tightest;
  const { remaining, resetsAt } = leftUntilReset(limit, left, now);
  const detail = `That takes ${needed}, and the limit ${limit} leaves ${remaining} until ${resetsAt}. ${instead()}`;
  return new Problem('limit-reached', detail, { limit, remaining, resetsAt });
}

/** `staked` is what the player's earlier bets in this round came to. */
export function requireStakeAndPace(
  standing: Standing,
  staked: number,
  added: number,
  leastBet: number,
  now: number,
): void {
  const { maxStake = Infinity, maxOpenRounds = Infinity, minRoundSeconds } = effectiveLimits(standing, now);
  const { openRounds, lastRoundAt } = standing.usage;
  if (staked + added > maxStake) {
    const remaining = Math.max(0, maxStake - staked);
    const instead =
      remaining >= leastBet
        ? `Bet at most ${remaining}.`
        : `What it leaves is under this table's smallest stake, ${leastBet}.`;
    const detail = `The limit maxStake allows bets of ${maxStake} in one round. ${instead}`;
    throw new Problem('limit-reached', detail, { limit: 'maxStake', remaining });
  }
  if (staked > 0) return;
  if (openRounds >= maxOpenRounds) {
    const detail = `The limit maxOpenRounds allows ${maxOpenRounds} at once. Finish a round first.`;
    throw new Problem('limit-reached', detail, { limit: 'maxOpenRounds', remaining: 0 });
  }
  if (minRoundSeconds && lastRoundAt !== null && now < lastRoundAt + minRoundSeconds * 1000) {
    const resetsAt = new Date(lastRoundAt + minRoundSeconds * 1000).toISOString();
    const detail = `The limit minRoundSeconds puts ${minRoundSeconds} s between rounds. Bet again at ${resetsAt}.`;
    throw new Problem('limit-reached', detail, { limit: 'minRoundSeconds', resetsAt });
  }
}
