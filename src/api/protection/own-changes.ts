import { Injectable } from '@nestjs/common';
import { HOUR_MS } from '../../core/books/durations.js';
import type { Caller } from '../../core/identity/caller.js';
import { isLooser } from '../../core/play/binding-limits.js';
import { endOf } from '../../core/play/restrictions.js';
import { LIMIT_NAMES, type LimitName, type LimitsAsSet, type Restriction } from '../../core/play/standing.js';
import { SlowDown } from '../../core/problems/problem.js';
import { Settings } from '../../runtime/settings.js';
import { TokenBuckets } from '../access/token-buckets.js';

const BURST = 30;
const SECONDS_APART = 60;
/** A step of this share needs no rate: a few hundred of them use up the whole range of a limit or an exclusion. */
const REAL_STEP = 0.1;

/** Each has a bucket of its own, so that one kind never uses up another's. */
type Sort = 'loosenings' | 'small tightenings' | 'small exclusions';

/** Counts one request, however often it is decided. */
export interface Pace {
  limits(before: LimitsAsSet, after: LimitsAsSet): void;
  exclusion(longest: Restriction | undefined, added: Restriction, now: number): void;
}

function sortOfLimits(before: LimitsAsSet, after: LimitsAsSet): Sort | null {
  const tightens = (name: LimitName): boolean => isLooser(name, before.own[name], after.own[name]);
  const isRealStep = (name: LimitName): boolean => {
    const was = before.own[name];
    return was === undefined || Math.abs(was - (after.own[name] as number)) >= was * REAL_STEP;
  };
  const loosens = (name: LimitName): boolean =>
    after.pending[name] !== undefined && after.pending[name].value !== before.pending[name]?.value;
  const tightened = LIMIT_NAMES.filter(tightens);
  if (tightened.some(isRealStep)) return null;
  if (tightened.length > 0) return 'small tightenings';
  // What is left only cancels loosenings, which were counted.
  return LIMIT_NAMES.some(loosens) ? 'loosenings' : null;
}

function sortOfExclusion(longest: Restriction | undefined, added: Restriction, now: number): Sort | null {
  const end = longest ? endOf(longest) : now;
  return endOf(added) - end >= Math.max(HOUR_MS, (end - now) * REAL_STEP) ? null : 'small exclusions';
}

/** A player's changes to its own protection stay in the log and the journal for good, so they have a low rate. */
@Injectable()
export class OwnChanges {
  private readonly buckets = new TokenBuckets(1 / SECONDS_APART, BURST);

  constructor(private readonly settings: Settings) {}

  pace({ role, id }: Caller): Pace {
    let isFree = role !== 'player' || this.settings.rateLimitPerSecond === 0;
    const count = (sort: Sort | null): void => {
      if (isFree || !sort) return;
      isFree = this.buckets.take(`${sort} ${id}`);
      if (isFree) return;
      throw new SlowDown(
        `Too many ${sort}: wait a minute. Tightening a limit by a tenth, or a clearly longer exclusion, is always accepted.`,
        SECONDS_APART,
      );
    };
    return {
      limits: (before, after) => count(sortOfLimits(before, after)),
      exclusion: (longest, added, now) => count(sortOfExclusion(longest, added, now)),
    };
  }
}
