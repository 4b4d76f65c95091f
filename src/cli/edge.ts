import { Command } from 'commander';
import { chartText } from './chart-text.js';
import { labelled, percent } from './odds-text.js';
import { describeTable, type RuleOptions, rulesOf, withRuleFlags } from './rule-flags.js';

async function printEdge(options: RuleOptions & { json?: boolean }): Promise<void> {
  const { strategyOf } = await import('../core/analysis/strategy.js');
  const rules = rulesOf(options);
  const { houseEdge, chart } = strategyOf(rules);
  if (options.json) return console.log(JSON.stringify({ rules, houseEdge, chart }));

  const heading = labelled([
    ['Table', describeTable(options)],
    ['House edge', percent(houseEdge, 4) + (houseEdge < 0 ? ' (the player has the advantage)' : '')],
    ['Return to player', `${percent(1 - houseEdge, 4)} with best play, from a fresh shoe`],
  ]);
  console.log(`${heading}\n\n${chartText(chart)}`);
}

export function edgeCommand(): Command {
  const command = new Command('edge')
    .description("Compute a table's exact house edge and its basic-strategy chart.")
    .option('--json', 'Print the result as JSON.');
  return withRuleFlags(command).action(printEdge);
}
