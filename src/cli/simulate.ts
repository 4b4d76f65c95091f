import { randomBytes } from 'node:crypto';
import { availableParallelism } from 'node:os';
import { Command } from 'commander';
import type { Counting, Simulation } from '../core/analysis/simulation/simulation.js';
import { MAX_SEATS, type Rules } from '../core/engine/rules.js';
import { withProgress } from './progress.js';
import { describeTable, type RuleOptions, rulesOf, withRuleFlags } from './rule-flags.js';
import {
  bettingOf,
  checkCountingFlags,
  type CountingOptions,
  withCountingFlags,
} from './simulate/counting-flags.js';
import { type Report, reportText } from './simulate/report.js';
import type { Terminal } from './terminal.js';
import { wholeNumberFrom } from './whole-number.js';

interface SimulateOptions extends RuleOptions, CountingOptions {
  rounds: number;
  threads: number;
  seats: number;
  chart?: string;
  seed?: string;
  fairShuffle?: boolean;
  json?: boolean;
}

/** Keeps the tally's sums exact. */
const MAX_ROUNDS = 1e12;
const MAX_THREADS = 256;

async function countingOf(
  terminal: Terminal,
  rules: Rules,
  options: CountingOptions,
): Promise<Counting | undefined> {
  const { count: tags, plays, bankroll } = options;
  if (!tags) return undefined;
  const counting = { tags, ...bettingOf(options, rules, tags), bankroll };
  if (plays === 'chart') return counting;
  const { countedPlayOf } = await import('../core/analysis/counting/counted-play.js');
  const { result: play } = await withProgress(terminal, 'Indices', (onProgress) =>
    countedPlayOf(rules, tags, onProgress),
  );
  return { ...counting, play };
}

async function printSimulation(terminal: Terminal, options: SimulateOptions): Promise<void> {
  const { strategyOf } = await import('../core/analysis/strategy.js');
  const { simulate } = await import('../core/analysis/simulation/simulate.js');
  const { readChart } = await import('./simulate/chart-file.js');
  const { rounds, threads, seats, seed = randomBytes(8).toString('hex'), fairShuffle = false } = options;
  const rules = rulesOf(options);
  checkCountingFlags(options, rules, seats);
  const { houseEdge, chart } = strategyOf(rules);
  const ownChart =
    options.chart === undefined ? undefined : await readChart(terminal, options.chart, rules, chart);
  const counting = await countingOf(terminal, rules, options);

  const simulation: Simulation = { rules, chart, ownChart, seats, counting, rounds, seed, fairShuffle };
  const { result: summary, seconds } = await withProgress(terminal, 'Rounds', (onProgress) =>
    simulate(simulation, threads, onProgress),
  );
  const report: Report = {
    seed,
    fairShuffle,
    ...summary,
    theoreticalReturn: -houseEdge,
    seconds,
    roundsPerSecond: rounds / seconds,
  };
  terminal.say(
    options.json
      ? JSON.stringify({ rules, ...report })
      : reportText(describeTable(options), simulation, report),
  );
}

export function simulateCommand(terminal: Terminal): Command {
  const command = new Command('simulate')
    .description(
      "Play many rounds on the service's own engine, by basic strategy or by a count, and report the return.",
    )
    .option(
      '-n, --rounds <count>',
      'How many to play: 1e6, 1,000,000 or 1M.',
      wholeNumberFrom(1, MAX_ROUNDS),
      1e7,
    )
    .option(
      '--threads <count>',
      'How many threads play them.',
      wholeNumberFrom(1, MAX_THREADS),
      availableParallelism(),
    )
    .option('--seed <text>', 'Repeat a run: the same seed gives the same result on any number of threads.')
    .option('--fair-shuffle', "Deal by the service's committed shuffle instead of a fast generator.")
    .option(
      `--seats <1-${MAX_SEATS}>`,
      'Seats in play. Yours is the last, and the others play basic strategy.',
      wholeNumberFrom(1, MAX_SEATS),
      1,
    )
    .option(
      '--chart <file>',
      'Play a chart of your own, as `edge --json` writes it; - is standard input. The flags still set the rules.',
    )
    .option('--json', 'Print the result as JSON.');
  return withRuleFlags(withCountingFlags(command)).action((options: SimulateOptions) =>
    printSimulation(terminal, options),
  );
}
