import type { Words } from '../../engine/seeded-words.js';
import { sha256OfText } from '../../engine/sha256.js';

/** Chris Doty-Humphrey's SFC32 generator: quick and statistically sound, but predictable, so never for real play. */
export class FastWords implements Words {
  private a = 0;
  private b = 0;
  private c = 0;
  private counter = 0;

  constructor(seed: string) {
    const hex = sha256OfText(seed);
    const wordAt = (start: number): number => parseInt(hex.slice(start, start + 8), 16) | 0;
    [this.a, this.b, this.c, this.counter] = [0, 8, 16, 24].map(wordAt);
  }

  next(): number {
    const { a, b, c, counter } = this;
    const word = (a + b + counter) | 0;
    this.a = b ^ (b >>> 9);
    this.b = (c + (c << 3)) | 0;
    this.c = (((c << 21) | (c >>> 11)) + word) | 0;
    this.counter = (counter + 1) | 0;
    return word >>> 0;
  }
}
