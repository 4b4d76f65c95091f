import fc from 'fast-check';
import { RULE_CHOICES, RULE_NAMES, RULE_RANGES } from '../../src/core/engine/rules.js';
import { VARIANT_NAMES, VARIANTS } from '../../src/core/engine/variants/index.js';

function anyValue(variant, name) {
  const allowed = name === 'variant' ? [variant] : VARIANTS[variant].only[name];
  if (allowed) return fc.constantFrom(...allowed);
  if (name in RULE_CHOICES) return fc.constantFrom(...RULE_CHOICES[name]);
  return name in RULE_RANGES ? fc.integer(RULE_RANGES[name]) : fc.boolean();
}

export const anyRulesOf = (variant) =>
  fc.record(Object.fromEntries(RULE_NAMES.map((name) => [name, anyValue(variant, name)])), {
    noNullPrototype: true,
  });

// Classic counts twice, as it alone has early surrender and the games without a peek.
export const anyRules = fc.oneof(...['classic', ...VARIANT_NAMES].map(anyRulesOf));

/** These side bets, or none where the game takes none. */
export const sideBetsAt = ({ variant = 'classic' }, sideBets) =>
  VARIANTS[variant].takesSideBets ? sideBets : {};

/** Picks among options by cycling through a list of numbers. */
export function chooser(choices) {
  let used = 0;
  return (options) => options[choices[used++ % choices.length] % options.length];
}

export const anyChoices = fc.array(fc.nat(1000), { minLength: 20, maxLength: 40 });
