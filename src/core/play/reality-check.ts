import { MINUTE_MS } from '../books/durations.js';
import { Problem } from '../problems/problem.js';
import { effectiveLimits } from './binding-limits.js';
import type { Standing } from './standing.js';

/** What a player is told of its whole sitting. An acknowledgement puts none of it back to zero. */
export interface SittingFigures {
  minutes: number;
  wagered: number;
  net: number;
}

export function figuresOf(standing: Standing | null, now: number): SittingFigures {
  const { since = now, wagered = 0, net = 0 } = standing?.usage.sitting ?? {};
  return { minutes: Math.max(0, Math.floor((now - since) / MINUTE_MS)), wagered, net };
}

/** The length of sitting at which a check is due now. Null with no limit, or so soon after the last check. */
export function minutesToCheck(standing: Standing, now: number): number | null {
  const { realityCheckMinutes } = effectiveLimits(standing, now);
  if (realityCheckMinutes === undefined) return null;
  const sinceLast = now - (standing.realityCheckedAt ?? -Infinity);
  return sinceLast < realityCheckMinutes * MINUTE_MS ? null : realityCheckMinutes;
}

export function isRealityCheckDue(standing: Standing, now: number): boolean {
  return figuresOf(standing, now).minutes >= (minutesToCheck(standing, now) ?? Infinity);
}

export function refuseIfRealityCheckDue(standing: Standing, now: number): void {
  if (!isRealityCheckDue(standing, now)) return;
  const figures = figuresOf(standing, now);
  const { minutes, wagered, net } = figures;
  throw new Problem(
    'reality-check-due',
    `You have played for ${minutes} min and staked ${wagered}, for a net result of ${net}. To play on, acknowledge that with POST /v1/players/me/reality-checks.`,
    figures,
  );
}
