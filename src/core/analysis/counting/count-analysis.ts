import { ACE, TEN } from '../../engine/card.js';
import type { Rules } from '../../engine/rules.js';
import { chartOf } from '../chart-builder.js';
import { allOpenings, houseEdgeOf } from '../strategy.js';
import { freshCounts } from '../unseen.js';
import { countedCells, SHOES_SOLVED } from './counted-cells.js';
import { correlation, effectsFrom, shoesForEffects } from './effects.js';
import { type Index, indicesOf } from './indices.js';
import type { Tags } from './systems.js';
import { insuranceFrom } from './typical-shoe.js';

export interface CountAnalysis {
  tags: Tags;
  effectsOfRemoval: number[];
  bettingCorrelation: number;
  insuranceCorrelation: number;
  insuranceFrom: number | null;
  indices: Index[];
}

/** How well a system suits some rules, and how to play by it. */
export function analyseCount(rules: Rules, tags: Tags, onProgress?: (share: number) => void): CountAnalysis {
  const shoes = shoesForEffects(rules);
  let solved = 0;
  const onShoeSolved = (): void => onProgress?.(++solved / (shoes.length + SHOES_SOLVED));
  const { effectsOfRemoval } = effectsFrom(
    shoes.map((shoe) => {
      const edge = houseEdgeOf(rules, shoe);
      onShoeSolved();
      return edge;
    }),
  );
  const cells = countedCells(rules, tags, onShoeSolved);
  const fresh = freshCounts(rules);
  // Insurance gains alike from any card's leaving but a ten's, and a correlation does not mind by how much.
  const effectsOnInsurance = fresh.map((_, index) => (index === TEN - ACE ? -1 : 0));
  return {
    tags,
    effectsOfRemoval,
    bettingCorrelation: correlation(fresh, tags, effectsOfRemoval),
    insuranceCorrelation: correlation(fresh, tags, effectsOnInsurance),
    insuranceFrom: insuranceFrom(rules, tags),
    indices: indicesOf(rules, tags, chartOf(rules, allOpenings(rules)), cells),
  };
}
