const MAX_BUCKETS = 50_000;

interface Bucket {
  tokens: number;
  filledAt: number;
}

/** A token bucket for each name. When there are too many names, those idle longest are forgotten. */
export class TokenBuckets {
  private recent = new Map<string, Bucket>();
  private older = new Map<string, Bucket>();

  constructor(
    private readonly perSecond: number,
    private readonly burst: number,
  ) {}

  knows(name: string): boolean {
    return this.recent.has(name) || this.older.has(name);
  }

  take(name: string): boolean {
    const bucket = this.refilled(name);
    if (bucket.tokens < 1) return false;
    bucket.tokens--;
    return true;
  }

  private refilled(name: string): Bucket {
    const now = performance.now();
    let bucket = this.recent.get(name);
    if (!bucket) {
      bucket = this.older.get(name) ?? { tokens: this.burst, filledAt: now };
      if (this.recent.size >= MAX_BUCKETS)
        [this.older, this.recent] = [this.recent, new Map<string, Bucket>()];
      this.recent.set(name, bucket);
    }
    bucket.tokens = Math.min(this.burst, bucket.tokens + ((now - bucket.filledAt) * this.perSecond) / 1000);
    bucket.filledAt = now;
    return bucket;
  }
}
