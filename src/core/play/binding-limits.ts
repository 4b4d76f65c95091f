import {
  LIMIT_NAMES,
  type LimitChanges,
  type LimitName,
  type LimitsAsSet,
  type LossLimit,
  type PlayerLimits,
} from './standing.js';

const LOOSENING_DELAY_MS = 24 * 3_600_000;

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
export function sidesAt(sides: LimitsAsSet, now: number): LimitsAsSet {
  const current: LimitsAsSet = { staff: sides.staff, own: {}, pending: {} };
  for (const name of LIMIT_NAMES) {
    const change = sides.pending[name];
    current.own[name] = ownAt(sides, name, now);
    if (change && Date.parse(change.effectiveAt) > now) current.pending[name] = change;
  }
  return current;
}

/** The stricter side wins. */
export function effectiveLimits(sides: LimitsAsSet, now: number): PlayerLimits {
  const limits: PlayerLimits = {};
  for (const name of LIMIT_NAMES) {
    const own = ownAt(sides, name, now);
    limits[name] = isLooser(name, own, sides.staff[name]) ? sides.staff[name] : own;
  }
  return limits;
}

export function lossLimitsOf(
  sides: LimitsAsSet | null,
  at: string,
): Pick<PlayerLimits, LossLimit> | undefined {
  if (!sides) return undefined;
  const { dailyLoss, weeklyLoss, monthlyLoss } = effectiveLimits(sides, Date.parse(at));
  return { dailyLoss, weeklyLoss, monthlyLoss };
}

export function withStaffLimits(sides: LimitsAsSet, asked: LimitChanges): LimitsAsSet {
  const staff = { ...sides.staff };
  for (const name of LIMIT_NAMES) if (asked[name] !== undefined) staff[name] = asked[name] ?? undefined;
  return { ...sides, staff };
}

/** Field by field, a tightening holds at once and a loosening waits. Asking for the same again keeps its time. */
export function withOwnLimits(sides: LimitsAsSet, asked: LimitChanges, now: number): LimitsAsSet {
  const { staff, own, pending } = sidesAt(sides, now);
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
