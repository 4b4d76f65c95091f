import { type Advice, advise, analyseHand } from '../../core/analysis/advice.js';
import { analyseCount, type CountAnalysis } from '../../core/analysis/counting/count-analysis.js';
import type { Tags } from '../../core/analysis/counting/systems.js';
import { richShoeEdge } from '../../core/analysis/exposure/by-hi-lo.js';
import { exposureOf } from '../../core/analysis/exposure/exposure.js';
import { type HandQuestion, ImpossibleHandError } from '../../core/analysis/hand-question.js';
import { sideBetEdge } from '../../core/analysis/side-bet-edge.js';
import { houseEdgeOf, strategyOf } from '../../core/analysis/strategy.js';
import type { Rules } from '../../core/engine/rules.js';
import type { ShoeRules } from '../../core/engine/shoe.js';
import type { SideBetType } from '../../core/engine/side-bets.js';
import type { FieldError } from '../../core/problems/problem.js';
import { marksOf } from './review-mistakes.js';

/** What a worker can be asked. An impossible hand is an answer, not a failure. */
export const JOBS = {
  houseEdge: ({ rules, remaining }: { rules: Rules; remaining: number[] }): number =>
    houseEdgeOf(rules, remaining),
  richShoeEdge,
  strategy: strategyOf,
  count: ({ rules, tags }: { rules: Rules; tags: Tags }): CountAnalysis => analyseCount(rules, tags),
  exposure: exposureOf,
  advice: advise,
  marks: marksOf,
  sideBetEdge: ({ type, ...shoe }: { type: SideBetType } & ShoeRules): number => sideBetEdge(type, shoe),
  hand(question: HandQuestion): Advice | FieldError {
    try {
      return analyseHand(question);
    } catch (error) {
      if (!(error instanceof ImpossibleHandError)) throw error;
      return { pointer: `/${error.field}`, detail: `is ${error.fault}: ${error.message}` };
    }
  },
};

export type JobName = keyof typeof JOBS;
export type JobInput<Name extends JobName> = Parameters<(typeof JOBS)[Name]>[0];
export type JobResult<Name extends JobName> = ReturnType<(typeof JOBS)[Name]>;
