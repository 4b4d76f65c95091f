import type { Rules } from '../../engine/rules.js';
import { dealsPastOneRound } from '../../engine/shoe.js';
import type { SideBetType } from '../../engine/side-bets.js';
import { byHiLo } from './by-hi-lo.js';
import { waysThatMayGain } from './by-other-seats.js';
import { byRules } from './by-rules.js';
import type { Exposure } from './exposure.js';
import type { Method } from './method.js';
import type { Terms } from './terms.js';

/** The analysis, from the quickest question to the slowest. */
export interface Analyses {
  houseEdge(rules: Rules): Promise<number>;
  sideBetEdge(type: SideBetType, rules: Rules): Promise<number>;
  richShoeEdge(rules: Rules): Promise<number>;
  exposure(terms: Terms): Promise<Exposure>;
}

/** One way for a program to win there, or null. It asks for the whole exposure only where edges do not tell. */
export async function wayToBeat(terms: Terms, analyses: Analyses): Promise<Method | null> {
  const { rules } = terms;
  const edge = await analyses.houseEdge(rules);
  const sideEdges = await Promise.all(terms.sideBets.map((type) => analyses.sideBetEdge(type, rules)));
  const plain = byRules(terms, edge, sideEdges);
  if (plain.winPerRound > 0) return plain;

  if (dealsPastOneRound(rules)) {
    const counting = byHiLo(terms, edge, await analyses.richShoeEdge(rules));
    if (counting) return counting;
  } else if (waysThatMayGain(terms, edge).length === 0) return null;
  return (await analyses.exposure(terms)).methods[0] ?? null;
}
