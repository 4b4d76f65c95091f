import { Command } from 'commander';
import { chartText } from './chart-text.js';
import { labelled, percent } from './odds-text.js';
import { describeTable, type RuleOptions, rulesOf, withRuleFlags } from './rule-flags.js';
import type { Terminal } from './terminal.js';

async function printEdge(terminal: Terminal, options: RuleOptions & { json?: boolean }): Promise<void> {
  const { strategyOf } = await import('../core/analysis/strategy.js');
  const rules = rulesOf(options);
  const { houseEdge, chart } = strategyOf(rules);
  if (options.json) return terminal.say(JSON.stringify({ rules, houseEdge, chart }));

  const inColour = Boolean(terminal.host.stdout.isTTY) && !terminal.host.env.NO_COLOR;
  const heading = labelled([
    ['Table', describeTable(options)],
    ['House edge', percent(houseEdge, 4) + (houseEdge < 0 ? ' (the player has the advantage)' : '')],
    ['Return to player', `${percent(1 - houseEdge, 4)} with best play, from a fresh shoe`],
  ]);
  terminal.say(`${heading}\n\n${chartText(chart, inColour)}`);
}

export function edgeCommand(terminal: Terminal): Command {
  const command = new Command('edge')
    .description("Compute a table's exact house edge and its basic-strategy chart.")
    .option('--json', 'Print the result as JSON.');
  return withRuleFlags(command).action((options: RuleOptions) => printEdge(terminal, options));
}
