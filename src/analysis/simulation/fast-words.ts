import type { Words } from '../../engine/seeded-words.js';
import { sha256OfText } from '../../engine/sha256.js';

/** Chris Doty-Humphrey's SFC32 generator: quick and statistically sound, but predictable, so never for real play. */
export class FastWords implements Words {
  private readonly state: Int32Array;

  constructor(seed: string) {
    const hex = sha256OfText(seed);
    this.state = Int32Array.from([0, 8, 16, 24], (start) => parseInt(hex.slice(start, start + 8), 16));
  }

  next(): number {
    const { state } = this;
    const word = (state[0] + state[1] + state[3]) | 0;
    state[0] = state[1] ^ (state[1] >>> 9);
    state[1] = state[2] + (state[2] << 3);
    state[2] = ((state[2] << 21) | (state[2] >>> 11)) + word;
    state[3]++;
    return word >>> 0;
  }
}
