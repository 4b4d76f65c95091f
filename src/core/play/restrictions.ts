import { Problem } from '../problems/problem.js';
import type { Player } from './circumstances.js';
import type { Restriction } from './standing.js';

const MAX_OF_A_TYPE = 20;

export const endOf = ({ until, liftedAt }: Restriction): number => {
  if (liftedAt) return 0;
  return until ? Date.parse(until) : Number.MAX_SAFE_INTEGER;
};
const byEnd = (a: Restriction, b: Restriction): number => endOf(a) - endOf(b);

export function inForce(restrictions: Restriction[], now: number): Restriction[] {
  return restrictions.filter((restriction) => endOf(restriction) > now);
}

/** The self-exclusion in force that ends last. */
export function longestExclusion(restrictions: Restriction[], now: number): Restriction | undefined {
  return inForce(restrictions, now)
    .filter(({ type }) => type === 'self-exclusion')
    .sort(byEnd)
    .at(-1);
}

export function requireUnrestricted({ standing }: Player, now: number): void {
  const last = standing && inForce(standing.restrictions, now).sort(byEnd).at(-1);
  if (!last) return;
  const { type, until } = last;
  const detail = `A ${type} holds ${until ? `until ${until}` : 'with no end'}. Only a round under way can be played.`;
  throw new Problem('player-restricted', detail, { until });
}

/** A full list loses the one that ends first. Since none can be lifted, a longer self-exclusion covers a shorter. */
export function withRestriction(restrictions: Restriction[], added: Restriction, now: number): Restriction[] {
  const alike = restrictions.filter(({ type }) => type === added.type);
  if (alike.length < MAX_OF_A_TYPE) return [...restrictions, added];
  const [first] = alike.sort(byEnd);
  if (added.type === 'suspension' && endOf(first) > now)
    throw new Problem(
      'too-many-restrictions',
      `A player may have ${MAX_OF_A_TYPE} suspensions. Lift one first.`,
    );
  return [...restrictions.filter((restriction) => restriction !== first), added];
}
