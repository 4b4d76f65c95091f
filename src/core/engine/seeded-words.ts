import { hmacSha256 } from './sha256.js';

/** A stream of unsigned 32-bit words. */
export interface Words {
  next(): number;
}

const BLOCK_BYTES = 32;

/** The words of the committed shuffle. Stored rounds depend on it, so it never changes. */
export class SeededWords implements Words {
  private block: Uint8Array = new Uint8Array(0);
  private blocksUsed = 0;
  private offset = BLOCK_BYTES;

  constructor(
    private readonly serverSeed: string,
    private readonly clientSeed: string,
  ) {}

  /** Gives the words that this would give next, and leaves it where it is. */
  copy(): SeededWords {
    const copy = new SeededWords(this.serverSeed, this.clientSeed);
    copy.block = this.block;
    copy.blocksUsed = this.blocksUsed;
    copy.offset = this.offset;
    return copy;
  }

  next(): number {
    if (this.offset === BLOCK_BYTES) {
      this.block = hmacSha256(this.serverSeed, `${this.clientSeed}:${this.blocksUsed++}`);
      this.offset = 0;
    }
    const { block, offset } = this;
    this.offset += 4;
    return (
      ((block[offset] << 24) | (block[offset + 1] << 16) | (block[offset + 2] << 8) | block[offset + 3]) >>> 0
    );
  }
}
