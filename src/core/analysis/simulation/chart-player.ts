import { ACE, type Card, valueOf } from '../../engine/card.js';
import type { PlayerHand } from '../../engine/hand.js';
import type { Action } from '../../engine/legality.js';
import type { Round } from '../../engine/round.js';
import {
  bonusDrawName,
  type Chart,
  CHART_CODES,
  type ChartCode,
  type ChartRows,
  columnName,
  type HandRows,
  type SwitchValues,
  TOTAL_PLAYS,
  type TotalRows,
} from '../chart.js';
import { Holding } from '../holding.js';
import { suitingOf } from '../suits.js';
import { switchRowOf } from '../switch-chart.js';

type Total = { total: number; soft: boolean };

/** A code says to do `first` if there is one and it is allowed. A null `otherwise` defers to the total's row. */
interface Play {
  first: Action | null;
  otherwise: Action | null;
}

function playOf(code: ChartCode): Play {
  if (code === 'P') return { first: 'split', otherwise: null };
  if (code === 'R') return { first: 'surrender', otherwise: null };
  if (code === '-') return { first: null, otherwise: null };
  const { first, otherwise } = TOTAL_PLAYS[code];
  return { first: first === otherwise ? null : first, otherwise };
}

const PLAYS = CHART_CODES.map(playOf);

/** Row after row, as places in `PLAYS`, which is quicker to read than the chart's records. */
type Grid = Uint8Array;

const TOTALS = 22;
const indexOf = ({ total, soft }: Total): number => (soft ? TOTALS + total : total);
const EVERY_TOTAL = [false, true].flatMap((soft) =>
  Array.from({ length: TOTALS }, (_, total) => ({ total, soft })),
);

const gridOf = (rows: ChartCode[][]): Grid =>
  Uint8Array.from(rows.flat(), (code) => CHART_CODES.indexOf(code));

/**
 * From the first section that has each total, and standing where none does. A chart for other rules may lack one,
 * and so may any once a deck runs dry and deals a fifth ace.
 */
function totalsGrid(width: number, ...sections: TotalRows[]): Grid {
  const stands = Array<ChartCode>(width).fill('S');
  const rowOf = ({ total, soft }: Total): ChartCode[] =>
    sections.map((rows) => rows[soft ? 'soft' : 'hard'][total]).find(Boolean) ?? stands;
  return gridOf(EVERY_TOTAL.map(rowOf));
}

/** From two cards up. The last is for any more. */
function gridsByCards(width: number, rows: HandRows, afterHit: TotalRows = rows): Grid[] {
  return [rows, ...Object.values(rows.byCards ?? [afterHit])].map((more) => totalsGrid(width, more, rows));
}

const bonusDrawOf = ({ cards }: PlayerHand): string => bonusDrawName(cards.map(valueOf), suitingOf(cards));

function choiceBy({ first, otherwise }: Play, round: Round): Action | null {
  if (first !== null && round.allows(first)) return first;
  if (round.phase !== 'surrender') return otherwise;
  return first === null && otherwise === null ? null : 'decline-surrender';
}

export interface Player {
  decide(round: Round): Action;
}

/** Only a split ace that may not draw refuses what a chart says. */
export function actOrStand(round: Round, action: Action): void {
  if (round.act(action) !== null) round.act('stand');
}

/** Makes every decision of a round by a chart. */
export class ChartPlayer implements Player {
  private readonly width: number;
  private readonly paid: Grid[];
  private readonly free: Grid[];
  private readonly doubled: Grid[];
  private readonly pairs: Grid;
  private readonly columns: number[] | undefined;
  private readonly bonusDraws: ChartRows | undefined;
  private readonly switchValues: SwitchValues | undefined;
  private readonly takeEvenMoney: boolean;

  constructor(chart: Chart) {
    const { afterHit, freeHand, afterDoubles = {}, pairs, columns } = chart;
    const width = (this.width = pairs[ACE].length);
    this.paid = gridsByCards(width, chart, afterHit);
    this.free = freeHand ? gridsByCards(width, freeHand) : this.paid;
    this.doubled = Object.values(afterDoubles).map((rows) => totalsGrid(width, rows));
    this.pairs = gridOf(Object.values(pairs));
    this.columns = columns && EVERY_TOTAL.map((dealer) => columns.indexOf(columnName(dealer)));
    this.bonusDraws = chart.bonusDraws;
    this.switchValues = chart.switchValues;
    this.takeEvenMoney = chart.takeEvenMoney ?? false;
  }

  decide(round: Round): Action {
    const { phase, hand } = round;
    if (phase === 'insurance') {
      return this.takeEvenMoney && round.allows('even-money') ? 'even-money' : 'decline-insurance';
    }
    const column = this.columns ? this.columns[indexOf(round.dealer)] : valueOf(round.upcard) - ACE;
    if (phase === 'switch') return this.switches(round.seat.hands, column) ? 'switch' : 'decline-switch';

    const play = hand.cardCount === 2 ? this.playOfTwo(hand, column) : null;
    const byCards = play && choiceBy(play, round);
    return byCards ?? choiceBy(PLAYS[this.gridFor(hand)[indexOf(hand) * this.width + column]], round)!;
  }

  /** From the rows that are read before a total's, if one of them has these cards. */
  private playOfTwo(hand: PlayerHand, column: number): Play | null {
    const bonusRow = this.bonusDraws?.[bonusDrawOf(hand)];
    if (bonusRow) return playOf(bonusRow[column]);
    const value = valueOf(hand.first);
    return value === valueOf(hand.second) ? PLAYS[this.pairs[(value - ACE) * this.width + column]] : null;
  }

  private gridFor({ doubles, bet, cardCount }: PlayerHand): Grid {
    if (doubles > 0) return this.doubled[Math.min(doubles, this.doubled.length) - 1];
    const byCards = bet > 0 ? this.paid : this.free;
    return byCards[Math.min(cardCount - 2, byCards.length - 1)];
  }

  private switches([left, right]: PlayerHand[], column: number): boolean {
    const table = this.switchValues!;
    const worth = (first: Card, second: Card, switched: boolean): number => {
      const holding = Holding.EMPTY.plus(valueOf(first)).plus(valueOf(second));
      if (holding.isTwoCard21 && !switched) return table.blackjack[column];
      const [section, row] = switchRowOf(holding);
      return table[section][row][column];
    };
    const kept = worth(left.first, left.second, false) + worth(right.first, right.second, false);
    return worth(left.first, right.second, true) + worth(right.first, left.second, true) > kept;
  }
}
