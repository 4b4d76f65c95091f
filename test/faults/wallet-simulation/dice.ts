import { v4 } from 'uuid';
import { FastWords } from '../../../src/core/analysis/simulation/fast-words.js';

/** All the chance in a run. */
export class Dice {
  #words;

  constructor(seed) {
    this.#words = new FastWords(`wallet ${seed}`);
  }

  fraction = () => this.#words.next() / 2 ** 32;
  chance = (probability) => this.fraction() < probability;
  between = (least, most) => least + Math.floor(this.fraction() * (most - least + 1));
  pick = (items) => items[this.between(0, items.length - 1)];
  bytes = (length) => Buffer.from(Array.from({ length }, () => this.between(0, 255)));
  id = () => v4({ random: this.bytes(16) });
}
