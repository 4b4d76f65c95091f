import { DAY_MS } from '../books/durations.js';
import {
  LIMIT_NAMES,
  type LimitChanges,
  type LimitName,
  type LimitsAsSet,
  type LossLimit,
  type PlayerLimits,
} from './standing.js';

const LOOSENING_DELAY_MS = DAY_MS;

/** Having no limit is loosest. Only for a wait is more stricter. */
export function isLooser(name: LimitName, value: number | undefined, than: number | undefined): boolean {
  if (than === undefined || value === undefined) return than !== undefined;
  return name === 'minRoundSeconds' ? value < than : value > than;
}

function ownAt({ own, pending }: LimitsAsSet, name: LimitName, now: number): number | undefined {
  const change = pending[name];
  return change && Date.parse(change.effectiveAt) <= now ? (change.value ?? undefined) : own[name];
}

/** With each loosening whose time has come moved from `pending` to `own`. */
export function limitsAt(asSet: LimitsAsSet, now: number): LimitsAsSet {
  const current: LimitsAsSet = { staff: asSet.staff, own: {}, pending: {} };
  for (const name of LIMIT_NAMES) {
    const change = asSet.pending[name];
    current.own[name] = ownAt(asSet, name, now);
    if (change && Date.parse(change.effectiveAt) > now) current.pending[name] = change;
  }
  return current;
}

/** The stricter side wins. */
export function effectiveLimits(asSet: LimitsAsSet, now: number): PlayerLimits {
  const limits: PlayerLimits = {};
  for (const name of LIMIT_NAMES) {
    const own = ownAt(asSet, name, now);
    limits[name] = isLooser(name, own, asSet.staff[name]) ? asSet.staff[name] : own;
  }
  return limits;
}

export function lossLimitsOf(
  asSet: LimitsAsSet | null,
  at: string,
): Pick<PlayerLimits, LossLimit> | undefined {
  if (!asSet) return undefined;
  const { dailyLoss, weeklyLoss, monthlyLoss } = effectiveLimits(asSet, Date.parse(at));
  return { dailyLoss, weeklyLoss, monthlyLoss };
}

export function withStaffLimits(asSet: LimitsAsSet, asked: LimitChanges): LimitsAsSet {
  const staff = { ...asSet.staff };
  for (const name of LIMIT_NAMES) if (asked[name] !== undefined) staff[name] = asked[name] ?? undefined;
  return { ...asSet, staff };
}

/** Field by field, a tightening holds at once and a loosening waits. Asking for the same again keeps its time. */
export function withOwnLimits(asSet: LimitsAsSet, asked: LimitChanges, now: number): LimitsAsSet {
  const { staff, own, pending } = limitsAt(asSet, now);
  const effectiveAt = new Date(now + LOOSENING_DELAY_MS).toISOString();
  for (const name of LIMIT_NAMES) {
    const value = asked[name];
    if (value === undefined) continue;
    if (!isLooser(name, value ?? undefined, own[name])) {
      own[name] = value ?? undefined;
      delete pending[name];
    } else if (pending[name]?.value !== value) pending[name] = { value, effectiveAt };
  }
  return { staff, own, pending };
}
