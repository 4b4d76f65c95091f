import { ACE, type Card, valueOf } from '../../engine/card.js';
import type { PlayerHand } from '../../engine/hand.js';
import type { Action } from '../../engine/legality.js';
import type { Round } from '../../engine/round.js';
import {
  bonusDrawName,
  type Chart,
  type ChartCode,
  columnName,
  type HandRows,
  TOTAL_PLAYS,
  type TotalCode,
  type TotalRows,
} from '../chart.js';
import { Holding } from '../holding.js';
import { suitingOf } from '../suits.js';
import { switchRowOf } from '../switch-chart.js';

type TotalPlay = (typeof TOTAL_PLAYS)[TotalCode];

/** Arrays, which are quicker to read than the chart's records: by `indexOf` a total, and then by column. */
type Plays = TotalPlay[][];

const TOTALS = 22;
const indexOf = ({ total, soft }: { total: number; soft: boolean }): number =>
  soft ? TOTALS + total : total;
const EVERY_TOTAL = [false, true].flatMap((soft) =>
  Array.from({ length: TOTALS }, (_, total) => ({ total, soft })),
);

function playsOf({ hard, soft }: TotalRows): Plays {
  return EVERY_TOTAL.map((hand) =>
    ((hand.soft ? soft : hard)[hand.total] ?? []).map((code) => TOTAL_PLAYS[code as TotalCode]),
  );
}

/** From two cards up. The last is for any more. */
function playsByCards(rows: HandRows, afterHit: TotalRows = rows): Plays[] {
  return [rows, ...Object.values(rows.byCards ?? [afterHit])].map(playsOf);
}

/** Makes every decision of a round by a chart. */
export class ChartPlayer {
  private readonly paid: Plays[];
  private readonly free: Plays[];
  private readonly doubled: Plays[];
  private readonly pairs: ChartCode[][];
  private readonly columns: number[] | undefined;

  constructor(private readonly chart: Chart) {
    const { afterHit, freeHand, afterDoubles = {}, pairs, columns } = chart;
    this.paid = playsByCards(chart, afterHit);
    this.free = playsByCards(freeHand ?? chart);
    this.doubled = Object.values(afterDoubles).map(playsOf);
    this.pairs = Object.values(pairs);
    this.columns = columns && EVERY_TOTAL.map((dealer) => columns.indexOf(columnName(dealer)));
  }

  decide(round: Round): Action {
    const { phase, hand } = round;
    if (phase === 'insurance') {
      return this.chart.takeEvenMoney && round.allows('even-money') ? 'even-money' : 'decline-insurance';
    }
    const column = this.columns ? this.columns[indexOf(round.dealer)] : valueOf(round.upcard) - ACE;
    if (phase === 'switch') return this.switches(round.seat.hands, column) ? 'switch' : 'decline-switch';

    const code = hand.cards.length === 2 ? this.codeOfTwo(hand.cards, column) : null;
    if (code === 'P' && phase === 'surrender') return 'decline-surrender';
    if (code === 'P' && round.allows('split')) return 'split';
    if (code === 'R' && round.allows('surrender')) return 'surrender';

    const byBonus = code !== null && code in TOTAL_PLAYS;
    const { first, otherwise } = byBonus
      ? TOTAL_PLAYS[code as TotalCode]
      : this.playsFor(hand)[indexOf(hand)][column];
    if (phase === 'surrender') return first === 'surrender' ? first : 'decline-surrender';
    return first === otherwise || !round.allows(first) ? otherwise : first;
  }

  /** From the rows that are read before a total's, if one of them has these cards. */
  private codeOfTwo(cards: Card[], column: number): ChartCode | null {
    const bonusRow = this.chart.bonusDraws?.[bonusDrawName(cards.map(valueOf), suitingOf(cards))];
    if (bonusRow) return bonusRow[column];
    const value = valueOf(cards[0]);
    return value === valueOf(cards[1]) ? this.pairs[value - ACE][column] : null;
  }

  private playsFor({ doubles, bet, cards }: PlayerHand): Plays {
    if (doubles > 0) return this.doubled[doubles - 1];
    const byCards = bet > 0 ? this.paid : this.free;
    return byCards[Math.min(cards.length - 2, byCards.length - 1)];
  }

  private switches([{ cards: left }, { cards: right }]: PlayerHand[], column: number): boolean {
    const table = this.chart.switchValues!;
    const worth = (first: Card, second: Card, switched: boolean): number => {
      const holding = Holding.EMPTY.plus(valueOf(first)).plus(valueOf(second));
      if (holding.isTwoCard21 && !switched) return table.blackjack[column];
      const [section, row] = switchRowOf(holding);
      return table[section][row][column];
    };
    const kept = worth(left[0], left[1], false) + worth(right[0], right[1], false);
    return worth(left[0], right[1], true) + worth(right[0], left[1], true) > kept;
  }
}
