import { ACE } from '../../engine/card.js';
import type { Action } from '../../engine/legality.js';
import type { Rules } from '../../engine/rules.js';
import {
  type Chart,
  type ChartCode,
  columnName,
  type RowPath,
  TOTAL_PLAYS,
  type TotalCode,
} from '../chart.js';
import { Holding } from '../holding.js';
import type { CountedCell } from './counted-cells.js';
import { TRUE_COUNTS } from './departures.js';
import type { Tags } from './systems.js';
import { trueCountShares } from './true-count-shares.js';

export interface Index {
  /** Such as `hard 16`, `soft 18` or `pair 10`. */
  hand: string;
  /** Null where the dealer shows both cards. */
  upcard: number | null;
  /** Only where the dealer shows both cards: their total, such as `hard 13`. */
  dealer?: string;
  /** Only where the index is not for every such hand. */
  when?: string;
  from: number;
  play: Action;
  otherwise: Action;
  /** What it adds to a flat bettor's return, over making either play at every count. */
  gain: number;
}

/** What a code says to do first, and what if that is not allowed. */
interface Plays {
  first: Action;
  otherwise: Action;
}

const totalPathOf = ({ soft, total }: Holding): RowPath => [soft ? 'soft' : 'hard', `${total}`];

/** A row's hand, and what else must hold for that row to be read. */
function describeRow(path: RowPath, chart: Chart): { hand: string; conditions: string[] } {
  const [section, row] = path.slice(-2);
  if (section === 'pairs') return { hand: `pair ${row}`, conditions: [] };
  if (section === 'bonusDraws') {
    const holding = Holding.of(row.split(' ')[0].split(',').map(Number));
    return { hand: columnName(holding), conditions: [`with ${row}`] };
  }
  const conditions = path[0] === 'freeHand' ? ['on a free hand'] : [];
  const number = path.at(-3)!;
  if (path[0] === 'afterDoubles') conditions.push(`after ${number} double${number === '1' ? '' : 's'}`);
  else if (path[0] === 'afterHit') conditions.push('with 3 or more cards');
  else if (path.includes('byCards'))
    conditions.push(`with ${number}${number === Object.keys(chart.byCards!).at(-1) ? ' or more' : ''} cards`);
  else if (chart.byCards ?? chart.afterHit) conditions.push('with 2 cards');
  return { hand: `${section} ${row}`, conditions };
}

function playsOf(code: ChartCode, ofTotal: () => ChartCode): Plays {
  if (code === 'P') return { first: 'split', otherwise: 'split' };
  if (code === 'R') return { first: 'surrender', otherwise: 'surrender' };
  return TOTAL_PLAYS[(code === '-' ? ofTotal() : code) as TotalCode];
}

/** Of changing code between two places in `TRUE_COUNTS`, over keeping the better of the two throughout. */
function gainOfChange({ chance, scores, codes }: CountedCell, place: number, shares: number[]): number {
  let [below, above] = [0, 0];
  scores.forEach((score, at) => {
    const lead = shares[at] * (score[codes[place]]! - score[codes[place - 1]]!);
    if (at < place) below += Math.max(-lead, 0);
    else above += Math.max(lead, 0);
  });
  return chance * Math.min(below, above);
}

/** Every change of play in the cells, the most valuable first. */
export function indicesOf(rules: Rules, tags: Tags, chart: Chart, cells: CountedCell[]): Index[] {
  const shares = trueCountShares(rules, tags);
  const byPlace = new Map(cells.map((cell) => [[...cell.path, cell.column].join(), cell]));

  const indices = cells.flatMap((cell): Index[] => {
    const { path, column, codes } = cell;
    const { hand, conditions } = describeRow(path, chart);
    const against = chart.columns
      ? { upcard: null, dealer: chart.columns[column] }
      : { upcard: column + ACE };
    const playsAt = (place: number): Plays =>
      playsOf(codes[place], () => {
        const pair = Number(path[1]);
        return byPlace.get([...totalPathOf(Holding.of([pair, pair])), column].join())!.codes[place];
      });

    return TRUE_COUNTS.flatMap((from, place): Index[] => {
      if (place === 0 || codes[place] === codes[place - 1]) return [];
      const [low, high] = [playsAt(place - 1), playsAt(place)];
      const gain = gainOfChange(cell, place, shares);
      const index = (which: keyof Plays, ...more: string[]): Index[] => {
        const when = [...conditions, ...more].join(', ');
        if (low[which] === high[which]) return [];
        return [
          { hand, ...against, ...(when && { when }), from, play: high[which], otherwise: low[which], gain },
        ];
      };
      // A pair that may not be split or surrendered is played by its total, which has its own index.
      const optional = [high, low].find(({ first, otherwise }) => first !== otherwise);
      const hasFallback = optional && [codes[place], codes[place - 1]].every((code) => code in TOTAL_PLAYS);
      return [
        ...index('first'),
        ...(hasFallback ? index('otherwise', `if it may not ${optional.first}`) : []),
      ];
    });
  });
  return indices.sort((a, b) => b.gain - a.gain);
}
