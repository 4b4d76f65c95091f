import { ruleConflicts, smallestBetStep } from '../engine/rules.js';
import { variantOf } from '../engine/variants/index.js';
import type { FieldError } from '../problems/problem.js';
import type { Table } from './circumstances.js';

type Terms = Pick<Table, 'rules' | 'minBet' | 'maxBet' | 'betStep' | 'sideBets' | 'maxSideBet'>;

/** The rules and limits of a table that cannot work together. */
export function contradictions({
  rules,
  minBet,
  maxBet,
  betStep,
  sideBets,
  maxSideBet,
}: Terms): FieldError[] {
  const step = smallestBetStep(rules);
  const variant = variantOf(rules);
  const errors = ruleConflicts(rules).map(({ rule, detail }) => ({ pointer: `/rules/${rule}`, detail }));
  const need = (holds: boolean, pointer: string, detail: string): void => {
    if (!holds) errors.push({ pointer, detail });
  };
  need(
    betStep % step === 0,
    '/betStep',
    `must be a multiple of ${step} under these rules, or a payout could be a fraction of a chip`,
  );
  need(variant.takesSideBets || sideBets.length === 0, '/sideBets', `must be empty in ${variant.name}`);
  need(minBet <= maxBet, '/minBet', `must not be above maxBet (${maxBet})`);
  need(minBet % betStep === 0, '/minBet', `must be a multiple of betStep (${betStep}), not ${minBet}`);
  need(maxBet >= betStep, '/maxBet', `must not be below betStep (${betStep})`);
  need(
    sideBets.length === 0 || maxSideBet >= betStep,
    '/maxSideBet',
    `must not be below betStep (${betStep})`,
  );
  return errors;
}
