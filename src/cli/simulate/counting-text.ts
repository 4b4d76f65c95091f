import { type CountingSummary, type CountSummary, Z_95 } from '../../core/analysis/simulation/summary.js';
import { sumOver } from '../../core/analysis/sum-over.js';
import { aligned, grouped, labelled, percent, signed } from '../odds-text.js';

/** At either end, counts share a line until it has this share of the rounds. */
const LEAST_SHARE = 0.005;
const MAX_LINES = 45;
const BAR_WIDTH = 30;

interface Line {
  label: string;
  share: number;
  bet: number;
  playerReturn: number;
}

const shareOf = (counts: CountSummary[]): number => sumOver(counts, ({ share }) => share);

function lineOf(counts: CountSummary[]): Line {
  const share = shareOf(counts);
  const mean = (figure: 'bet' | 'playerReturn'): number =>
    sumOver(counts, (count) => count.share * count[figure]) / share;
  const ends = new Set([counts[0], counts.at(-1)!].map(({ trueCount }) => signed(trueCount)));
  return { label: [...ends].join(' to '), share, bet: mean('bet'), playerReturn: mean('playerReturn') };
}

/** A line for each count. The rare ones at the ends share theirs, and so do neighbours if large tags make many. */
function linesOf(counts: CountSummary[]): Line[] {
  const first = counts.findIndex((_, index) => shareOf(counts.slice(0, index + 1)) >= LEAST_SHARE);
  const last = counts.findLastIndex((_, index) => shareOf(counts.slice(index)) >= LEAST_SHARE);
  const width = Math.ceil((last - first + 1) / MAX_LINES);
  const groups: CountSummary[][] = [];
  counts.forEach((count, index) => {
    const line = Math.floor((Math.min(Math.max(index, first), last) - first) / width);
    (groups[line] ??= []).push(count);
  });
  return groups.map(lineOf);
}

/** Losses go left of an axis and gains right of it, on one scale. */
function barsOf(returns: number[]): string[] {
  const [lowest, highest] = [Math.min(0, ...returns), Math.max(0, ...returns)];
  const lengthOf = (figure: number): number => Math.round((BAR_WIDTH * figure) / (highest - lowest || 1));
  const bar = (figure: number): string => '#'.repeat(lengthOf(Math.max(figure, 0)));
  return returns.map((figure) => `${bar(-figure).padStart(lengthOf(-lowest))}|${bar(figure)}`);
}

const units = (figure: number): string => figure.toLocaleString('en-US', { maximumFractionDigits: 2 });

function drawing(counts: CountSummary[]): string {
  const lines = linesOf(counts);
  const bars = ['', ...barsOf(lines.map(({ playerReturn }) => playerReturn))];
  const rows = [
    ['True count', 'Rounds', 'Bet', 'Return'],
    ...lines.map(({ label, share, bet, playerReturn }) => [
      label,
      percent(share, 2),
      units(bet),
      percent(playerReturn, 2),
    ]),
  ];
  return aligned(rows, 'padStart')
    .map((cells, index) => [...cells, bars[index]].join('  ').trimEnd())
    .join('\n');
}

export function countingText(counting: CountingSummary, bankroll?: number): string {
  const { winPerRound, standardError, standardDeviation, averageBet, score, n0, riskOfRuin } = counting;
  const [low, high] = [-Z_95, Z_95].map((errors) => (winPerRound + errors * standardError).toFixed(4));
  const figures = labelled([
    ['Win a round', `${winPerRound.toFixed(4)} units (95% confidence: ${low} to ${high})`],
    ['Deviation', `${standardDeviation.toFixed(3)} units a round`],
    ['Average bet', `${averageBet.toFixed(3)} units`],
    ['SCORE', score.toFixed(2)],
    ['N0', n0 === null ? 'none, since the game does not win' : `${grouped(n0)} rounds`],
    [
      'Risk of ruin',
      riskOfRuin === null ? 'needs --bankroll' : `${percent(riskOfRuin, 2)} with ${units(bankroll!)} units`,
    ],
  ]);
  return `${figures}\n\n${drawing(counting.byTrueCount)}`;
}
