import { LRUCache } from 'lru-cache';

const MAX_BUCKETS = 50_000;

interface Bucket {
  tokens: number;
  filledAt: number;
}

/** A token bucket for each name. When there are too many names, those idle longest are forgotten. */
export class TokenBuckets {
  private readonly buckets = new LRUCache<string, Bucket>({ max: MAX_BUCKETS });

  constructor(
    private readonly perSecond: number,
    private readonly burst: number,
  ) {}

  knows(name: string): boolean {
    return this.buckets.has(name);
  }

  take(name: string): boolean {
    const now = performance.now();
    const { tokens, filledAt } = this.buckets.get(name) ?? { tokens: this.burst, filledAt: now };
    const refilled = Math.min(this.burst, tokens + ((now - filledAt) * this.perSecond) / 1000);
    const taken = refilled >= 1;
    this.buckets.set(name, { tokens: taken ? refilled - 1 : refilled, filledAt: now });
    return taken;
  }
}
