import { systemWith } from '../../core/analysis/counting/systems.js';
import type { Counting, Simulation } from '../../core/analysis/simulation/simulation.js';
import type { Summary } from '../../core/analysis/simulation/summary.js';
import { grouped, labelled, percent } from '../odds-text.js';
import { countingText } from './counting-text.js';

export interface Report extends Summary {
  seed: string;
  fairShuffle: boolean;
  /** By the exact analysis, not by this run. */
  theoreticalReturn: number;
  seconds: number;
  roundsPerSecond: number;
}

function describeCounting({ tags, ramp, rampFrom, play }: Counting): string {
  const system = systemWith(tags) ?? tags.join();
  return `${system}, with the ramp ${ramp.join()}${rampFrom ? ` from a count of ${rampFrom}` : ''}, playing by ${play ? 'the indices' : 'the chart'}`;
}

function playerRows({ ownChart, seats = 1, counting }: Simulation): [string, string][] {
  const rows: [string, string][] = [];
  if (seats > 1) rows.push(['Seat', `The last of ${seats}`]);
  if (ownChart) rows.push(['Chart', 'Your own']);
  if (counting) rows.push(['Count', describeCounting(counting)]);
  return rows;
}

export function reportText(table: string, simulation: Simulation, report: Report): string {
  const [low, high] = report.confidenceInterval;
  const { variance, outcomes, counting } = report;
  const bets = counting ? 'average bets' : 'bets';
  const figures = labelled([
    ['Table', table],
    ...playerRows(simulation),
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
      `${variance.toFixed(3)} (standard deviation ${Math.sqrt(variance).toFixed(3)} ${bets} a round)`,
    ],
    ['Average wager', `${report.averageWager.toFixed(3)} ${bets}`],
  ]);
  const shares = labelled(
    Object.entries(outcomes).map(([outcome, share]) => [`  ${outcome}`, percent(share).padStart(8)]),
  );
  const text = `${figures}\n\nOutcomes of ${grouped(report.hands)} hands\n${shares}`;
  return counting ? `${text}\n\n${countingText(counting, simulation.counting?.bankroll)}` : text;
}
