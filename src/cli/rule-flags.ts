import { type Command, InvalidArgumentError, Option } from 'commander';
import { PRESETS } from '../core/engine/presets.js';
import {
  completeRules,
  RULE_CHOICES,
  RULE_DESCRIPTIONS,
  RULE_NAMES,
  RULE_RANGES,
  ruleConflicts,
  type Rules,
} from '../core/engine/rules.js';
import { SetupError } from '../runtime/setup-error.js';
import { wholeNumberFrom } from './whole-number.js';

export type RuleOptions = Partial<Rules> & { preset: string };

const CHOICES: Partial<Record<keyof Rules, readonly string[]>> = RULE_CHOICES;
const RANGES: Partial<Record<keyof Rules, { min: number; max: number }>> = RULE_RANGES;

function flagOf(name: keyof Rules): string {
  return name.replace(/[A-Z]|\d+/g, (word) => `-${word.toLowerCase()}`);
}

function parseSwitch(text: string): boolean {
  if (/^(true|yes|on)$/i.test(text)) return true;
  if (/^(false|no|off)$/i.test(text)) return false;
  throw new InvalidArgumentError('It must be true or false.');
}

function optionsOf(name: keyof Rules): Option[] {
  const flag = flagOf(name);
  const description = RULE_DESCRIPTIONS[name];
  const choices = CHOICES[name];
  const range = RANGES[name];
  if (choices) return [new Option(`--${flag} <choice>`, description).choices(choices)];
  if (range) {
    const { min, max } = range;
    return [new Option(`--${flag} <${min}-${max}>`, description).argParser(wholeNumberFrom(min, max))];
  }
  // People spell a trailing number both ways: soft-17 and soft17.
  return [...new Set([flag, flag.replace(/-(\d)/, '$1')])].flatMap((spelling) => [
    new Option(`--${spelling} [boolean]`, description).argParser(parseSwitch).hideHelp(spelling !== flag),
    new Option(`--no-${spelling}`).hideHelp(),
  ]);
}

/** Adds `--preset` and a flag for each rule. Options added later are listed with the rules, so call it last. */
export function withRuleFlags(command: Command): Command {
  command.optionsGroup('Rules (a flag overrides the preset; --no-<flag> turns a boolean off):');
  command.addOption(
    new Option('--preset <name>', 'The table to start from.')
      .choices(Object.keys(PRESETS))
      .default('classic'),
  );
  for (const option of RULE_NAMES.flatMap(optionsOf)) command.addOption(option);
  return command;
}

/** The rules in which a table differs from another. */
function differences(rules: Rules, from: Rules): [keyof Rules, Rules[keyof Rules]][] {
  return RULE_NAMES.filter((name) => rules[name] !== from[name]).map((name) => [name, rules[name]]);
}

/** Another variant brings its own defaults, and keeps only what the preset changes. */
export function rulesOf(options: RuleOptions): Rules {
  const { rules: preset } = PRESETS[options.preset];
  const { variant } = preset;
  const changes = Object.fromEntries(differences(preset, completeRules({ variant })));
  const rules = completeRules({ variant, ...changes, ...options });
  const conflicts = ruleConflicts(rules).map(({ rule, detail }) => `--${flagOf(rule)} ${detail}`);
  if (conflicts.length > 0) throw new SetupError(`${conflicts.join('; ')}.`);
  return rules;
}

/** The name of the preset, or of the variant that replaces its game, and the flags that change it. */
export function describeTable(options: RuleOptions): string {
  const rules = rulesOf(options);
  const chosen = PRESETS[options.preset];
  const preset = chosen.rules.variant === rules.variant ? chosen : PRESETS[rules.variant];
  const changes = differences(rules, preset.rules).map(([name, value]) => `${flagOf(name)} ${value}`);
  return [preset.name, ...changes].join(', ');
}
