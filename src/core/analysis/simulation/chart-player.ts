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

type Total = { total: number; soft: boolean };
type TotalPlay = (typeof TOTAL_PLAYS)[TotalCode];

/** Arrays, which are quicker to read than the chart's records: by `indexOf` a total, and then by column. */
type Plays = TotalPlay[][];

const TOTALS = 22;
const indexOf = ({ total, soft }: Total): number => (soft ? TOTALS + total : total);
const rowOf = (rows: TotalRows, { total, soft }: Total): ChartCode[] | undefined =>
  rows[soft ? 'soft' : 'hard'][total];
const EVERY_TOTAL = [false, true].flatMap((soft) =>
  Array.from({ length: TOTALS }, (_, total) => ({ total, soft })),
);

/** A chart for other rules may lack a total, and so may any once a shoe runs dry and deals a fifth ace. */
function playsOf(rows: TotalRows, lacking: (hand: Total) => ChartCode[]): Plays {
  return EVERY_TOTAL.map((hand) =>
    (rowOf(rows, hand) ?? lacking(hand)).map((code) => TOTAL_PLAYS[code as TotalCode]),
  );
}

/** From two cards up. The last is for any more. */
function playsByCards(rows: HandRows, afterHit: TotalRows = rows): Plays[] {
  return [rows, ...Object.values(rows.byCards ?? [afterHit])].map((section) =>
    playsOf(section, (hand) => rowOf(rows, hand) ?? []),
  );
}

const bonusDrawOf = ({ cards }: PlayerHand): string => bonusDrawName(cards.map(valueOf), suitingOf(cards));

function choiceByPlay(round: Round, { first, otherwise }: TotalPlay): Action {
  if (round.phase === 'surrender') return first === 'surrender' ? first : 'decline-surrender';
  return first === otherwise || !round.allows(first) ? otherwise : first;
}

/** Null where the code leaves the hand to be played by its total. */
function choiceByCode(round: Round, code: ChartCode): Action | null {
  if (code === 'P' && round.phase === 'surrender') return 'decline-surrender';
  if (code === 'P') return round.allows('split') ? 'split' : null;
  if (code === 'R') return round.allows('surrender') ? 'surrender' : null;
  return code in TOTAL_PLAYS ? choiceByPlay(round, TOTAL_PLAYS[code as TotalCode]) : null;
}

/** Only a split ace that may not draw refuses what a chart says. */
export function actOrStand(round: Round, action: Action): void {
  if (round.act(action) !== null) round.act('stand');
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
    this.doubled = Object.values(afterDoubles).map((rows) => playsOf(rows, () => pairs[ACE].map(() => 'S')));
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

    const code = hand.cardCount === 2 ? this.codeOfTwo(hand, column) : null;
    const byCards = code === null ? null : choiceByCode(round, code);
    return byCards ?? choiceByPlay(round, this.playsFor(hand)[indexOf(hand)][column]);
  }

  /** From the rows that are read before a total's, if one of them has these cards. */
  private codeOfTwo(hand: PlayerHand, column: number): ChartCode | null {
    const bonusRow = this.chart.bonusDraws?.[bonusDrawOf(hand)];
    if (bonusRow) return bonusRow[column];
    const value = valueOf(hand.first);
    return value === valueOf(hand.second) ? this.pairs[value - ACE][column] : null;
  }

  private playsFor({ doubles, bet, cardCount }: PlayerHand): Plays {
    if (doubles > 0) return this.doubled[Math.min(doubles, this.doubled.length) - 1];
    const byCards = bet > 0 ? this.paid : this.free;
    return byCards[Math.min(cardCount - 2, byCards.length - 1)];
  }

  private switches([left, right]: PlayerHand[], column: number): boolean {
    const table = this.chart.switchValues!;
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
