import fc from 'fast-check';
import { RULE_CHOICES, RULE_NAMES, RULE_RANGES } from '../../src/engine/rules.js';

function anyValue(name) {
  if (name in RULE_CHOICES) return fc.constantFrom(...RULE_CHOICES[name]);
  return name in RULE_RANGES ? fc.integer(RULE_RANGES[name]) : fc.boolean();
}

export const anyRules = fc.record(Object.fromEntries(RULE_NAMES.map((name) => [name, anyValue(name)])), {
  noNullPrototype: true,
});

/** Picks among options by cycling through a list of numbers. */
export function chooser(choices) {
  let used = 0;
  return (options) => options[choices[used++ % choices.length] % options.length];
}

export const anyChoices = fc.array(fc.nat(1000), { minLength: 20, maxLength: 40 });
