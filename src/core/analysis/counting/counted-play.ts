import type { Rules } from '../../engine/rules.js';
import { countedCells, SHOES_SOLVED } from './counted-cells.js';
import type { Departure } from './departures.js';
import type { Tags } from './systems.js';
import { insuranceFrom } from './typical-shoe.js';

/** How a counter departs from the chart. */
export interface CountedPlay {
  departures: Departure[];
  insuranceFrom: number | null;
}

export function countedPlayOf(rules: Rules, tags: Tags, onProgress?: (share: number) => void): CountedPlay {
  let solved = 0;
  const cells = countedCells(rules, tags, () => onProgress?.(++solved / SHOES_SOLVED));
  const departures = cells
    .filter(({ codes }) => codes.some((code) => code !== codes[0]))
    .map(({ path, column, codes }) => ({ path, column, codes }));
  return { departures, insuranceFrom: insuranceFrom(rules, tags) };
}
