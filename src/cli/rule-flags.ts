import { type Command, InvalidArgumentError, Option } from 'commander';
import { PRESETS } from '../engine/presets.js';
import {
  completeRules,
  RULE_CHOICES,
  RULE_DESCRIPTIONS,
  RULE_NAMES,
  RULE_RANGES,
  type Rules,
} from '../engine/rules.js';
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

export function rulesOf(options: RuleOptions): Rules {
  return completeRules({ ...PRESETS[options.preset].rules, ...options });
}

/** The preset's name, and the flags that change it. */
export function describeTable(options: RuleOptions): string {
  const preset = PRESETS[options.preset];
  const rules = rulesOf(options);
  const changes = RULE_NAMES.filter((name) => rules[name] !== preset.rules[name]);
  return [preset.name, ...changes.map((name) => `${flagOf(name)} ${rules[name]}`)].join(', ');
}
