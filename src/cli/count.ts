import { Command, Option } from 'commander';
import type { CountAnalysis } from '../core/analysis/counting/count-analysis.js';
import type { Index } from '../core/analysis/counting/indices.js';
import { DEFAULT_SYSTEM, SYSTEMS, type Tags } from '../core/analysis/counting/systems.js';
import { aligned, cardLabel, labelled, percent, signed } from './odds-text.js';
import { withProgress } from './progress.js';
import { describeTable, type RuleOptions, rulesOf, withRuleFlags } from './rule-flags.js';
import { ABOUT_SYSTEM, parseSystem } from './system-flag.js';
import type { Terminal } from './terminal.js';

interface CountOptions extends RuleOptions {
  system: Tags;
  json?: boolean;
}

function columns(rows: string[][]): string {
  return aligned(rows, 'padEnd')
    .map((cells) => cells.join('  ').trimEnd())
    .join('\n');
}

function indexRow({ hand, upcard, dealer, when = '', from, play, otherwise, gain }: Index): string[] {
  const against = dealer ?? cardLabel(upcard!);
  return [hand.replace(/^pair 1$/, 'pair A'), against, signed(from), play, otherwise, percent(gain, 4), when];
}

function analysisText(table: string, analysis: CountAnalysis): string {
  const { tags, effectsOfRemoval, insuranceFrom, indices } = analysis;
  return [
    labelled([
      ['Table', table],
      ['Betting correlation', analysis.bettingCorrelation.toFixed(3)],
      ['Insurance correlation', analysis.insuranceCorrelation.toFixed(3)],
      ['Insurance', insuranceFrom === null ? 'never' : `from a true count of ${signed(insuranceFrom)}`],
    ]),
    columns([
      ['Card', 'Tag', 'Effect of removal'],
      ...tags.map((tag, index) => [
        cardLabel(index + 1),
        signed(tag),
        percent(effectsOfRemoval[index]).padStart(7),
      ]),
    ]),
    'Make the play from its true count up, and the other below it. The most valuable come first.',
    columns([['Hand', 'Dealer', 'From', 'Play', 'Otherwise', 'Gain', ''], ...indices.map(indexRow)]),
  ].join('\n\n');
}

async function printCount(terminal: Terminal, options: CountOptions): Promise<void> {
  const { analyseCount } = await import('../core/analysis/counting/count-analysis.js');
  const rules = rulesOf(options);
  const { result: analysis } = await withProgress(terminal, 'Indices', (onProgress) =>
    analyseCount(rules, options.system, onProgress),
  );
  terminal.say(
    options.json ? JSON.stringify({ rules, ...analysis }) : analysisText(describeTable(options), analysis),
  );
}

export function countCommand(terminal: Terminal): Command {
  const command = new Command('count')
    .description("Compute each card's effect of removal, and a counting system's correlations and indices.")
    .addOption(
      new Option('--system <system>', ABOUT_SYSTEM)
        .argParser(parseSystem)
        .default(SYSTEMS[DEFAULT_SYSTEM], DEFAULT_SYSTEM),
    )
    .option('--json', 'Print the result as JSON.');
  return withRuleFlags(command).action((options: CountOptions) => printCount(terminal, options));
}
