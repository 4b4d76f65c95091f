import type { Action } from '../../engine/legality.js';
import type { Round } from '../../engine/round.js';
import { BLACKJACK_ODDS, offersEvenMoney, type Rules } from '../../engine/rules.js';
import type { Chart } from '../chart.js';
import { chartAt, type Departure, HIGHEST_COUNT, LOWEST_COUNT, TRUE_COUNTS } from '../counting/departures.js';
import { insuranceFrom } from '../counting/typical-shoe.js';
import { ChartPlayer, type Player } from './chart-player.js';
import type { CountedShoe } from './counted-shoe.js';
import type { Counting } from './simulation.js';

/** Whether even money gains once a third of the unseen cards are tens, as insurance does. */
function evenMoneyInsures(rules: Rules): boolean {
  const { win, per } = BLACKJACK_ODDS[rules.blackjackPays];
  const tie = { push: 0, lose: -1, win: win / per }[rules.blackjackTie];
  return offersEvenMoney(rules) && (2 * win) / per + tie <= 3;
}

/** The least true count at which a counter insures, or takes even money where only that is offered. */
export function insuresFrom(rules: Rules, { tags, play }: Counting): number | null {
  if (!play) return null;
  if (rules.insurance) return play.insuranceFrom;
  return evenMoneyInsures(rules) ? insuranceFrom({ ...rules, insurance: true }, tags) : null;
}

/** Plays by a chart, departs from it by the true count, and insures by that count. */
export class IndexPlayer implements Player {
  private readonly byCount: ChartPlayer[];
  private readonly insuresFrom: number;

  constructor(
    chart: Chart,
    departures: readonly Departure[],
    insuresFrom: number | null,
    private readonly shoe: CountedShoe,
  ) {
    this.byCount = TRUE_COUNTS.map((trueCount) => new ChartPlayer(chartAt(chart, departures, trueCount)));
    this.insuresFrom = insuresFrom ?? Infinity;
  }

  decide(round: Round): Action {
    const trueCount = this.shoe.trueCountInPlay;
    const place = Math.min(Math.max(trueCount, LOWEST_COUNT), HIGHEST_COUNT) - LOWEST_COUNT;
    const action = this.byCount[place].decide(round);
    if (action !== 'decline-insurance' || trueCount < this.insuresFrom) return action;
    return round.allows('insurance') ? 'insurance' : 'even-money';
  }
}
