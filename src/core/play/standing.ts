export const LOSS_LIMITS = ['dailyLoss', 'weeklyLoss', 'monthlyLoss'] as const;
export const LIMIT_NAMES = [
  'maxStake',
  ...LOSS_LIMITS,
  'maxOpenRounds',
  'minRoundSeconds',
  'realityCheckMinutes',
] as const;
export type LossLimit = (typeof LOSS_LIMITS)[number];
export type LimitName = (typeof LIMIT_NAMES)[number];
export type PlayerLimits = Partial<Record<LimitName, number>>;

/** Null removes a limit, and one that is left out stays as it is. */
export type LimitChanges = Partial<Record<LimitName, number | null>>;

/** A player's loosening of one of its own limits. A null value removes the limit. */
export interface PendingLimit {
  value: number | null;
  effectiveAt: string;
}

export interface LimitsAsSet {
  staff: PlayerLimits;
  own: PlayerLimits;
  pending: Partial<Record<LimitName, PendingLimit>>;
}

export const RESTRICTION_TYPES = ['suspension', 'self-exclusion'] as const;

export interface Restriction {
  id: string;
  type: (typeof RESTRICTION_TYPES)[number];
  until: string | null;
  createdAt: string;
  liftedAt: string | null;
}

/** The JSON in `players.standing`. */
export interface StoredStanding extends LimitsAsSet {
  restrictions: Restriction[];
  /** When the player last acknowledged a reality check. */
  realityCheckedAt?: number;
}

/** Play with no long break, at any tables: see prisma/functions/sittings.sql. `net` is payouts less stakes. */
export interface Sitting {
  since: number;
  wagered: number;
  net: number;
}

/** All that holds one player back. */
export interface Standing extends StoredStanding {
  usage: Record<LossLimit, number> & {
    openRounds: number;
    lastRoundAt: number | null;
    /** Null between sittings, and for a player that never had reality checks. */
    sitting: Sitting | null;
  };
}

export function storedPartOf(standing: Standing | null): StoredStanding {
  const { staff = {}, own = {}, pending = {}, restrictions = [], realityCheckedAt } = standing ?? {};
  return { staff, own, pending, restrictions, realityCheckedAt };
}
