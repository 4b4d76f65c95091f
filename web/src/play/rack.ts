import type { Table } from 'blackjack-service/client';
import type { Money } from '../words/money.js';

const RACK_SIZE = 6;
const FEWEST_CHIPS = 3;
/** With more values than this, the six smallest would leave the table's largest bet out of reach. */
const MOST_TO_CUT = 8;

/** 1, 5, 10, 50… times `unit`. */
function ladder(unit: number, most: number): number[] {
  const values: number[] = [];
  for (let power = unit; power <= most; power *= 10) values.push(power, power * 5);
  return values.filter((value) => value <= most);
}

/** The chips on offer, smallest first. Each is a multiple of the table's step, and one is its smallest bet. */
export function denominations({ betStep, minBet, maxBet }: Table, { currency }: Money): number[] {
  const round = ladder(1, maxBet).filter((value) => value % betStep === 0);
  const values = round.length > 0 ? round : ladder(betStep, maxBet);
  const bets = [minBet, ...values.filter((value) => value > minBet)];
  const change = [...new Set([betStep, ...values])].filter((value) => value < minBet && value * 10 >= minBet);
  // An amount of money in between is easier typed than built of coins.
  const chips = currency && bets.length >= FEWEST_CHIPS ? bets : [...change.slice(-3), ...bets];
  if (chips.length <= MOST_TO_CUT) return chips.slice(0, RACK_SIZE);
  const stride = (bets.length - 1) / (RACK_SIZE - 1);
  return Array.from({ length: RACK_SIZE }, (_, index) => bets[Math.round(index * stride)]);
}

/** For the label of a button that shows a chip: voice control needs the text on its face. */
export function chipLabel(amount: number, money: Money): string {
  const [face, exact] = [money.face(amount), money.text(amount)];
  const words = (text: string): string => ` ${text.replace(/[^\p{L}\d]+/gu, ' ')} `;
  return words(exact).includes(words(face)) ? exact : `${face} (${exact})`;
}
