import { valueOf } from '../../engine/card.js';
import type { Action } from '../../engine/legality.js';
import type { Round } from '../../engine/round.js';
import {
  type Chart,
  type ChartCode,
  type ChartRows,
  TOTAL_PLAYS,
  type TotalCode,
  type TotalRows,
} from '../chart.js';

type TotalPlay = (typeof TOTAL_PLAYS)[TotalCode];

/** Arrays by row number, which are quicker to read than the chart's records. */
function byRow<Cell>(rows: ChartRows, cellOf: (code: ChartCode) => Cell): Cell[][] {
  return Array.from({ length: 22 }, (_, row) => (rows[row] ?? []).map(cellOf));
}

function totalPlays({ hard, soft }: TotalRows): { hard: TotalPlay[][]; soft: TotalPlay[][] } {
  const playOf = (code: ChartCode): TotalPlay => TOTAL_PLAYS[code as TotalCode];
  return { hard: byRow(hard, playOf), soft: byRow(soft, playOf) };
}

/** Makes every decision of a round by a chart. */
export class ChartPlayer {
  private readonly twoCards: ReturnType<typeof totalPlays>;
  private readonly moreCards: ReturnType<typeof totalPlays>;
  private readonly pairs: ChartCode[][];

  constructor(private readonly chart: Chart) {
    this.twoCards = totalPlays(chart);
    this.moreCards = totalPlays(chart.afterHit ?? chart);
    this.pairs = byRow(chart.pairs, (code) => code);
  }

  decide(round: Round): Action {
    if (round.phase === 'insurance') {
      return this.chart.takeEvenMoney && round.allows('even-money') ? 'even-money' : 'decline-insurance';
    }
    const { cards, total, soft } = round.hand;
    const column = valueOf(round.upcard) - 1;
    const rows = cards.length === 2 ? this.twoCards : this.moreCards;
    const { first, otherwise } = (soft ? rows.soft : rows.hard)[total][column];
    const isPair = cards.length === 2 && valueOf(cards[0]) === valueOf(cards[1]);
    const pairCode = isPair ? this.pairs[valueOf(cards[0])][column] : '-';

    if (round.phase === 'surrender') {
      return pairCode === 'R' || (pairCode === '-' && first === 'surrender')
        ? 'surrender'
        : 'decline-surrender';
    }
    if (pairCode === 'P' && round.allows('split')) return 'split';
    if (pairCode === 'R' && round.allows('surrender')) return 'surrender';
    return first === otherwise || !round.allows(first) ? otherwise : first;
  }
}
