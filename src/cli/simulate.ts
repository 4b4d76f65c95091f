import { randomBytes } from 'node:crypto';
import { availableParallelism } from 'node:os';
import { Command } from 'commander';
import type { Summary } from '../core/analysis/simulation/tally.js';
import { grouped, labelled, percent } from './odds-text.js';
import { progressBar, progressLine } from './progress.js';
import { describeTable, type RuleOptions, rulesOf, withRuleFlags } from './rule-flags.js';
import type { Terminal } from './terminal.js';
import { wholeNumberFrom } from './whole-number.js';

interface SimulateOptions extends RuleOptions {
  rounds: number;
  threads: number;
  seed?: string;
  fairShuffle?: boolean;
  json?: boolean;
}

interface Report extends Summary {
  seed: string;
  fairShuffle: boolean;
  /** By the exact analysis, not by this run. */
  theoreticalReturn: number;
  seconds: number;
  roundsPerSecond: number;
}

/** Keeps the tally's sums exact. */
const MAX_ROUNDS = 1e12;
const MAX_THREADS = 256;

function reportText(table: string, report: Report): string {
  const [low, high] = report.confidenceInterval;
  const { variance, outcomes } = report;
  const figures = labelled([
    ['Table', table],
    [
      'Rounds',
      `${grouped(report.rounds)} in ${report.seconds.toFixed(1)} s, ${grouped(report.roundsPerSecond)} a second`,
    ],
    ['Seed', `${report.seed} (${report.fairShuffle ? 'fair' : 'fast'} shuffle)`],
    [
      'Net return',
      `${percent(report.playerReturn)} of the bet (95% confidence: ${percent(low)} to ${percent(high)})`,
    ],
    ['In theory', `${percent(report.theoreticalReturn)} with best play, from a fresh shoe`],
    [
      'Variance',
      `${variance.toFixed(3)} (standard deviation ${Math.sqrt(variance).toFixed(3)} bets a round)`,
    ],
    ['Average wager', `${report.averageWager.toFixed(3)} bets`],
  ]);
  const shares = labelled(
    Object.entries(outcomes).map(([outcome, share]) => [`  ${outcome}`, percent(share).padStart(8)]),
  );
  return `${figures}\n\nOutcomes of ${grouped(report.hands)} hands\n${shares}`;
}

async function printSimulation(terminal: Terminal, options: SimulateOptions): Promise<void> {
  const { strategyOf } = await import('../core/analysis/strategy.js');
  const { simulate } = await import('../core/analysis/simulation/simulate.js');
  const { rounds, threads, seed = randomBytes(8).toString('hex'), fairShuffle = false } = options;
  const rules = rulesOf(options);
  const { houseEdge, chart } = strategyOf(rules);

  const progress = progressLine(terminal);
  const start = performance.now();
  const elapsed = (): number => (performance.now() - start) / 1000;
  const summary = await simulate({ rules, chart, rounds, seed, fairShuffle }, threads, (played) =>
    progress.update(progressBar(played / rounds, elapsed())),
  ).finally(() => progress.clear());

  const seconds = elapsed();
  const report: Report = {
    seed,
    fairShuffle,
    ...summary,
    theoreticalReturn: -houseEdge,
    seconds,
    roundsPerSecond: rounds / seconds,
  };
  terminal.say(
    options.json ? JSON.stringify({ rules, ...report }) : reportText(describeTable(options), report),
  );
}

export function simulateCommand(terminal: Terminal): Command {
  const command = new Command('simulate')
    .description("Play many rounds by basic strategy on the service's own engine, and report the return.")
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
    .option('--json', 'Print the result as JSON.');
  return withRuleFlags(command).action((options: SimulateOptions) => printSimulation(terminal, options));
}
